#include "cli/commands.h"
#include "cli/inputs.h"

#include "analysis/machines/machine_class.h"
#include "items/charts/chart.h"
#include "items/run_json.h"
#include "items/table_text.h"
#include "items/tables/results_table.h"
#include "results/text.h"

namespace benchlens {
namespace {

QString captionOf(const RunPtr& run)
{
    return joinedCaption({run->suite.text(), shortCommit(run->commit.id),
                          run->startTime ? formatTime(*run->startTime) : QString(),
                          machineClassOf(*run).isUnknown() ? QString() : groupByMachine({run}).labels.front()});
}

ExitStatus show(const Invocation& call)
{
    const OutputFormat format = call.format();
    const QRegularExpression names = call.filter();
    const Inputs inputs = readRuns(call, call.arguments());
    call.requireMetric(call.metric().name, metricNames(inputs.sides));
    if (format == OutputFormat::Json) {
        print(jsonDocument(runsJson(inputs.runs, names, call.secrets())));
        return inputs.status;
    }
    for (const RunPtr& run : inputs.runs) {
        const Table table = resultsList(resultsOf({run->name, {run}}), call.metric(), names, call.secrets()).table;
        const bool isFirst = run == inputs.runs.front();
        const QString gap = isFirst ? "" : "\n";
        if (format == OutputFormat::Csv)
            print(csvTable(table, table.allRows(), isFirst));
        else if (format == OutputFormat::Markdown)
            print(gap + joinedCaption({"**" + markdownText(run->name) + "**", markdownText(captionOf(run))}) + "\n\n" +
                  markdownTable(table, table.allRows()));
        else
            print(gap + printable(joinedCaption({run->name, captionOf(run)})) + u'\n' +
                  plainTable(table, table.allRows(), printsInColour()));
    }
    return inputs.status;
}

} // namespace

Command showCommand()
{
    return {"show",
            "PATH...",
            phrase("Lists the benchmarks of each run.\nA metric that is out of its bounds is always listed, and JSON "
                   "has every metric and sample."),
            tableOptions() << metricOption(),
            phrase("Examples:\n"
                   "  benchlens show results.json\n"
                   "  benchlens show results/ --metric all --filter '^matmul' --format csv"),
            show};
}

} // namespace benchlens
