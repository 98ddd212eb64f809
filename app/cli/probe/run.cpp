#include "cli/commands.h"
#include "cli/comparison_inputs.h"
#include "cli/comparison_output.h"
#include "cli/probe/probing.h"

#include "base/text.h"
#include "items/run_json.h"
#include "items/table_text.h"
#include "items/tables/results_table.h"
#include "probe/job.h"

namespace benchlens {
namespace {

ProbeJob jobOf(const Invocation& call)
{
    ProbeJob job{launchOf(call), commandOf(call.text("baseline"), call.has("shell"))};
    if (call.has("baseline") && (job.baseline.isEmpty() || job.launch.command.isEmpty()))
        call.refuse(Tr::tr("--baseline takes a command, and needs another after --"));
    call.requireAlongside("baseline", {"check", "precision"});
    if (job.baseline.isEmpty())
        call.warnOfNoEffect({"budget", "threshold", "direction"}, Tr::tr("it is for a comparison with --baseline"));
    else if (call.has("repetitions") && !call.has("precision"))
        call.warnOfNoEffect({"budget"}, Tr::tr("--repetitions without --precision runs just that many"));
    job.repetitions =
        call.integer("repetitions", job.launch.command.isEmpty() ? suiteRepetitions : job.repetitions, 1, 1'000'000);
    job.warmUps = call.integer("warmup", 0, 0, 1'000'000);
    const bool isLeftToUs = !call.has("repetitions") && !call.has("precision");
    job.precision = call.number("precision", isLeftToUs ? 100 * usualPrecision : 0, 0.01, 1000) / 100;
    job.budget = call.number("budget", isLeftToUs ? usualBudget : job.budget, 0.1, 1e7);
    job.folder = call.outputPath();
    return job;
}

void printResults(const Side& side, const RowFilter& filter, OutputFormat format)
{
    if (format == OutputFormat::Json)
        return print(jsonDocument(runsJson(side.runs, filter.names, Secrets::Masked)));
    const ResultsPtr results = resultsOf(side);
    // A command that was only timed has three metrics, and all are of interest.
    const bool showsAll = results->benchmarks.size() == 1 && filter.metric.kind == MetricChoice::Kind::Primary;
    const Table table = resultsList(results, showsAll ? MetricChoice{MetricChoice::Kind::All} : filter.metric,
                                    filter.names, Secrets::Masked)
                            .table;
    printTable(table, table.allRows(), format);
}

ExitStatus run(const Invocation& call)
{
    const OutputFormat format = call.format();
    const RowFilter filter{call.metric(), call.filter()};
    metricSettingsOf(call, {}); // a wrong value is refused before anything is measured
    const Allowances allowed = allowancesOf(call);
    std::vector<Side> sides;
    probeInTerminal(call, [&](const ProbeObserver& observer) { sides = runJob(jobOf(call), observer); });
    const CompareOptions options{metricSettingsOf(call, {runsOf(sides)})};
    warnOfEmptyFilter(call, runsOf(sides));
    if (sides.size() == 1) {
        if (format == OutputFormat::Json && filter.metric.kind == MetricChoice::Kind::Named)
            call.warnOfNoEffect({"metric"}, Tr::tr("JSON has every metric"));
        printResults(sides.front(), filter, format);
        if (metricNames(sides).empty())
            throw CommandError(Tr::tr("no benchmark gave a value"));
        return ExitStatus::Done;
    }
    auto comparison = std::make_shared<Comparison>(compare(sides[0], sides[1], options));
    // The commands differ on purpose, and the machine is one.
    std::erase_if(comparison->notices, [](const Notice& notice) { return notice.kind == Notice::Kind::Machines; });
    printComparisons({comparison}, filter, format);
    return call.has("check") ? checkComparison(*comparison, filter, allowed) : ExitStatus::Done;
}

} // namespace

Command runCommand()
{
    const Options ownOptions = {
        {{"o", "output"}, Tr::tr("The folder to save a result file into for each repetition."), "DIR"},
        {"repetitions", Tr::tr("10 unless set, or 5 of the built-in suite."), "N"},
        {"warmup", Tr::tr("Repetitions to run first and not save."), "N"},
        {"baseline", Tr::tr("A second command. The two take turns, into DIR/base and DIR/other."), "COMMAND"},
        {"precision",
         Tr::tr("With a baseline, go on until every interval is within this of its ratio. Without this and "
                "--repetitions: 2, for 10 seconds."),
         "PERCENT"},
        {"budget", Tr::tr("Stop going on after this long in all; 60 unless set."), "SECONDS"},
        {"check", Tr::tr("With a baseline, exit with 1 as compare --check does.")}};
    return {"run",
            "-o DIR [-- COMMAND...]",
            Tr::tr("Measures a command on this machine, or without one runs a built-in suite.\n"
                   "TensorFlow and Google Benchmark programs give their own results; any other is timed."),
            Options(ownOptions) << allowanceOptions() << launchOptions() << tableOptions() << metricOption()
                                << metricSettingOptions(),
            Tr::tr("Examples:\n"
                   "  benchlens run -o this-machine\n"
                   "  benchlens run -o out -- python3 op_benchmark.py --benchmark_filter=.\n"
                   "  benchlens run -o ab --baseline old/bench --precision 2 -- new/bench"),
            run};
}

} // namespace benchlens
