#pragma once

#include "formats/tables/csv.h"
#include "formats/tables/headers.h"

#include <optional>

namespace benchlens {

struct TableLayout {
    char delimiter = ',';
    size_t headerRow = 0;
};

/// From the start of a text: nothing unless it has a row of headers with numbers below.
std::optional<TableLayout> findTableLayout(std::string_view text);

/// The rows below a header, without comments and repeats of the header.
class PlainTable
{
public:
    PlainTable(std::string_view text, const TableLayout& layout);

    /// Throws ReadError for a row that does not fit the header. Gives the line of a last row that was cut off.
    std::optional<int> checkWidths();

    char delimiter() const { return m_delimiter; }
    const QStringList& headers() const { return m_headers; }
    size_t rowCount() const { return m_rows.size(); }
    std::string_view cell(size_t row, size_t column) const { return m_csv.cell(m_rows[row], column); }
    /// Without the apostrophe that keeps a spreadsheet from taking it for a formula.
    QString text(size_t row, size_t column) const;
    int lineOf(size_t row) const { return m_csv.lineOf(m_rows[row]); }

private:
    CsvTable m_csv;
    char m_delimiter;
    bool m_endsInLineBreak;
    QStringList m_headers;
    std::vector<size_t> m_rows;
};

} // namespace benchlens
