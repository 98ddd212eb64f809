// Tables as Markdown, HTML and LaTeX.
#include "items/table_text.h"

#include "base/text.h"
#include "items/text_columns.h"

#include <QRegularExpression>

#include <algorithm>
#include <array>
#include <numeric>

namespace benchlens {
namespace {

/// In percent. Left to itself, a PDF's layout would break short words to make room for long sentences.
std::vector<qsizetype> htmlColumnWidths(const std::vector<TextColumn>& columns)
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

} // namespace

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
    const std::vector<qsizetype> widths = htmlColumnWidths(columns);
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

} // namespace benchlens
