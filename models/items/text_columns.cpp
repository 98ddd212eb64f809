#include "items/text_columns.h"

#include "base/text.h"

#include <QtConcurrentMap>

#include <algorithm>

namespace benchlens {
namespace {

constexpr int longestName = 1000; ///< in a table for people, which repeats it for each metric

} // namespace

qsizetype displayWidthOf(const QString& text)
{
    qsizetype width = text.size();
    for (const QChar character : text) {
        const char16_t code = character.unicode();
        if (code >= 0x300)
            width += character.isMark() ? -1 : (code >= 0x2e80 && code < 0xd7b0) || (code >= 0xff01 && code <= 0xff60);
    }
    return width;
}

std::vector<TextColumn> textColumns(const Table& table, std::span<const int> rows, QString (*escaped)(const QString&),
                                    const char* markedForm)
{
    const auto textOf = [&](const Column& column) {
        const bool isName = &column == &table.columns.front();
        TextColumn made{&column};
        const auto add = [&](const QString& text, bool isMarked) {
            made.cells.append(isMarked ? QString(markedForm).arg(escaped(text)) : escaped(text));
            made.widths.push_back(displayWidthOf(made.cells.back()));
        };
        add(column.title, false);
        for (const int row : rows)
            add(isName ? elidedMiddle(table.nameOf(row), longestName) : column.text(row),
                column.isMarked && column.isMarked(row));
        const bool isEmpty =
            !isName && std::all_of(made.cells.cbegin() + 1, made.cells.cend(), std::mem_fn(&QString::isEmpty));
        return isEmpty ? TextColumn() : std::move(made);
    };
    std::vector<TextColumn> columns;
    if (rows.size() > 200) // waking threads takes longer than a short table
        columns =
            QtConcurrent::blockingMapped<std::vector<TextColumn>>(table.columns.begin(), table.columns.end(), textOf);
    else
        std::ranges::transform(table.columns, std::back_inserter(columns), textOf);
    std::erase_if(columns, [](const TextColumn& each) { return !each.column; });
    return columns;
}

} // namespace benchlens
