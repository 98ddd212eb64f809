#include "items/table_text.h"

#include "base/text.h"
#include "items/short_names.h"
#include "results/units.h"

#include <QJsonDocument>
#include <QRegularExpression>
#include <QtConcurrentMap>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace benchlens {
namespace {

constexpr int jsonFormatVersion = 1;
constexpr int longestName = 1000; ///< in a table for people, which repeats it for each metric

/// East Asian characters take two cells of a terminal, and combining marks none.
qsizetype widthOf(const QString& text)
{
    qsizetype width = text.size();
    for (const QChar character : text) {
        const char16_t code = character.unicode();
        if (code >= 0x300)
            width += character.isMark() ? -1 : (code >= 0x2e80 && code < 0xd7b0) || (code >= 0xff01 && code <= 0xff60);
    }
    return width;
}

struct TextColumn {
    const Column* column = nullptr;
    QStringList cells;             ///< the title first
    std::vector<qsizetype> widths; ///< of the cells, in a terminal

    bool isRightAligned() const { return column->number && !column->isProse; }
    Tone toneOf(int row) const { return column->tone ? column->tone(row) : Tone::Plain; }
};

std::vector<TextColumn> textColumns(const Table& table, std::span<const int> rows, QString (*escaped)(const QString&),
                                    const char* markedForm)
{
    const auto textOf = [&](const Column& column) {
        const bool isName = &column == &table.columns.front();
        TextColumn made{&column};
        const auto add = [&](const QString& text, bool isMarked) {
            made.cells.append(isMarked ? QString(markedForm).arg(escaped(text)) : escaped(text));
            made.widths.push_back(widthOf(made.cells.back()));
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

/// In percent. Left to itself, a PDF's layout would break short words to make room for long sentences.
std::vector<qsizetype> widthsOf(const std::vector<TextColumn>& columns)
{
    constexpr qsizetype lineLength = 118;
    std::vector<qsizetype> widths;
    widths.reserve(columns.size());
    for (const TextColumn& column : columns)
        widths.push_back(3 + std::ranges::max(column.cells, {}, &QString::size).size());
    const auto total = [&] { return std::reduce(widths.begin(), widths.end()); };
    for (qsizetype limit = lineLength; limit > 18 && total() > lineLength; --limit) {
        for (qsizetype& width : widths)
            width = std::min(width, &width == widths.data() ? 3 * limit / 2 : limit);
    }
    std::ranges::transform(widths, widths.begin(), [sum = total()](qsizetype width) { return 100 * width / sum; });
    *std::ranges::max_element(widths) += 100 - total();
    return widths;
}

void shorten(TextColumn& column, qsizetype width, bool holdsNames)
{
    const auto fits = [width](const QString& text) { return widthOf(text) <= width; };
    const ShortNames names(holdsNames ? column.cells.mid(1) : QStringList());
    for (qsizetype line = 0; line < column.cells.size(); ++line) {
        QString& cell = column.cells[line];
        const QString whole = holdsNames && line > 0 ? names.of(cell, fits) : cell;
        cell = whole;
        for (auto length = static_cast<int>(width); !fits(cell); --length)
            cell = holdsNames ? elidedMiddle(whole, length) : whole.left(length - 1) + u'…';
        column.widths[line] = widthOf(cell);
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
        names.widths[line] = widthOf(names.cells[line]);
    }
}

QString coloured(const QString& text, Tone tone)
{
    constexpr std::array codes = {"", "2", "31", "34", "33", "35"};
    return tone == Tone::Plain ? text : QString("\x1b[%1m%2\x1b[0m").arg(codes.at(static_cast<size_t>(tone)), text);
}

std::vector<DataColumn> dataColumns(const Table& table)
{
    if (!table.data.empty())
        return table.data;
    std::vector<DataColumn> columns = {{table.columns.front().title, [&table](int row) { return table.nameOf(row); }}};
    for (const Column& column : std::span(table.columns).subspan(1))
        columns.push_back({column.title, column.text});
    return columns;
}

QString latexText(const QString& text)
{
    // Brackets and a star would be taken for options of the line break before them.
    static const QHash<QChar, QString> commands = {{u'\\', R"(\textbackslash{})"},
                                                   {u'~', R"(\textasciitilde{})"},
                                                   {u'^', R"(\textasciicircum{})"},
                                                   {u'<', R"(\textless{})"},
                                                   {u'>', R"(\textgreater{})"},
                                                   {u'|', R"(\textbar{})"},
                                                   {u'[', "{[}"},
                                                   {u']', "{]}"},
                                                   {u'*', "{*}"},
                                                   {u'µ', R"($\mu$)"},
                                                   {u'×', R"($\times$)"},
                                                   {u'·', R"($\cdot$)"},
                                                   {u'∞', R"($\infty$)"},
                                                   {u'²', "$^2$"},
                                                   {u'³', "$^3$"},
                                                   {u'→', R"($\to$)"}};
    QString escaped;
    for (const QChar character : printable(text))
        escaped += QStringView(u"#$%&_{}").contains(character) ? QString(u'\\') + character
                                                               : commands.value(character, character);
    return escaped;
}

QString csvCell(const QJsonValue& value)
{
    if (value.isDouble())
        return exactNumber(value.toDouble());
    static const QRegularExpression formula(R"(^(?!-(\d+|Infinity)\z)\s*[=+\-@])");
    const bool isCompound = value.isArray() || value.isObject();
    QString text = printable(isCompound ? QJsonDocument::fromVariant(value.toVariant()).toJson(QJsonDocument::Compact)
                                        : value.toVariant().toString());
    if (text.contains(formula))
        text.prepend(u'\'');
    const bool needsQuotes = text.contains(u',') || text.contains(u'"') || text.contains(u';');
    return needsQuotes ? u'"' + text.replace(u'"', "\"\"") + u'"' : text;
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
        if (width > 0 && !lines.back().isEmpty() && widthOf(lines.back()) + 1 + widthOf(word) > width)
            lines.append(word);
        else
            lines.back() += lines.back().isEmpty() ? word : u' ' + word;
    }
    return lines.join(u'\n');
}

QString markdownText(const QString& text)
{
    // An underscore inside a word is no markup, and names are full of them.
    static const QRegularExpression markup(R"(([\\`*\[\]|~#$!]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.))");
    // GitHub and GitLab find mentions, references and emoji after the Markdown, so a backslash does not stop them.
    static const QRegularExpression reference(R"((@(?=\w)|[#!](?=\d)|\bGH-(?=\d)|(?<![\w:]):(?=[\w+-]+:(?![\w:]))))",
                                              QRegularExpression::CaseInsensitiveOption);
    QString escaped = printable(text).replace(markup, R"(\\1)").replace(u'&', "&amp;");
    return escaped.replace(u'<', "&lt;").replace(u'>', "&gt;").replace(reference, R"(\1&ZeroWidthSpace;)");
}

QString markdownTable(const Table& table, std::span<const int> rows)
{
    QStringList lines(std::ssize(rows) + 1, "|");
    QString rule = "|";
    for (const TextColumn& column : textColumns(table, rows, markdownText, "**%1**")) {
        rule += column.isRightAligned() ? "--:|" : ":--|";
        for (qsizetype line = 0; line < lines.size(); ++line)
            lines[line] += u' ' + column.cells[line] + " |";
    }
    lines.insert(1, rule);
    return lines.join(u'\n') + u'\n';
}

QString htmlTable(const Table& table, std::span<const int> rows)
{
    QStringList lines(std::ssize(rows) + 1, "<tr>");
    const auto shortened = [](const QString& text) { return htmlText(elidedMiddle(text, 400)); };
    const std::vector<TextColumn> columns = textColumns(table, rows, shortened, "<strong>%1</strong>");
    const std::vector<qsizetype> widths = widthsOf(columns);
    for (const TextColumn& column : columns) {
        const QString alignment = column.isRightAligned() ? "right" : "left";
        lines[0] += QString(R"(<th align="%1" width="%2%">%3</th>)")
                        .arg(alignment, asText(widths[&column - columns.data()]), column.cells[0]);
        for (qsizetype line = 1; line < lines.size(); ++line) {
            const QString& cell = column.cells[line];
            const Tone tone = column.toneOf(rows[line - 1]);
            const QString kind = column.isRightAligned() && cell.size() < 30 ? "number "
                                 : cell.size() > 30                          ? "long "
                                                                             : "";
            lines[line] +=
                QString(R"(<td align="%1" class="%2">%3</td>)").arg(alignment, kind + htmlClassOf(tone), cell);
        }
    }
    const QString head = lines.takeFirst();
    return "<table width=\"100%\">\n<thead>" + head + "</tr></thead>\n" + lines.join("</tr>\n") + "</tr>\n</table>";
}

QString htmlPage(const Table& table, std::span<const int> rows, const QString& title)
{
    return QString(R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<title>%1</title>
<style>body { font: 14px system-ui, sans-serif; } table { width: auto; border-collapse: collapse; } th { width: auto; }
th, td { padding: 3px 10px; border-bottom: 1px solid #ddd; font-variant-numeric: tabular-nums; } .number { white-space: nowrap; }</style>
<p>%1</p>
%2
</html>
)")
        .arg(htmlText(title), htmlTable(table, rows));
}

QString latexTable(const Table& table, std::span<const int> rows)
{
    QStringList lines(std::ssize(rows) + 1);
    QString alignments;
    for (const TextColumn& column : textColumns(table, rows, latexText, R"(\textbf{%1})")) {
        for (qsizetype line = 0; line < lines.size(); ++line)
            lines[line] += (alignments.isEmpty() ? "" : " & ") + column.cells[line];
        alignments += column.isRightAligned() ? u'r' : u'l';
    }
    const QString head = lines.takeFirst();
    return "\\begin{tabular}{" + alignments + "}\n\\hline\n" + head + " \\\\\n\\hline\n" + lines.join(" \\\\\n") +
           " \\\\\n\\hline\n\\end{tabular}\n";
}

QString htmlText(const QString& text)
{
    return printable(text).toHtmlEscaped();
}

QString htmlClassOf(Tone tone)
{
    constexpr std::array classes = {"plain", "muted", "bad", "good", "caution", "notable"};
    return classes.at(static_cast<size_t>(tone));
}

QString csvTable(const Table& table, std::span<const int> rows, bool withHeader)
{
    const std::vector<DataColumn> columns = dataColumns(table);
    QString text;
    const auto addLine = [&](const auto& valueOf) {
        for (const DataColumn& column : columns)
            text += csvCell(valueOf(column)) + (&column == &columns.back() ? u'\n' : u',');
    };
    if (withHeader)
        addLine([](const DataColumn& column) { return column.key; });
    for (const int row : rows) {
        if (!table.isGroup || !table.isGroup(row))
            addLine([&](const DataColumn& column) { return column.value(row); });
    }
    return text;
}

QJsonValue jsonValue(const QJsonValue& value)
{
    return std::isfinite(value.toDouble()) ? value : QJsonValue(exactNumber(value.toDouble()));
}

std::function<QJsonObject(int row)> jsonRowMaker(const Table& table)
{
    const auto kept = std::make_shared<const Table>(table); // the columns may refer to it
    return [kept, columns = dataColumns(*kept)](int row) {
        QJsonObject object;
        for (const DataColumn& column : columns)
            object.insert(column.key, jsonValue(column.value(row)));
        return object;
    };
}

QJsonArray jsonRows(const Table& table, std::span<const int> rows)
{
    const auto objectOf = jsonRowMaker(table);
    QJsonArray array;
    for (const int row : rows) {
        if (!table.isGroup || !table.isGroup(row))
            array.append(objectOf(row));
    }
    return array;
}

QByteArray jsonDocument(QJsonObject content)
{
    content.insert("format_version", jsonFormatVersion);
    return QJsonDocument(content).toJson();
}

} // namespace benchlens
