// Tables as plain text, for a terminal.
#include "items/table_text.h"

#include "base/text.h"
#include "items/short_names.h"
#include "items/text_columns.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace benchlens {
namespace {

void shorten(TextColumn& column, qsizetype width, bool holdsNames)
{
    const auto fits = [width](const QString& text) { return displayWidthOf(text) <= width; };
    const ShortNames names(holdsNames ? column.cells.mid(1) : QStringList());
    for (qsizetype line = 0; line < column.cells.size(); ++line) {
        QString& cell = column.cells[line];
        const QString whole = holdsNames && line > 0 ? names.of(cell, fits) : cell;
        cell = whole;
        for (auto length = static_cast<int>(width); !fits(cell); --length)
            cell = holdsNames ? elidedMiddle(whole, length) : whole.left(length - 1) + u'…';
        column.widths[line] = displayWidthOf(cell);
    }
}

/// Gives the titles of the columns that had to go.
QStringList fitInto(std::vector<TextColumn>& columns, qsizetype room)
{
    constexpr qsizetype narrowest = 18; // a range of commits stays whole
    std::vector<qsizetype> wanted(columns.size());
    std::ranges::transform(columns, wanted.begin(),
                           [](const TextColumn& each) { return std::ranges::max(each.widths); });
    const auto widthAt = [&](size_t place, qsizetype limit) {
        return columns[place].isRightAligned() ? wanted[place]
                                               : std::min(wanted[place], place == 0 ? 3 * limit / 2 : limit);
    };
    const auto totalAt = [&](qsizetype limit) {
        qsizetype total = -2;
        for (size_t place = 0; place < columns.size(); ++place)
            total += widthAt(place, limit) + 2;
        return total;
    };
    QStringList dropped;
    for (; columns.size() > 1 && totalAt(narrowest) > room; columns.pop_back())
        dropped.prepend(columns.back().cells.front());
    qsizetype limit = room;
    while (limit > 4 && totalAt(limit) > room)
        --limit;
    for (size_t place = 0; place < columns.size(); ++place) {
        if (widthAt(place, limit) < wanted[place])
            shorten(columns[place], widthAt(place, limit), place == 0 || columns[place].column->holdsNames);
    }
    return dropped;
}

void moveEndingToTitle(TextColumn& names, const QString& ending)
{
    names.cells.front() = titleWithEnding(names.cells.front(), ending);
    for (qsizetype line = 0; line < names.cells.size(); ++line) {
        if (line > 0 && names.cells[line].endsWith(ending))
            names.cells[line].chop(ending.size());
        names.widths[line] = displayWidthOf(names.cells[line]);
    }
}

QString coloured(const QString& text, Tone tone)
{
    constexpr std::array codes = {"", "2", "31", "34", "33", "35"};
    return tone == Tone::Plain ? text : QString("\x1b[%1m%2\x1b[0m").arg(codes.at(static_cast<size_t>(tone)), text);
}

} // namespace

QString plainTable(const Table& table, std::span<const int> rows, bool inColour, int width)
{
    // One very long cell juts out, rather than pushing every line's later columns off the screen.
    constexpr qsizetype widestPadding = 72;
    std::vector<TextColumn> columns = textColumns(table, rows, printable, "* %1");
    if (width > 0)
        moveEndingToTitle(columns.front(), printable(sharedEndingOf(table, rows)));
    const QStringList dropped = width > 0 ? fitInto(columns, width) : QStringList();
    std::vector<qsizetype> widths(columns.size());
    std::ranges::transform(columns, widths.begin(), [&](const TextColumn& column) {
        return std::min(width > 0 ? qsizetype{width} : +widestPadding, std::ranges::max(column.widths));
    });
    QString text;
    text.reserve((std::ssize(rows) + 1) * std::reduce(widths.begin(), widths.end(), 2 * std::ssize(widths)));
    for (qsizetype line = 0; line <= std::ssize(rows); ++line) {
        qsizetype gap = 0; // written only before a text, so that no line ends in spaces
        for (size_t place = 0; place < columns.size(); ++place) {
            const TextColumn& column = columns[place];
            const QString& cell = column.cells[line];
            const qsizetype padding = std::max<qsizetype>(0, widths[place] - column.widths[line]);
            gap += column.isRightAligned() ? padding : 0;
            if (!cell.isEmpty()) {
                text.resize(text.size() + std::exchange(gap, 0), u' ');
                text += inColour ? coloured(cell, line == 0 ? Tone::Muted : column.toneOf(rows[line - 1])) : cell;
            }
            gap += (column.isRightAligned() ? 0 : padding) + 2;
        }
        text += u'\n';
    }
    return dropped.isEmpty() ? text : text + wrapped(Tr::tr("No room for: %1").arg(dropped.join(", ")), width) + u'\n';
}

std::vector<Table> partsWithin(const Table& table, std::span<const int> rows, int width)
{
    if (width <= 0)
        return {table};
    const std::vector<TextColumn> columns = textColumns(table, rows, printable, "* %1");
    const qsizetype first = std::min<qsizetype>(std::ranges::max(columns.front().widths), 2 * width / 5);
    std::vector<Table> parts;
    qsizetype taken = width;
    for (const TextColumn& column : std::span(columns).subspan(1)) {
        const qsizetype needed = 2 + std::ranges::max(column.widths);
        if (taken + needed > width) {
            parts.emplace_back(table).columns.resize(1);
            taken = first;
        }
        parts.back().columns.push_back(*column.column);
        taken += needed;
    }
    return parts.empty() ? std::vector{table} : parts;
}

QString wrapped(const QString& text, int width)
{
    QStringList lines = {QString()};
    for (const QString& word : text.split(u' ')) {
        if (width > 0 && !lines.back().isEmpty() && displayWidthOf(lines.back()) + 1 + displayWidthOf(word) > width)
            lines.append(word);
        else
            lines.back() += lines.back().isEmpty() ? word : u' ' + word;
    }
    return lines.join(u'\n');
}

} // namespace benchlens
