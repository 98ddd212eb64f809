#pragma once

#include "items/table.h"

#include <QStringList>

#include <span>

/// What the writers of plain text, Markdown, HTML and LaTeX tables share.
namespace benchlens {

/// East Asian characters take two cells of a terminal, and combining marks none.
qsizetype displayWidthOf(const QString& text);

struct TextColumn {
    const Column* column = nullptr;
    QStringList cells;             ///< the title first
    std::vector<qsizetype> widths; ///< of the cells, in a terminal

    bool isRightAligned() const { return column->isRightAligned(); }
    Tone toneOf(int row) const { return column->tone ? column->tone(row) : Tone::Plain; }
};

/// The escaped cells of those rows, without the columns that are empty throughout. A marked cell takes the place of the
/// "%1" in `markedForm`.
std::vector<TextColumn> textColumns(const Table& table, std::span<const int> rows, QString (*escaped)(const QString&),
                                    const char* markedForm);

} // namespace benchlens
