#include "probe/commit_range.h"

#include "base/text.h"
#include "probe/checkouts.h"
#include "probe/folders.h"
#include "probe/measurement.h"
#include "probe/saved_run.h"
#include "probe/system_facts.h"
#include "sources/files/loading.h"
#include "vcs/git.h"

#include <QElapsedTimer>
#include <QFile>
#include <QSaveFile>

#include <algorithm>
#include <deque>

namespace benchlens {
namespace {

class RangeRun
{
public:
    RangeRun(const CommitsJob& job, const ProbeObserver& observer)
        : m_job(job)
        , m_observer(observer)
        , m_checkouts(job.repository)
        , m_suite(suiteOf(job.launch.command))
        , m_result{.logFolder = job.folder + "/.failed"} // hidden, so that readers of the history pass it over
    {
    }

    MeasuredCommits run() &&
    {
        const QStringList all = m_checkouts.firstParentsIn(m_job.range);
        if (all.isEmpty())
            throw ProbeError(Failure::Setup, Tr::tr("the range %1 has no commit").arg(m_job.range));
        makeFolder(m_job.folder);
        const QStringList waiting = notYetTried(all);
        QElapsedTimer clock;
        clock.start();
        double done = 0;
        for (const QString& hash : waiting) {
            tryCommit(hash);
            const double share = ++done / static_cast<double>(waiting.size());
            m_observer.showProgress(share, static_cast<double>(clock.elapsed()) / 1000 * (1 / share - 1));
        }
        return m_result;
    }

private:
    QString logPath(const QString& hash) const { return m_result.logFolder + u'/' + hash + ".log"; }

    /// A log begins with it, since other commands deserve another try.
    QByteArray commandsLine() const
    {
        const QStringList parts = {maskedArguments(m_job.build).join(u' '),
                                   maskedArguments(m_job.launch.command).join(u' ')};
        return printable("commands: " + parts.join(" ; ")).toUtf8() + '\n';
    }

    QStringList notYetTried(const QStringList& all)
    {
        QMultiHash<QString, QString> saved; // by their first characters, since a run may have an abbreviated hash
        for (const RunPtr& run : load({m_job.folder}).runs) {
            if (run->suite.text() == m_suite && !run->isPresubmit)
                saved.insert(run->commit.id.left(7), run->commit.id);
        }
        QStringList waiting;
        for (const int place : coarseToFine(static_cast<int>(all.size()))) {
            const QString& hash = all[place];
            QFile log(logPath(hash));
            if (std::ranges::any_of(saved.values(hash.left(7)), [&](const QString& id) { return hash.startsWith(id); }))
                m_result.skipped.append(hash);
            else if (log.open(QIODevice::ReadOnly) && log.readLine() == commandsLine())
                m_result.failed.append(hash);
            else
                waiting.append(hash);
        }
        return waiting;
    }

    /// Nothing is saved before the last repetition, so that an interrupted commit is measured afresh.
    void measure(const QString& hash) const
    {
        const MeasuredCommand command = m_checkouts.built(hash, m_job.build, m_job.launch, m_observer);
        std::vector<Run> runs;
        for (int round = -m_job.warmUps; round < m_job.repetitions; ++round) {
            if (Run run = command.measure(m_observer); round >= 0)
                runs.push_back(std::move(run));
        }
        makeFolder(m_job.folder + u'/' + hash);
        const Commit commit = m_checkouts.describe(hash);
        for (Run& run : runs) {
            run.commit = commit;
            saveRun(run, m_job.folder + u'/' + hash);
        }
    }

    void recordFailure(const QString& hash, const ProbeError& error)
    {
        makeFolder(m_result.logFolder);
        QSaveFile log(logPath(hash));
        const QByteArray text = commandsLine() + maskedText(error.message + u'\n' + error.outputTail).toUtf8();
        if (!log.open(QIODevice::WriteOnly) || log.write(text) != text.size() || !log.commit())
            throw ProbeError(Failure::Setup, Tr::tr("%1: %2").arg(log.fileName(), log.errorString()));
        m_observer.warn(Tr::tr("%1 is not measured: %2").arg(shortCommit(hash), error.message));
        m_result.failed.append(hash);
    }

    void tryCommit(const QString& hash)
    {
        m_observer.tell(Tr::tr("Measuring %1: %2").arg(shortCommit(hash), m_checkouts.subjectOf(hash)));
        try {
            measure(hash);
            QFile::remove(logPath(hash));
            m_result.measured.append(hash);
        } catch (const ProbeError& error) {
            if (!error.isFaultOfCommand())
                throw;
            recordFailure(hash, error);
        }
        m_checkouts.discard(hash);
    }

    const CommitsJob& m_job;
    const ProbeObserver& m_observer;
    Checkouts m_checkouts;
    QString m_suite;
    MeasuredCommits m_result;
};

} // namespace

QString MeasuredCommits::describe() const
{
    const QString text =
        Tr::tr("Measured %1; %2 had runs already.")
            .arg(counted(measured.size(), Tr::tr("commit"), Tr::tr("commits")), asText(skipped.size()));
    return failed.isEmpty() ? text
                            : text + u' ' +
                                  Tr::tr("Failed: %1. The logs are in %2; delete one to try again.")
                                      .arg(listed(shortCommits(failed), 8), logFolder);
}

std::vector<int> coarseToFine(int count)
{
    std::vector<int> order = {count - 1, 0};
    order.resize(std::min(count, 2));
    for (std::deque<std::pair<int, int>> gaps = {{0, count - 1}}; !gaps.empty(); gaps.pop_front()) {
        const auto [first, last] = gaps.front();
        if (last - first < 2)
            continue;
        order.push_back((first + last) / 2);
        gaps.insert(gaps.end(), {{order.back(), last}, {first, order.back()}});
    }
    return order;
}

MeasuredCommits measureCommits(const CommitsJob& job, const ProbeObserver& observer)
{
    for (const QString& hazard : timingHazards())
        observer.tell(hazard);
    try {
        return RangeRun(job, observer).run();
    } catch (const GitError& error) {
        throw ProbeError(Failure::Setup, error.message);
    }
}

} // namespace benchlens
