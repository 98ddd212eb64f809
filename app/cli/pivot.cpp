#include "cli/commands.h"
#include "cli/comparison_inputs.h"
#include "cli/pivot_inputs.h"

#include "base/text.h"
#include "items/pivot/pivot_table.h"
#include "items/table_text.h"

namespace benchlens {
namespace {

void printPivotForPeople(const Pivot& pivot, const Table& table, bool isMarkdown)
{
    const QString title = joinedCaption(QStringList(pivotTitle(pivot)) + pivot.scope);
    print(isMarkdown ? "**" + markdownText(title) + "**\n\n" : printable(title) + "\n\n");
    if (isMarkdown)
        printTable(table, table.allRows(), OutputFormat::Markdown);
    else
        printWideTable(table);
    QStringList lines = crossoverTexts(pivot);
    const auto hasBest = [](const PivotRow& row) { return std::ranges::any_of(row.cells, &PivotCell::isBest); };
    if (std::ranges::any_of(pivot.rows, hasBest))
        lines.prepend(
            (isMarkdown ? Tr::tr("Bold: %1") : "* %1").arg(Tr::tr("the best of its row, or within noise of it.")));
    for (const QString& line : std::as_const(lines))
        print(isMarkdown ? markdownText(line) + "  \n" : printable(line) + u'\n');
}

ExitStatus showPivot(const Invocation& call)
{
    const QString format = call.text("format");
    call.choose("--format", format, {"table", "json", "csv", "markdown", "html", "latex"});
    const Inputs inputs = readSides(call, call.arguments());
    QStringList columns = call.texts("columns");
    columns.removeIf([](const QString& each) { return each.contains(u'='); });
    const ExploreView view = exploreViewOf(call, inputs, call.texts("rows"), columns);
    const PivotPtr pivot = evaluatePivot(call, inputs, view);
    const Table table = pivotTable(pivot, view.look.showsGrowth);
    if (format == "json")
        print(jsonDocument(pivotJson(*pivot, view.look.showsGrowth)));
    else if (format == "csv")
        print(csvTable(table, table.allRows()));
    else if (format == "html")
        print(htmlPage(table, table.allRows(), joinedCaption(QStringList(pivotTitle(*pivot)) + pivot->scope)));
    else if (format == "latex")
        print(latexTable(table, table.allRows()));
    else
        printPivotForPeople(*pivot, table, format == "markdown");
    return inputs.status;
}

} // namespace

Command pivotCommand()
{
    const Options own = {
        {"rows", Tr::tr("The dimension down the table; chosen from the data unless set. May be repeated."),
         "DIMENSION"},
        {"columns",
         Tr::tr("The dimension across the table, or none. May be repeated. ROLE=HEADER still says what a CSV file's "
                "column holds."),
         "DIMENSION"},
        {"format", Tr::tr("table (the default), json, csv, markdown, html or latex."), "FORMAT", "table"}};
    return {
        "pivot",
        "PATH...",
        Tr::tr("Tabulates any dimension against another, and marks the best of each row.\nThe dimensions are side "
               "(each path), suite, family, benchmark, metric, machine, variant, commit, run,\neach parameter (size, "
               "arg1, T1) and each key of benchlens machine."),
        own + pivotOptions() << filterOption() << metricOption() << metricSettingOptions(),
        Tr::tr("Examples:\n"
               "  benchlens pivot results/ --name arg1=entities --rows entities --columns side --per entities\n"
               "  benchlens pivot run.json --rows size --columns threads --relative-to 1 --format markdown"),
        showPivot};
}

} // namespace benchlens
