#include "cli/commands.h"
#include "cli/comparison_inputs.h"
#include "cli/comparison_output.h"
#include "cli/pivot_output.h"
#include "cli/probe/probing.h"
#include "cli/probe/side_options.h"

#include "base/text.h"
#include "items/pivot/pivot_table.h"
#include "items/run_json.h"
#include "items/table_text.h"
#include "items/tables/results_table.h"
#include "probe/commit_range.h"
#include "probe/job.h"

namespace benchlens {
namespace {

ProbeJob jobOf(const Invocation& call)
{
    const Launch launch = launchOf(call, call.has("side-command"));
    ProbeJob job{call.text("name").trimmed(), launch.command, jobSidesOf(call, launch), call.text("repo"),
                 commandOf(call.text("build"), call.has("shell"))};
    if (job.sides.size() < 2) {
        call.requireAlongside("baseline", {"check", "precision"});
        call.warnOfNoEffect({"budget", "threshold", "direction"},
                            Tr::tr("it is for a comparison with --baseline or --side"));
    } else if (call.has("repetitions") && !call.has("precision")) {
        call.warnOfNoEffect({"budget"}, Tr::tr("--repetitions without --precision runs just that many"));
    }
    job.repetitions =
        call.integer("repetitions", job.runsBuiltInSuite() ? suiteRepetitions : job.repetitions, 1, 1'000'000);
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
        return printJson(
            [&](JsonOutput& output) { return runsJson(side.runs, filter.names, Secrets::Masked, output); });
    const ResultsPtr results = resultsOf(side);
    // A command that was only timed has three metrics, and all are of interest.
    const bool showsAll = results->benchmarks.size() == 1 && filter.metric.kind == MetricChoice::Kind::Primary;
    const Table table = resultsList(results, showsAll ? MetricChoice{MetricChoice::Kind::All} : filter.metric,
                                    filter.names, Secrets::Masked)
                            .table;
    printTable(table, format);
}

ExitStatus runCommits(const Invocation& call)
{
    const bool asJson = call.choose("--format", call.text("format"), {"table", "json"}) == 1;
    if (hasSideOptions(call) || call.has("check"))
        call.refuse(Tr::tr("--commits measures one command, and takes neither --baseline nor --check, nor any sides"));
    if (call.arguments().isEmpty())
        call.refuse(Tr::tr("--commits needs a command after --"));
    requireRelativeCwd(call);
    MeasuredCommits done;
    probeInTerminal(call, [&](const ProbeObserver& observer) {
        done =
            measureCommits({call.text("repo"), call.text("commits"), commandOf(call.text("build"), call.has("shell")),
                            launchOf(call), call.integer("repetitions", CommitsJob().repetitions, 1, 1'000'000),
                            call.integer("warmup", 0, 0, 1'000'000), call.outputPath()},
                           observer);
    });
    print(asJson ? QString(jsonDocument({{"measured", QJsonArray::fromStringList(done.measured)},
                                         {"skipped", QJsonArray::fromStringList(done.skipped)},
                                         {"failed", QJsonArray::fromStringList(done.failed)}}))
                 : printable(done.describe()) + u'\n');
    if (done.measured.isEmpty() && done.skipped.isEmpty())
        throw CommandError(Tr::tr("no commit could be measured"));
    return ExitStatus::Done;
}

ExitStatus run(const Invocation& call)
{
    if (!call.has("revision"))
        call.requireAlongside("commits", {"repo", "build"});
    if (call.has("commits"))
        return runCommits(call);
    const OutputFormat format = comparisonFormatOf(call);
    const RowFilter filter{call.metric(), call.filter()};
    metricSettingsOf(call, {}); // a wrong value is refused before anything is measured
    const std::optional<Allowances> check = allowancesOf(call);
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
    if (call.has("sweep") && format == OutputFormat::Table && !check) {
        const auto pivot =
            std::make_shared<const Pivot>(pivotOf(sides, {{}, filter.metric, filter.names, options.metrics}));
        if (!pivot->fault.isEmpty())
            throw CommandError(pivot->fault);
        std::ranges::for_each(pivot->notices, printNotice);
        printPivotForPeople(*pivot, pivotTable(pivot, false, {}), false);
        return ExitStatus::Done;
    }
    return showComparisons(compareEach(sides, options), filter, format, check);
}

} // namespace

Command runCommand()
{
    const Options ownOptions = {
        {{"o", "output"}, Tr::tr("The folder to save a result file into for each repetition."), "DIR"},
        {"repetitions", Tr::tr("10 unless set; 5 of the built-in suite, and 3 of each of --commits."), "N"},
        {"warmup", Tr::tr("Repetitions to run first and not save."), "N"},
        {"name", Tr::tr("A name for the job, which its charts and reports will show."), "NAME"},
        {"precision",
         Tr::tr("With several sides, add rounds until every change is known to within this. Unless this or "
                "--repetitions is set, the goal is 2%, with a budget of 10 seconds."),
         "PERCENT"},
        {"budget", Tr::tr("Add no more rounds once the job has run for this long; 60 unless set."), "SECONDS"},
        {"commits",
         Tr::tr(
             "Measure each commit of this range in a temporary tree, coarse to fine. Those that DIR has are skipped."),
         "RANGE"},
        {"repo", Tr::tr("With --commits or --revision: the git repository; the current folder unless set."), "DIR",
         "."},
        {"build",
         Tr::tr(
             "With --commits or --revision: builds each. Under --commits, a failure is recorded and the work goes on."),
         "COMMAND"},
        {"check", Tr::tr("With several sides, exit with 1 as compare --check does.")}};
    return {
        "run",
        "-o DIR [-- COMMAND...]",
        Tr::tr("Measures a command on this machine, or without one runs a built-in suite.\n"
               "A harness that Benchlens knows, such as Google Benchmark or pytest, gives its own results;\n"
               "any other command is timed."),
        Options(ownOptions) << sideOptions() << allowanceOptions() << launchOptions() << checkTableOptions()
                            << metricOption() << metricSettingOptions(),
        Tr::tr("Examples:\n"
               "  benchlens run -o this-machine\n"
               "  benchlens run -o out -- python3 op_benchmark.py --benchmark_filter=.\n"
               "  benchlens run -o ab --baseline old/bench --precision 2 -- new/bench\n"
               "  benchlens run -o ab --side plain --side fused --side-env fused:XLA_FLAGS=--fuse -- python3 mlp.py\n"
               "  benchlens run -o threads --sweep OMP_NUM_THREADS=1,2,4,8 -- ./bench\n"
               "  benchlens run -o mine --revision main --build 'make -j8' -- ./bench\n"
               "  benchlens run -o results --commits v1.0..main --build 'make -j8' -- ./bench"),
        run};
}

} // namespace benchlens
