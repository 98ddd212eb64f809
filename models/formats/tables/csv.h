#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace benchlens {

/// The cells of a text with one delimiter, as libcsv splits it. Blank rows are left out.
class CsvTable
{
public:
    CsvTable(std::string_view text, char delimiter);

    size_t rowCount() const { return m_rows.size(); }
    size_t widthOf(size_t row) const { return m_rows[row].width; }
    /// Without the spaces around it. Empty past the row's end.
    std::string_view cell(size_t row, size_t column) const;
    /// Where the row ends.
    int lineOf(size_t row) const { return m_rows[row].line; }
    /// The text ends inside quotes, and that row is left out.
    bool hasOpenQuote() const { return m_hasOpenQuote; }

private:
    struct Row {
        std::uint32_t firstCell;
        std::uint32_t width;
        int line;
    };

    void endRow();

    std::string m_cells;
    std::vector<std::uint32_t> m_starts{0}; ///< of each cell, and of the next
    std::vector<Row> m_rows;
    std::uint32_t m_firstCell = 0; ///< of the row being read
    int m_line = 0;
    bool m_hasOpenQuote = false;
};

} // namespace benchlens
