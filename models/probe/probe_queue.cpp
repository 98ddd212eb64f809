#include "probe/probe_queue.h"

#include "base/paths.h"
#include "base/secrets.h"
#include "base/text.h"
#include "probe/output_lines.h"

#include <QDirIterator>
#include <QtConcurrentRun>

#include <algorithm>

namespace benchlens {
namespace {

using State = JobRecord::State;

QString titleOf(const AnyJob& job, const QString& name)
{
    if (const auto* probe = std::get_if<ProbeJob>(&job))
        return probe->title();
    const auto* bisection = std::get_if<BisectJob>(&job);
    const auto* commits = std::get_if<CommitsJob>(&job);
    const QString subject =
        name.isEmpty() ? shownCommand((commits ? commits->launch : bisection->launch).command) : name;
    return commits
               ? Tr::tr("%1 at %2").arg(subject, commits->range)
               : Tr::tr("%1: bisect %2..%3").arg(subject, shortCommit(bisection->good), shortCommit(bisection->bad));
}

QString resultFolderOf(const AnyJob& job)
{
    if (const auto* commits = std::get_if<CommitsJob>(&job))
        return commits->folder;
    return std::holds_alternative<ProbeJob>(job) ? std::get<ProbeJob>(job).folder : QString();
}

} // namespace

ProbeQueue::ProbeQueue()
{
    for (const JobRecord& finished : finishedJobs())
        m_entries.push_back({finished});
    m_flusher.setInterval(100);
    connect(&m_flusher, &QTimer::timeout, this, &ProbeQueue::flushOutput);
    connect(&m_watcher, &QFutureWatcherBase::finished, this, &ProbeQueue::finish);
}

ProbeQueue::~ProbeQueue()
{
    m_isCancelled = true;
    goOn();
    m_thread.waitForDone();
    for (Entry& entry : m_entries) {
        entry.failure = Failure::Cancelled;
        if (entry.state == State::Running)
            keepFinishedJob(entry);
    }
}

void ProbeQueue::add(JobKind kind, const JobForm& form, const AnyJob& job)
{
    m_entries.push_back({{kind, form, titleOf(job, form["name"].toString()), resultFolderOf(job)}, job});
    startNext();
}

void ProbeQueue::cancel(size_t place)
{
    Entry& entry = m_entries.at(place);
    if (entry.state == State::Running)
        m_isCancelled = true;
    if (entry.state == State::Waiting) {
        entry.state = State::Done;
        entry.failure = Failure::Cancelled;
    }
    emit entriesChanged();
}

const ProbeQueue::Entry* ProbeQueue::jobBehind(const std::vector<Side>& sides) const
{
    const Runs runs = runsOf(sides);
    const auto found = std::ranges::find_if(m_entries, [&](const Entry& entry) {
        const auto* job = entry.job ? std::get_if<ProbeJob>(&*entry.job) : nullptr;
        // A branch or the working tree may have moved on.
        return job && !job->sides.front().revision && !runs.empty() &&
               std::ranges::all_of(runs, [&](const RunPtr& run) { return isAtOrBelow(run->origin.path, job->folder); });
    });
    return found == m_entries.end() ? nullptr : &*found;
}

bool ProbeQueue::isBusy() const
{
    return std::ranges::count(m_entries, State::Running, &Entry::state) > 0;
}

void ProbeQueue::startNext()
{
    const auto next = std::ranges::find(m_entries, State::Waiting, &Entry::state);
    if (next != m_entries.end() && !isBusy()) {
        next->state = State::Running;
        next->started = QDateTime::currentDateTime();
        m_isCancelled = false;
        m_flusher.start();
        emit outputArrived("── " + next->title + u'\n');
        emit progressed(0, -1);
        m_watcher.setFuture(
            QtConcurrent::run(&m_thread, [this, job = next->job.value_or(AnyJob()), folder = next->folder] {
                Ending ending = work(job);
                pauseForResults(folder);
                return ending;
            }));
    }
    emit entriesChanged();
}

ProbeQueue::Ending ProbeQueue::work(const AnyJob& job)
{
    const ProbeObserver observer{[this](const QString& text) { collectOutput(text); },
                                 [this](const QString& status) { collectOutput("» " + status + u'\n'); },
                                 [this](double share, double secondsLeft) {
                                     QMetaObject::invokeMethod(this,
                                                               [=, this] { emit progressed(share, secondsLeft); });
                                 },
                                 [this] { return m_isCancelled.load(); },
                                 {},
                                 [this, &job] { pauseForResults(resultFolderOf(job)); }};
    try {
        if (const auto* bisection = std::get_if<BisectJob>(&job))
            return {{}, bisect(*bisection, observer).describe()};
        if (const auto* commits = std::get_if<CommitsJob>(&job))
            return {{}, measureCommits(*commits, observer).describe()};
        const std::vector<Side> sides = runJob(std::get<ProbeJob>(job), observer);
        const QString runs = counted(std::ssize(sides.front().runs), Tr::tr("run"), Tr::tr("runs"));
        return {{}, sides.size() > 1 ? Tr::tr("%1 of each side").arg(runs) : runs};
    } catch (const ProbeError& error) {
        return {error.failure, error.message};
    }
}

void ProbeQueue::pauseForResults(const QString& folder)
{
    constexpr int longestPause = 5000;
    if (folder.isEmpty() || !QDirIterator(folder, {"*.json"}, QDir::Files, QDirIterator::Subdirectories).hasNext())
        return;
    m_windowIsDone.tryAcquire(m_windowIsDone.available()); // answers that came too late
    QMetaObject::invokeMethod(this, [this, folder] { emit resultsSaved(folder); });
    if (!m_isCancelled)
        m_windowIsDone.tryAcquire(1, longestPause);
}

void ProbeQueue::collectOutput(const QString& text)
{
    const QMutexLocker lock(&m_outputLock);
    m_output = lastLines(m_output + text, 8000);
}

void ProbeQueue::flushOutput()
{
    QMutexLocker lock(&m_outputLock);
    const QString text = std::exchange(m_output, {});
    lock.unlock();
    if (!text.isEmpty())
        emit outputArrived(maskedText(text));
}

void ProbeQueue::finish()
{
    const Ending ending = m_watcher.result();
    Entry& entry = *std::ranges::find(m_entries, State::Running, &Entry::state);
    entry.state = State::Done;
    entry.failure = ending.failure;
    entry.outcome = ending.outcome;
    keepFinishedJob(entry);
    collectOutput("» " + ending.outcome + u'\n');
    flushOutput();
    m_flusher.stop();
    startNext();
}

} // namespace benchlens
