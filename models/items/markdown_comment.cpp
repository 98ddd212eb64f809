#include "items/markdown_comment.h"

#include "base/text.h"
#include "items/table_text.h"

namespace benchlens {

QString shortMarkdown(const QString& text)
{
    return markdownText(elidedMiddle(text, 600));
}

QString markdownTableWithin(qsizetype room, const Table& table, std::span<const int> rows)
{
    constexpr size_t mostRowsOfTable = 200;
    size_t shown = std::min(mostRowsOfTable, rows.size());
    QString text;
    while (shown > 0 && (text = markdownTable(table, rows.first(shown))).size() > room)
        shown = std::min<size_t>(shown - 1, std::max<qsizetype>(0, room) * shown / text.size());
    text = shown > 0 ? u'\n' + text : QString();
    if (shown < rows.size())
        text += u'\n' +
                Tr::tr("%1 not shown.")
                    .arg(counted(std::ssize(rows) - shown, Tr::tr("more row is"), Tr::tr("more rows are"))) +
                u'\n';
    return text;
}

QString omittedSidesMarkdown(qint64 count)
{
    return Tr::tr("%1 not shown.").arg(counted(count, Tr::tr("more side is"), Tr::tr("more sides are"))) + u'\n';
}

QString foldedMarkdown(const QString& summary, const QString& markdown)
{
    return "\n<details><summary>" + summary + "</summary>\n" + markdown + "\n</details>\n";
}

} // namespace benchlens
