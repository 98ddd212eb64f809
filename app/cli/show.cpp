#include "cli/commands.h"
#include "cli/inputs.h"

#include "analysis/machines/machine_class.h"
#include "base/text.h"
#include "items/charts/chart.h"
#include "items/run_json.h"
#include "items/table_text.h"
#include "items/tables/results_table.h"
#include "query/run_groups.h"

namespace benchlens {
namespace {

QString captionOf(const RunPtr& run)
{
    return joinedCaption({run->suite.text(), shortCommit(run->commit.id),
                          run->startTime ? formatTime(*run->startTime) : QString(),
                          machineClassOf(*run).isUnknown() ? QString() : groupByMachine({run}).labels.front()});
}

ExitStatus showRuns(const Invocation& call)
{
    const OutputFormat format = call.format();
    const NamePattern names = call.filter();
    const Inputs inputs = readRuns(call, call.arguments());
    warnOfEmptyFilter(call, inputs.runs);
    call.requireMetrics(metricNames(inputs.sides));
    if (format == OutputFormat::Json) {
        if (call.metric().kind == MetricChoice::Kind::Named)
            call.warnOfNoEffect({"metric"}, Tr::tr("JSON has every metric"));
        printJson([&](JsonOutput& output) { return runsJson(inputs.runs, names, call.secrets(), output); });
        return inputs.status;
    }
    const std::vector<Side> sides = call.has("pool") ? std::vector{sideOf(inputs.runs)} : sidePerRun(inputs.runs);
    for (const Side& side : sides) {
        const QString caption = side.runs.size() == 1
                                    ? captionOf(side.runs.front())
                                    : counted(std::ssize(side.runs), Tr::tr("run"), Tr::tr("runs pooled"));
        const ResultsPtr results = resultsOf(side);
        if (!results->conversion.isEmpty())
            printWarning(results->conversion);
        const Table table = resultsList(results, call.metric(), names, call.secrets()).table;
        const bool isFirst = &side == &sides.front();
        const QString gap = isFirst ? "" : "\n";
        if (format == OutputFormat::Csv)
            print(csvTable(table, table.allRows(), isFirst));
        else if (format == OutputFormat::Markdown)
            print(gap + joinedCaption({"**" + markdownText(side.name) + "**", markdownText(caption)}) + "\n\n" +
                  markdownTable(table, table.allRows()));
        else
            print(gap + printable(joinedCaption({side.name, caption})) + u'\n' +
                  plainTable(table, table.allRows(), printsInColour(), terminalWidth()));
    }
    return inputs.status;
}

} // namespace

Command showCommand()
{
    return {"show",
            "PATH...",
            Tr::tr("Lists the benchmarks of each run.\nA metric that is out of its bounds is always listed, and JSON "
                   "has every metric and sample."),
            tableOptions() << metricOption()
                           << QCommandLineOption(
                                  "pool", Tr::tr("One table of all the runs' samples; JSON still lists each run.")),
            Tr::tr("Examples:\n"
                   "  benchlens show results.json\n"
                   "  benchlens show results/ --metric all --filter '^matmul' --format csv"),
            showRuns};
}

} // namespace benchlens
