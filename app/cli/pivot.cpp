#include "cli/commands.h"
#include "cli/comparison_inputs.h"
#include "cli/pivot_inputs.h"
#include "cli/pivot_output.h"

#include "base/text.h"
#include "items/pivot/pivot_table.h"
#include "items/table_text.h"

namespace benchlens {
namespace {

ExitStatus showPivot(const Invocation& call)
{
    const QString format = call.text("format");
    call.choose("--format", format, {"table", "json", "csv", "markdown", "html", "latex"});
    const Inputs inputs = readSides(call, call.arguments());
    QStringList columns = call.texts("columns");
    columns.removeIf([](const QString& each) { return each.contains(u'='); });
    const ExploreView view = exploreViewOf(call, inputs, call.texts("rows"), columns);
    const PivotPtr pivot = evaluatePivot(call, inputs, view);
    ChartStyles::Texts names = inputs.work.charts.names;
    for (const QString& text : call.texts("label")) {
        const auto column = std::ranges::find_if(
            pivot->columns, [&](const PivotColumn& each) { return text.startsWith(each.label + u'='); });
        if (column == pivot->columns.end())
            call.refuse(Tr::tr("--label '%1' names no column").arg(text));
        names.insert(column->label, text.sliced(column->label.size() + 1));
    }
    const Table table = pivotTable(pivot, view.look.showsGrowth, names);
    const QString caption =
        joinedCaption(QStringList(pivotTitle(*pivot)) + pivot->scope + marksKey(*pivot, Tr::tr("Bold:")));
    if (format == "json")
        print(jsonDocument(pivotJson(*pivot, view.look.showsGrowth)));
    else if (format == "csv")
        print(csvTable(table, table.allRows()));
    else if (format == "html")
        print(htmlPage(table, table.allRows(), caption));
    else if (format == "latex")
        print("% " + printable(caption) + u'\n' + latexTable(table, table.allRows()));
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
        {"label", Tr::tr("Renames a column. May be repeated."), "COLUMN=NAME"},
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
