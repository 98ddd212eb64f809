#include "probe/job.h"

#include "analysis/compare/selection.h"
#include "analysis/conventions.h"
#include "base/secrets.h"
#include "base/text.h"
#include "probe/measurement.h"
#include "probe/saved_run.h"
#include "probe/system_facts.h"
#include "probe/this_machine.h"

#include <QDir>
#include <QElapsedTimer>
#include <QRegularExpression>

#include <algorithm>
#include <cerrno>

namespace benchlens {
namespace {

bool isPreciseEnough(const std::vector<Side>& sides, double precision)
{
    const Comparison comparison = compare(sides[0], sides[1]);
    return std::ranges::all_of(selectRows(comparison, {}), [&](const ComparisonRow* row) {
        return !row->ratio || (row->interval && row->interval->high <= *row->ratio * (1 + precision) &&
                               row->interval->low >= *row->ratio / (1 + precision));
    });
}

/// So that a mistake in one command does not show only after the others have run.
void requireProgram(const QStringList& command, const Launch& launch)
{
    const QDir folder(launch.workingFolder);
    const QString& program = command.front();
    QString searchPath = qEnvironmentVariable("PATH", "/bin:/usr/bin");
    for (const QString& variable : launch.environment)
        searchPath = variable.startsWith("PATH=") ? variable.mid(5) : searchPath;
    const QStringList places = program.contains(u'/') ? QStringList(".") : searchPath.split(u':');
    const auto holdsIt = [&](const QString& place) { return QDir(folder.filePath(place)).exists(program); };
    if (program.isEmpty() || !folder.exists() || std::ranges::any_of(places, holdsIt))
        return;
    static const QRegularExpression assignment(R"(^\w+=)");
    const QString shown = elidedMiddle(maskedArguments(command).join(u' '), 100);
    throw ProbeError(
        Failure::NotStarted,
        Tr::tr("'%1' could not be started: %2")
            .arg(shown, program.contains(assignment)
                            ? Tr::tr("only a shell sets a variable like that; ask for one, or put env before it")
                            : qt_error_string(ENOENT)));
}

class JobRun
{
public:
    JobRun(const ProbeJob& job, const ProbeObserver& observer)
        : m_job(job)
        , m_observer(observer)
        , m_folders(job.resultFolders())
    {
        Launch launch = job.launch;
        if (launch.command.isEmpty())
            launch.command = {helperPath(builtInSuite)};
        const QString suite = suiteOf(launch.command);
        m_commands = job.baseline.isEmpty() ? QList<QStringList>{launch.command}
                                            : QList<QStringList>{job.baseline, launch.command};
        for (const QStringList& command : std::as_const(m_commands))
            requireProgram(command, launch);
        for (qsizetype side = 0; side < m_commands.size(); ++side) {
            if (!QDir().mkpath(m_folders[side]))
                throw ProbeError(Failure::Setup, Tr::tr("%1: the folder cannot be made").arg(m_folders[side]));
            if (const qsizetype earlier = QDir(m_folders[side]).entryList({"run-*.json"}).size(); earlier > 0)
                observer.tell(Tr::tr("%1 already holds %2, which will pool with these when the folder is opened.")
                                  .arg(m_folders[side], counted(earlier, Tr::tr("run"), Tr::tr("runs"))));
            launch.command = m_commands[side];
            m_measured.emplace_back(launch, suite, observer);
            m_sides.push_back({QDir(m_folders[side]).dirName(), {}, static_cast<int>(side)});
        }
    }

    std::vector<Side> run() &&
    {
        m_clock.start();
        for (int round = -m_job.warmUps; round < m_job.repetitions; ++round)
            takeTurns(round);
        if (m_job.precision > 0 && m_sides.size() == 2)
            goOnUntilPrecise();
        return std::move(m_sides);
    }

private:
    double elapsed() const { return static_cast<double>(m_clock.elapsed()) / 1000; }

