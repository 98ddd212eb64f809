#include "probe/measurement.h"

#include "analysis/machines/impact.h"
#include "base/text.h"
#include "probe/folders.h"
#include "probe/harness_hookup.h"
#include "probe/python_versions.h"
#include "probe/report_capture.h"
#include "probe/reported_results.h"
#include "probe/this_machine.h"
#include "results/measurements_builder.h"
#include "results/metric_meaning.h"
#include "vcs/commit_lookup.h"

#include <QDateTime>
#include <QDir>
#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>

namespace benchlens {
namespace {

constexpr const char* plainBenchmark = "command";

bool liesInRepository(const QString& folder)
{
    QDir above(QFileInfo(folder.isEmpty() ? "." : folder).canonicalFilePath());
    while (!above.exists(".git") && !above.isRoot() && above.cdUp()) {
    }
    return above.exists(".git");
}

void addCommit(Run& run, const QString& folder, const ProbeObserver& observer)
{
    try {
        run.commit = describeCommit(folder, "HEAD");
        if (!askGit(folder, {"status", "--porcelain", "--untracked-files=no"}).isEmpty())
            run.configuration.set("run.snapshot", "dirty");
    } catch (const GitError& error) {
        if (!run.commit.id.isEmpty())
            run.configuration.set("run.snapshot", "maybe dirty");
        else if (liesInRepository(folder))
            observer.warn(Tr::tr("The commit is not recorded, since %1").arg(error.message));
    }
}

/// What the program says of its build, as the build options that a TestResults has room for.
void addBuild(const Configuration& reported, Configuration& configuration)
{
    QStringList options;
    for (const Setting& setting : reported.settings()) {
        const QString& key = setting.key.text();
        if (key.startsWith("build.") || key.startsWith("version.") ||
            (key.startsWith("context.") && mayAffectTimings(key)))
            options.append(key + u'=' + setting.display(Secrets::Masked));
    }
    if (!options.isEmpty())
        configuration.setList("build.opts", options);
}

Measurements timesOf(const Finished& finished)
{
    MeasurementsBuilder builder;
    const int benchmark = builder.benchmark(Name(plainBenchmark));
    builder.addSample(benchmark, wallTimeName(), MetricMeaning::time(), finished.wallSeconds);
    builder.addSample(benchmark, cpuTimeName(), MetricMeaning::time(), finished.cpuSeconds);
    builder.addSample(benchmark, Name("peak_memory_bytes"), MetricMeaning::memory(), finished.peakBytes);
    return std::move(builder).finish();
}

void addResults(Run& run, const Runs& reported, const Finished& finished)
{
    run.origin.declaresTimeUnit = true;
    for (const RunPtr& each : reported) {
        run.convention = each->convention;
        run.origin.declaresTimeUnit &= each->origin.declaresTimeUnit;
        if (run.suite != Name(builtInSuite)) // whose kernels are optimised, however the library was built
            addBuild(each->configuration, run.configuration);
    }
    run.measurements = reported.empty() ? timesOf(finished) : joinedMeasurements(reported, run.suite);
    run.duration = finished.wallSeconds;
}

QString scriptOf(const QStringList& command)
{
    static const QRegularExpression script(R"(^\S+\.(py|sh)$)");
    return command.value(command.indexOf(script));
}

} // namespace

MeasuredCommand::MeasuredCommand(Launch launch, const QString& suite, const ProbeObserver& observer)
    : m_launch(std::move(launch))
    , m_common{.suite = Name(suite), .configuration = thisMachine()}
{
    Configuration& configuration = m_common.configuration;
    configuration.setList("run.arguments", m_launch.command);
    if (!m_launch.cpus.isEmpty())
        configuration.set("cpu.cores_allowed", asText(m_launch.cpus.count(u',') + 1));
    for (const QString& variable : QProcess::systemEnvironment() + m_launch.environment) {
        const QString key = "env." + variable.section(u'=', 0, 0);
        if (mayAffectTimings(key) || m_launch.environment.contains(variable))
            configuration.set(key, variable.section(u'=', 1));
    }
    addPythonVersions(m_launch, configuration);
    if (suite != builtInSuite) // the built-in suite does not depend on the user's code
        addCommit(m_common, m_launch.workingFolder, observer);
}

Run MeasuredCommand::measure(const ProbeObserver& observer, MachineClass* reported) const
{
    const QTemporaryDir results;
    requireTemporaryFolder(results);
    const QString report = results.filePath("benchmark.json");
    const ReportedResults output(m_launch, results.path());
    Run run = m_common;
    run.startTime = QDateTime::currentSecsSinceEpoch();
    std::optional<CollectingPipe> pipe;
    if (m_writesSeveralReports)
        pipe.emplace(report);
    const FileUseWatch watch(report);
    Finished finished;
    try {
        finished = runToEnd(hookedUp(m_launch, results.path()), observer);
    } catch (const ProbeError& error) {
        if (!refusedHookup(error) || !std::exchange(m_launch.addsFlags, false))
            throw;
        observer.tell(Tr::tr("This pytest has no pytest-benchmark, so it is only timed as a whole."));
        return measure(observer, reported);
    }
    const FileUseWatch::Use use = pipe ? FileUseWatch::Use() : watch.finish();
    if (use.wasWrittenAgain && !use.wasRead) {
        observer.tell(Tr::tr("The command writes BENCHMARK_OUT more than once. It starts again, so that all is kept."));
        m_writesSeveralReports = true;
        return measure(observer, reported);
    }
    // A script that copies each report beside the file has kept them itself.
    const bool keptNoCopies = use.wasWrittenAgain && QDir(results.path()).entryList(QDir::Files).size() < 2;
    if (keptNoCopies || (pipe && !pipe->turnIntoFile()))
        throw ProbeError(
            Failure::BadResults,
            Tr::tr("the command writes BENCHMARK_OUT more than once, and also reads or replaces it, so only "
                   "its last results would count; leave that file to the benchmarks"),
            finished.outputTail);
    const Runs runs = output.collect(finished);
    addResults(run, runs, finished);
    if (reported && !runs.empty())
        *reported = machineClassOf(*runs.back());
    return run;
}

QString suiteOf(const QStringList& command)
{
    return QFileInfo(scriptOf(command).isEmpty() ? command.value(0) : scriptOf(command)).fileName();
}

bool wasOnlyTimed(const Run& run)
{
    return run.measurements.find(Name(plainBenchmark)) != nullptr;
}

QString hintFor(const QStringList& command, const QString& workingFolder, const Run& run)
{
    QFile script(QDir(workingFolder).filePath(scriptOf(command)));
    const QString source = script.open(QIODevice::ReadOnly) ? QString::fromUtf8(script.read(1 << 20)) : QString();
    static const QRegularExpression ownReport(R"(--benchmark_out=(?!\S{0,3}BENCHMARK_OUT))");
    if (command.join(u' ').contains(ownReport) || source.contains(ownReport))
        return wasOnlyTimed(run)
                   ? Tr::tr(
                         "The command names its own --benchmark_out, so it was only timed as a whole. Leave that out.")
                   : Tr::tr("The command names its own --benchmark_out, and the results in that file are missing here. "
                            "Leave that out.");
    if (!wasOnlyTimed(run))
        return {};
    const bool isTensorFlow = source.contains("tensorflow") || source.contains("test.Benchmark");
    if (isTensorFlow && !command.join(u' ').contains("--benchmark_filter"))
        return Tr::tr("The script wrote no results, so it was only timed as a whole. TensorFlow runs benchmarks only "
                      "with --benchmark_filter=.");
    return hintOfHarness({command, workingFolder});
}

} // namespace benchlens
