#include "formats/tables/plain_table.h"

#include "base/limits.h"
#include "base/text.h"
#include "formats/content.h"
#include "formats/tables/cells.h"

namespace benchlens {
namespace {

constexpr size_t mostColumns = 10'000;

size_t filledWidthOf(const CsvTable& csv, size_t row)
{
    size_t width = csv.widthOf(row);
    while (width > 0 && csv.cell(row, width - 1).empty())
        --width;
    return width;
}

/// 0 if the row cannot be a header.
size_t scoreAsHeader(const CsvTable& csv, size_t row)
{
    const size_t width = filledWidthOf(csv, row);
    size_t fitting = 0;
    size_t below = 0;
    bool hasNumber = false;
    for (size_t next = row + 1; next < std::min(csv.rowCount(), row + 11); ++next) {
        if (csv.cell(next, 0).starts_with('#'))
            continue;
        ++below;
        fitting += csv.widthOf(next) >= width ? 1 : 0;
        for (size_t column = 0; column < width && !hasNumber; ++column)
            hasNumber = splitNumber(csv.cell(next, column)).has_value();
    }
    if (!hasNumber || 2 * fitting < below || width > mostColumns)
        return 0;
    size_t known = 0;
    bool isAllWords = true;
    for (size_t column = 0; column < width; ++column) {
        const std::string_view cell = csv.cell(row, column);
        const bool isWords = cell.size() < 100 && cell.find("  ") == std::string_view::npos && !splitNumber(cell);
        isAllWords &= isWords && (!cell.empty() || column == 0);
        known += isWords && Header(asText(cell)).isKnown() ? 1 : 0;
    }
    if (width == 1)
        return known > 0 && csv.widthOf(row) == 1 && csv.widthOf(row + 1) == 1 && splitNumber(csv.cell(row + 1, 0)) ? 1
                                                                                                                    : 0;
    const bool isRegular = isAllWords && fitting == below && csv.widthOf(row + 1) == csv.widthOf(row);
    const bool namesBenchmarks = Header(asText(csv.cell(row, 0))).role() == ColumnRole::Benchmark;
    return isRegular || (known > 0 && isAllWords) || known > 1 || namesBenchmarks ? 2 + known : 0;
}

} // namespace

std::optional<TableLayout> findTableLayout(std::string_view text)
{
    constexpr size_t mostTitleRows = 20;
    const std::string_view head = text.substr(0, 1 << 16);
    if (head.find_first_of("{<") == 0 || head.starts_with("```"))
        return std::nullopt;
    std::optional<TableLayout> best;
    size_t bestScore = 0;
    for (const char delimiter : {';', '\t', ','}) {
        const CsvTable csv(head, delimiter);
        for (size_t row = 0; row + 1 < csv.rowCount() && row < mostTitleRows; ++row) {
            const size_t score = scoreAsHeader(csv, row);
            if (score > bestScore) {
                bestScore = score;
                best = {delimiter, row};
            }
            if (score > 3) // the rows below it hold words too
                break;
        }
    }
    return best;
}

PlainTable::PlainTable(std::string_view text, const TableLayout& layout)
    : m_csv(text, layout.delimiter)
    , m_delimiter(layout.delimiter)
    , m_endsInLineBreak(text.ends_with('\n') || text.ends_with('\r'))
{
    const size_t header = layout.headerRow;
    for (size_t column = 0; column < filledWidthOf(m_csv, header); ++column)
        m_headers.append(asText(m_csv.cell(header, column)).trimmed());
    if (m_headers.front().startsWith(u'#') && m_headers.front().size() > 1)
        m_headers.front() = m_headers.front().sliced(1).trimmed();
    for (size_t row = header + 1; row < m_csv.rowCount(); ++row) {
        const bool repeatsHeader =
            m_csv.cell(row, 0) == m_csv.cell(header, 0) && m_csv.cell(row, 1) == m_csv.cell(header, 1);
        const bool isComment =
            m_csv.cell(row, 0).starts_with('#') && filledWidthOf(m_csv, row) < std::max<size_t>(2, m_headers.size());
        if (!repeatsHeader && !isComment)
            m_rows.push_back(row);
    }
}

std::optional<int> PlainTable::checkWidths()
{
    const size_t width = m_headers.size();
    std::optional<int> cut;
    if (m_csv.hasOpenQuote()) {
        cut = m_csv.lineOf(m_csv.rowCount() - 1) + 1;
    } else if (!m_rows.empty() && !m_endsInLineBreak && m_csv.widthOf(m_rows.back()) < width) {
        cut = lineOf(m_rows.size() - 1);
        m_rows.pop_back();
    }
    for (const size_t row : m_rows) {
        if (const size_t own = filledWidthOf(m_csv, row); own > width)
            throw ReadError(
                Tr::tr(
                    "this row has %1 cells and the header %2; a number or a name with a delimiter in it needs quotes")
                    .arg(asText(own), asText(width)),
                {.line = m_csv.lineOf(row)});
    }
    return cut;
}

QString PlainTable::text(size_t row, size_t column) const
{
    const std::string_view own = cell(row, column);
    return asText(own.substr(own.starts_with('\'') && own.find_first_of("=+-@") == 1 ? 1 : 0));
}

} // namespace benchlens
