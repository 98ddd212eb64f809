#include "probe/job.h"

#include "analysis/compare/selection.h"
#include "analysis/conventions.h"
#include "analysis/machines/configuration_diff.h"
#include "base/text.h"
#include "probe/checkouts.h"
#include "probe/folders.h"
#include "probe/saved_run.h"
#include "probe/system_facts.h"
#include "results/experiment.h"
#include "vcs/git.h"

#include <QDir>
#include <QElapsedTimer>
#include <QRegularExpression>

#include <algorithm>
#include <list>

namespace benchlens {
namespace {

bool isPreciseEnough(const std::vector<Side>& sides, double precision)
{
    const auto isNarrow = [&](const ComparisonRow* row) {
        return !row->ratio || (row->interval && row->interval->high <= *row->ratio * (1 + precision) &&
                               row->interval->low >= *row->ratio / (1 + precision));
    };
    return std::ranges::all_of(std::span(sides).subspan(1), [&](const Side& side) {
        const Comparison comparison = compare(sides.front(), side);
        return std::ranges::all_of(selectRows(comparison, {}), isNarrow);
    });
}

/// The keys of the settings in which the commands differ before any has run, and so on purpose.
QStringList variedKeysOf(std::vector<MeasuredCommand>& commands, const std::vector<Launch>& launches)
{
    std::vector<Side> sides;
    sides.reserve(commands.size());
    for (MeasuredCommand& command : commands)
        sides.push_back({{}, {std::make_shared<const Run>(Run{.configuration = command.configuration()})}});
    QStringList keys;
    for (const ConfigurationField& field : diffConfigurations(sides)) {
        const QString& key = field.key.text();
        if (field.differs && (key.startsWith("env.") || key.startsWith("version.") || key == "run.arguments" ||
                              key == experimentFolderKey))
            keys.append(key);
    }
    const auto programOf = [](const Launch& launch) { return std::pair(launch.command, launch.workingFolder); };
    if (std::ranges::count(launches, programOf(launches.front()), programOf) != std::ssize(launches))
        keys.append("build.opts"); // which only the programs' results will give
    return keys;
}

class JobRun
{
public:
    JobRun(const ProbeJob& job, const ProbeObserver& observer)
        : m_job(job)
        , m_observer(observer)
    {
        requireDistinctLabels(job.sides);
        prepareLaunches();
        const QString suite = suiteOf(job.command.isEmpty() ? m_launches.front().command : job.command);
        for (size_t side = 0; side < m_launches.size(); ++side) {
            const QString folder = job.sides.size() > 1 ? job.folder + u'/' + job.sides[side].folderName() : job.folder;
            makeFolder(folder);
            if (const qsizetype earlier = QDir(folder).entryList({"run-*.json"}).size(); earlier > 0)
                observer.tell(Tr::tr("%1 already holds %2, which will pool with these when the folder is opened.")
                                  .arg(folder, counted(earlier, Tr::tr("run"), Tr::tr("runs"))));
            m_folders.append(folder);
            m_measured.emplace_back(m_launches[side], suite, observer);
            m_sides.push_back(
                {job.sides.size() > 1 ? job.sides[side].label : QDir(folder).dirName(), {}, static_cast<int>(side)});
        }
        recordExperiment();
    }

    std::vector<Side> run() &&
    {
        m_clock.start();
        for (int round = -m_job.warmUps; round < m_job.repetitions; ++round)
            takeTurns(round);
        if (m_job.precision > 0 && m_sides.size() > 1)
            goOnUntilPrecise();
        return std::move(m_sides);
    }

private:
    /// Every revision is looked up before any is built, and every program before any runs, so that a mistake in the
    /// last side shows at once.
    void prepareLaunches()
    {
        for (const JobSide& side : m_job.sides) {
            Launch& launch = m_launches.emplace_back(side.launch);
            if (launch.command.isEmpty())
                launch.command = {helperPath(builtInSuite)};
            if (!side.revision)
                continue;
            const Checkouts& checkouts = m_checkouts.emplace_back(m_job.repository);
            m_trees.append(side.revision->isEmpty() ? checkouts.copyWorkingTree()
                                                    : checkouts.checkOut(checkouts.hashOf(*side.revision)));
            launch.workingFolder = QDir(m_trees.back()).filePath(launch.workingFolder);
        }
        for (qsizetype side = 0; side < m_trees.size() && !m_job.build.isEmpty(); ++side) {
            m_observer.tell(Tr::tr("Building %1").arg(m_job.sides[side].label));
            runToEnd({m_job.build, m_trees[side], m_launches[side].environment}, m_observer);
        }
        std::ranges::for_each(m_launches, requireProgram);
        if (!m_trees.isEmpty())
            warnOfPathsIntoCheckout();
    }

    void warnOfPathsIntoCheckout() const
    {
        const QRegularExpression inCheckout(
            QRegularExpression::escape(askGit(m_job.repository, {"rev-parse", "--show-toplevel"})) + R"(/([^\s'";]+))");
        for (const QRegularExpressionMatch& path :
             inCheckout.globalMatch((m_job.build + m_launches.front().command).join(u' '))) {
            if (QDir(m_trees.front()).exists(path.captured(1)))
                m_observer.warn(Tr::tr("%1 is in your own checkout, so every side uses the same file. For each "
                                       "revision's own, write %2.")
                                    .arg(path.captured(), path.captured(1)));
        }
    }

