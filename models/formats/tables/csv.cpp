#include "formats/tables/csv.h"

#include "base/limits.h"

#include <csv.h>
#include <exception>
#include <memory>

namespace benchlens {

CsvTable::CsvTable(std::string_view text, char delimiter)
{
    csv_parser parser{};
    csv_init(&parser, CSV_STRICT_FINI);
    const std::unique_ptr<csv_parser, decltype(&csv_free)> owner(&parser, csv_free);
    csv_set_delim(&parser, delimiter);
    csv_set_blk_size(&parser, 1 << 20); // it grows a long cell by this much at a time
    m_cells.reserve(text.size());
    const auto onCell = [](void* cell, size_t size, void* self) {
        auto& table = *static_cast<CsvTable*>(self);
        table.m_cells.append(std::string_view(static_cast<const char*>(cell), size));
        table.m_starts.push_back(static_cast<std::uint32_t>(table.m_cells.size()));
    };
    const auto onRow = [](int, void* self) { static_cast<CsvTable*>(self)->endRow(); };
    // A line at a time, to know the lines, and in pieces that the limit can keep up with.
    for (bool beginsLine = true; !text.empty();) {
        std::string_view piece = text.substr(0, 1 << 16);
        piece = piece.substr(0, std::min(piece.find('\n'), piece.size() - 1) + 1);
        m_line += std::exchange(beginsLine, piece.ends_with('\n')) ? 1 : 0;
        if (csv_parse(&parser, piece.data(), piece.size(), onCell, onRow, this) != piece.size())
            throw std::bad_alloc();
        valueLimit.check(std::ssize(m_starts));
        text.remove_prefix(piece.size());
    }
    m_hasOpenQuote = csv_fini(&parser, onCell, onRow, this) != 0;
}

void CsvTable::endRow()
{
    const auto end = static_cast<std::uint32_t>(m_starts.size() - 1);
    if (m_starts[m_firstCell] < m_cells.size())
        m_rows.push_back({m_firstCell, end - m_firstCell, m_line});
    m_firstCell = end;
}

std::string_view CsvTable::cell(size_t row, size_t column) const
{
    if (column >= m_rows[row].width)
        return {};
    const size_t place = m_rows[row].firstCell + column;
    return std::string_view(m_cells).substr(m_starts[place], m_starts[place + 1] - m_starts[place]);
}

} // namespace benchlens
