#include "probe/measurement.h"

#include "analysis/machines/impact.h"
#include "formats/conversion.h"
#include "probe/this_machine.h"
#include "results/measurements_builder.h"
#include "results/metric_meaning.h"
#include "results/text.h"

#include <QDateTime>
#include <QDir>
#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>
#include <QTemporaryFile>

#include <chrono>

namespace benchlens {
namespace {

constexpr const char* plainBenchmark = "command";

void addCommit(Run& run, const QString& folder)
{
    const auto git = [&](const QStringList& arguments) {
        QProcess process;
        process.setWorkingDirectory(folder);
        process.start("git", QStringList("--no-optional-locks") + arguments);
        return process.waitForFinished(-1) && process.exitCode() == 0
                   ? QString(process.readAllStandardOutput()).trimmed()
                   : QString();
    };
    run.commit.id = git({"rev-parse", "--verify", "HEAD"});
    if (!run.commit.id.isEmpty() && !git({"status", "--porcelain", "--untracked-files=no"}).isEmpty())
        run.configuration.set("run.snapshot", "dirty");
}

Measurements resultsIn(const QString& folder, const TimeBasis& basis, const Finished& finished)
{
    MeasurementsBuilder builder;
    const QFileInfoList files = QDir(folder).entryInfoList(QDir::Files, QDir::Name);
    for (const QFileInfo& file : files) {
        const Reading reading = readFile(file.filePath(), {.timeBasis = basis});
        for (const Problem& problem : reading.problems) {
            if (problem.kind != Problem::Kind::Note)
                throw ProbeError(Failure::BadResults,
                                 phrase("the command's results cannot be used: %1: %2", file.fileName(), problem.cause),
                                 finished.outputTail);
        }
        for (const Run& run : reading.runs)
            builder.append(run.measurements);
    }
    if (files.isEmpty()) {
        const int benchmark = builder.benchmark(Name(plainBenchmark));
        builder.addSample(benchmark, wallTimeName(), Unit::Seconds, finished.wallSeconds);
        builder.addSample(benchmark, cpuTimeName(), Unit::Seconds, finished.cpuSeconds);
        builder.addSample(benchmark, Name("peak_memory_bytes"), Unit::Bytes, finished.peakBytes);
    }
    return std::move(builder).finish();
}

QString scriptOf(const QStringList& command)
{
    static const QRegularExpression script(R"(^\S+\.(py|sh)$)");
    return command.value(command.indexOf(script));
}

} // namespace

Subject::Subject(Launch launch, const QString& suite)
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
    addCommit(m_common, m_launch.workingFolder);
}

Run Subject::measure(const ProbeObserver& observer) const
{
    const QTemporaryDir results;
    if (!results.isValid())
        throw ProbeError(Failure::Setup, phrase("no temporary folder can be made: %1", results.errorString()));
    Launch launch = m_launch;
    launch.environment << "TEST_REPORT_FILE_PREFIX=" + results.filePath("entry_")
                       << "BENCHMARK_OUT=" + results.filePath("benchmark.json") << "BENCHMARK_OUT_FORMAT=json";
    Run run = m_common;
    // Finer than a file keeps it, so that two quick runs with equal results are not taken for copies.
    run.startTime = std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
    run.measurements = resultsIn(results.path(), launch.timeBasis, runToEnd(launch, observer));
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
    if (!wasOnlyTimed(run))
        return {};
    if (command.join(u' ').contains("--benchmark_out="))
        return phrase("The command names its own --benchmark_out, so it was only timed as a whole. Leave that out.");
    QFile script(QDir(workingFolder).filePath(scriptOf(command)));
    const QByteArray source = script.open(QIODevice::ReadOnly) ? script.read(1 << 20) : QByteArray();
    const bool isTensorFlow = source.contains("tensorflow") || source.contains("test.Benchmark");
    if (isTensorFlow && !command.join(u' ').contains("--benchmark_filter"))
        return phrase("The script wrote no results, so it was only timed as a whole. TensorFlow runs benchmarks only "
                      "with --benchmark_filter=.");
    return {};
}

RunPtr saveRun(const Run& run, const QString& folder)
{
    const auto fail = [&](const QString& cause) {
        return ProbeError(Failure::Setup, phrase("%1: a result cannot be saved: %2", folder, cause));
    };
    const OrProblem<Converted> converted = convertRun(run, Encoding::Json, Secrets::Masked);
    if (const auto* problem = std::get_if<Problem>(&converted))
        throw fail(problem->cause);
    const QByteArray& bytes = std::get<Converted>(converted).bytes;
    QTemporaryFile file(folder + "/.unfinished-XXXXXX"); // hidden, so that no reader meets half a file
    if (!file.open() || file.write(bytes) != bytes.size() || !file.flush())
        throw fail(file.errorString());
    file.setPermissions(QFile::ReadOwner | QFile::WriteOwner | QFile::ReadGroup | QFile::ReadOther);

    const QString stem = folder + "/run-" + QDateTime::currentDateTimeUtc().toString("yyyyMMdd-hhmmss-zzz");
    QString path = stem + ".json";
    for (int number = 2; !file.rename(path); ++number) { // which refuses a name that is taken
        if (!QFile::exists(path))
            throw fail(file.errorString());
        path = stem + u'-' + asText(number) + ".json";
    }
    file.setAutoRemove(false);
    Reading reading = readBytes(bytes.toStdString(), path, {"test-results"});
    reading.runs.at(0).startTime = run.startTime;
    return std::make_shared<const Run>(std::move(reading.runs.front()));
}

} // namespace benchlens