    void recordExperiment()
    {
        const auto folderOf = [](const JobSide& side) { return side.launch.workingFolder; };
        const bool haveOwnFolders =
            std::ranges::count(m_job.sides, folderOf(m_job.sides.front()), folderOf) != std::ssize(m_job.sides);
        for (size_t place = 0; haveOwnFolders && place < m_measured.size(); ++place)
            m_measured[place].configuration().set(experimentFolderKey, QDir(folderOf(m_job.sides[place])).path());
        const QString varied = variedKeysOf(m_measured, m_launches).join(u' ');
        for (size_t place = 0; place < m_measured.size(); ++place) {
            Configuration& configuration = m_measured[place].configuration();
            const JobSide& side = m_job.sides[place];
            configuration.setIfGiven(experimentNameKey, m_job.name);
            if (m_measured.size() < 2)
                return;
            configuration.set(experimentSideKey, side.label);
            configuration.set(experimentPlaceKey, asText(place));
            configuration.setIfGiven(experimentVariesKey, varied);
            if (side.swept)
                configuration.set(sweepPrefix + side.swept->first, side.swept->second);
        }
    }

    /// Without the pauses.
    double elapsed() const { return static_cast<double>(m_clock.elapsed()) / 1000 - m_pausedSeconds; }

    /// ABC, then CBA: a machine that drifts then favours no side. Negative rounds warm up.
    void takeTurns(int round)
    {
        pauseBefore(round);
        for (size_t turn = 0; turn < m_measured.size(); ++turn) {
            const size_t side = round % 2 == 0 ? turn : m_measured.size() - 1 - turn;
            const Run run = m_measured[side].measure(m_observer);
            if (!m_sides[side].runs.empty() && wasOnlyTimed(run) != wasOnlyTimed(*m_sides[side].runs.front()))
                throw ProbeError(Failure::BadResults,
                                 Tr::tr("the command wrote results in some repetitions and none in others"));
            if (round >= 0)
                save(side, std::make_shared<const Run>(run));
            if (round == 0)
                adviseOn(m_launches[side], run);
            reportProgress(round);
        }
    }

    /// Pauses take at most a tenth of the time. They come before odd and even rounds in turn, so that no side is always
    /// the one to start on cold caches.
    void pauseBefore(int round)
    {
        if (!m_observer.onPause || round < 1 || elapsed() < m_nextPause || round % 2 == m_lastPausedRound % 2)
            return;
        const double before = elapsed();
        m_observer.onPause();
        const double length = elapsed() - before;
        m_pausedSeconds += length;
        m_nextPause = before + std::max(1.0, 10 * length);
        m_lastPausedRound = round;
    }

    void adviseOn(const Launch& launch, const Run& first)
    {
        if (first.origin.declaresTimeUnit && launch.timeBasis != TimeBasis())
            m_observer.warn(
                Tr::tr("--time-unit and --time-is-total have no effect: the command wrote no TensorFlow results."));
        if (const QString hint = hintFor(launch.command, launch.workingFolder, first);
            !hint.isEmpty() && std::exchange(m_lastHint, hint) != hint)
            m_observer.tell(hint);
    }

    /// A saved run no longer says how its library counts threads, so the sides' libraries are made comparable before.
    void save(size_t side, const RunPtr& run)
    {
        const bool isFirst = m_sides[side].runs.empty();
        if (isFirst)
            m_firstRuns.push_back(run);
        ConventionAlignment conventions(m_firstRuns);
        for (size_t earlier = 0; isFirst && earlier < side; ++earlier) {
            if (const RunPtr own = conventions.aligned({m_firstRuns[earlier]}).front(); own != m_firstRuns[earlier]) {
                const RunPtr unconverted = std::exchange(m_sides[earlier].runs.front(),
                                                         saveRun(*own, m_folders.at(static_cast<qsizetype>(earlier))));
                QFile::remove(unconverted->origin.path);
            }
        }
        m_sides[side].runs.push_back(
            saveRun(*conventions.aligned({run}).front(), m_folders.at(static_cast<qsizetype>(side))));
        if (isFirst && side + 1 == m_sides.size() && !conventions.notice().isEmpty())
            m_observer.warn(conventions.notice());
    }

    void reportProgress(int round)
    {
        const auto planned = static_cast<double>(m_measured.size()) * (m_job.warmUps + m_job.repetitions);
        const double share =
            round < m_job.repetitions ? ++m_doneCount / planned : std::min(1.0, elapsed() / m_job.budget);
        m_observer.showProgress(share, elapsed() / share - elapsed());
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
    std::list<Checkouts> m_checkouts; ///< one for each side, since two sides may be of one commit
    QStringList m_trees;
    std::vector<Launch> m_launches;
    QStringList m_folders;
    std::vector<MeasuredCommand> m_measured;
    std::vector<Side> m_sides;
    Runs m_firstRuns; ///< of each side, as measured
    QString m_lastHint;
    QElapsedTimer m_clock;
    int m_doneCount = 0;
    double m_pausedSeconds = 0;
    double m_nextPause = 1;
    int m_lastPausedRound = -1;
};

} // namespace

QString ProbeJob::title() const
{
    QStringList labels;
    for (const JobSide& side : sides)
        labels.append(side.swept ? side.swept->second : side.label);
    const QString subject = !name.isEmpty() ? name
                            : runsBuiltInSuite()
                                ? Tr::tr("The built-in suite")
                                : shownCommand(command.isEmpty() ? sides.front().launch.command : command);
    if (const auto& swept = sides.front().swept)
        return Tr::tr("%1: %2 = %3").arg(subject, swept->first, labels.join(", "));
    return sides.size() < 2 ? subject : Tr::tr("%1: %2 against %3").arg(subject, listed(labels.mid(1)), labels.front());
}

std::vector<Side> runJob(const ProbeJob& job, const ProbeObserver& observer)
{
    for (const QString& hazard : timingHazards())
        observer.tell(hazard);
    try {
        return JobRun(job, observer).run();
    } catch (const GitError& error) {
        throw ProbeError(Failure::Setup, error.message);
    }
}

} // namespace benchlens