    /// AB, then BA: a machine that drifts then favours neither side. Negative rounds warm up.
    void takeTurns(int round)
    {
        for (size_t turn = 0; turn < m_measured.size(); ++turn) {
            const size_t side = round % 2 == 0 ? turn : m_measured.size() - 1 - turn;
            const Run run = m_measured[side].measure(m_observer);
            if (!m_sides[side].runs.empty() && wasOnlyTimed(run) != wasOnlyTimed(*m_sides[side].runs.front()))
                throw ProbeError(Failure::BadResults,
                                 Tr::tr("the command wrote results in some repetitions and none in others"));
            if (round >= 0)
                save(side, std::make_shared<const Run>(run));
            if (round == 0 && run.origin.declaresTimeUnit && m_job.launch.timeBasis != TimeBasis())
                m_observer.warn(
                    Tr::tr("--time-unit and --time-is-total have no effect: the command wrote no TensorFlow results."));
            if (const QString hint =
                    round == 0 ? hintFor(m_commands[side], m_job.launch.workingFolder, run) : QString();
                !hint.isEmpty())
                m_observer.tell(hint);
            reportProgress(round);
        }
    }

    /// A saved run no longer says how its library counts threads, so two libraries are made comparable before.
    void save(size_t side, const RunPtr& run)
    {
        if (m_sides[side].runs.empty())
            m_firstRuns.push_back(run);
        ConventionAlignment conventions(m_firstRuns);
        if (side == 1 && m_sides[1].runs.empty()) {
            if (const RunPtr base = conventions.aligned({m_firstRuns.front()}).front(); base != m_firstRuns.front()) {
                const RunPtr unconverted = std::exchange(m_sides[0].runs.front(), saveRun(*base, m_folders[0]));
                QFile::remove(unconverted->origin.path);
            }
        }
        m_sides[side].runs.push_back(saveRun(*conventions.aligned({run}).front(), m_folders[side]));
        if (side == 1 && m_sides[1].runs.size() == 1 && !conventions.notice().isEmpty())
            m_observer.warn(conventions.notice());
    }

    void reportProgress(int round)
    {
        const auto planned = static_cast<double>(m_measured.size()) * (m_job.warmUps + m_job.repetitions);
        const double share =
            round < m_job.repetitions ? ++m_doneCount / planned : std::min(1.0, elapsed() / m_job.budget);
        if (m_observer.onProgress)
            m_observer.onProgress(share, elapsed() / share - elapsed());
    }

    void goOnUntilPrecise()
    {
        // With fewer runs, a narrow interval is too often luck.
        constexpr int fewestRounds = 6;
        for (int round = m_job.repetitions;
             round < fewestRounds || round % 2 != 0 || !isPreciseEnough(m_sides, m_job.precision); ++round) {
            if (elapsed() >= m_job.budget)
                return m_observer.tell(
                    Tr::tr("The time budget ended after %1 rounds, with an interval still wider than ±%2%.")
                        .arg(asText(round), QString::number(m_job.precision * 100)));
            takeTurns(round);
        }
    }

    const ProbeJob& m_job;
    const ProbeObserver& m_observer;
    QStringList m_folders;
    QList<QStringList> m_commands;
    std::vector<MeasuredCommand> m_measured;
    std::vector<Side> m_sides;
    Runs m_firstRuns; ///< of each side, as measured
    QElapsedTimer m_clock;
    int m_doneCount = 0;
};

} // namespace

QStringList ProbeJob::resultFolders() const
{
    return baseline.isEmpty() ? QStringList{folder} : QStringList{folder + "/base", folder + "/other"};
}

std::vector<Side> runJob(const ProbeJob& job, const ProbeObserver& observer)
{
    for (const QString& hazard : timingHazards())
        observer.tell(hazard);
    return JobRun(job, observer).run();
}

Launch checkedLaunch(Launch launch)
{
    for (const QString& variable : std::as_const(launch.environment)) {
        if (variable.indexOf(u'=') < 1)
            throw ProbeError(Failure::Setup, Tr::tr("a variable is written NAME=VALUE, not '%1'").arg(variable));
    }
    if (launch.cpus.isEmpty())
        return launch;
    const std::optional<QString> numbers = cpuNumbers(launch.cpus);
    if (!numbers)
        throw ProbeError(Failure::Setup,
                         Tr::tr("'%1' is no list of CPUs that may be used here, such as 0-1,3").arg(launch.cpus));
    launch.cpus = *numbers;
    return launch;
}

} // namespace benchlens
