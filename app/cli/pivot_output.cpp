#include "cli/pivot_output.h"

#include "base/text.h"
#include "cli/invocation.h"
#include "items/pivot/pivot_table.h"
#include "items/table_text.h"

namespace benchlens {

void printPivotForPeople(const Pivot& pivot, const Table& table, bool isMarkdown)
{
    const QString title = joinedCaption(QStringList(pivotTitle(pivot)) + pivot.scope);
    print(isMarkdown ? "**" + markdownText(title) + "**\n\n" : printable(title) + "\n\n");
    if (isMarkdown)
        printTable(table, OutputFormat::Markdown);
    else
        printWideTable(table);
    for (const QString& line : marksKey(pivot, isMarkdown ? Tr::tr("Bold:") : "*") + crossoverTexts(pivot))
        print(isMarkdown ? markdownText(line) + "  \n" : printable(line) + u'\n');
}

} // namespace benchlens
