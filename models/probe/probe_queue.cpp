#include "probe/probe_queue.h"

#include "base/secrets.h"
#include "base/text.h"
#include "probe/output_lines.h"

#include <QDir>
#include <QtConcurrentRun>

#include <algorithm>

namespace benchlens {
namespace {

using State = ProbeQueue::Entry::State;

QString titleOf(const AnyJob& job)
{
    const auto text = [](const QStringList& command) { return maskedArguments(command).join(u' '); };
    if (const auto* bisection = std::get_if<BisectJob>(&job))
        return Tr::tr("Bisect %1..%2").arg(shortCommit(bisection->good), shortCommit(bisection->bad));
    if (const auto* commits = std::get_if<CommitsJob>(&job))
        return Tr::tr("%1 at %2").arg(text(commits->launch.command), commits->range);
    const auto& probe = std::get<ProbeJob>(job);
    if (probe.launch.command.isEmpty())
        return Tr::tr("The built-in suite");
    return probe.baseline.isEmpty() ? text(probe.launch.command)
                                    : Tr::tr("%1 against %2").arg(text(probe.launch.command), text(probe.baseline));
}

QStringList resultFoldersOf(const AnyJob& job)
{
    if (const auto* commits = std::get_if<CommitsJob>(&job))
        return {commits->folder};
    return std::holds_alternative<ProbeJob>(job) ? std::get<ProbeJob>(job).resultFolders() : QStringList();
}

} // namespace

ProbeQueue::ProbeQueue()
{
    m_flusher.setInterval(100);
    connect(&m_flusher, &QTimer::timeout, this, &ProbeQueue::flushOutput);
    connect(&m_watcher, &QFutureWatcherBase::finished, this, &ProbeQueue::finish);
}

ProbeQueue::~ProbeQueue()
{
    m_isCancelled = true;
    m_thread.waitForDone();
}

void ProbeQueue::add(const AnyJob& job)
{
    m_entries.push_back({titleOf(job), job});
    startNext();
}

void ProbeQueue::cancel(size_t place)
{
    Entry& entry = m_entries.at(place);
    if (entry.state == State::Running)
        m_isCancelled = true;
    if (entry.state == State::Waiting)
        entry = {entry.title, entry.job, State::Done, Failure::Cancelled};
    emit entriesChanged();
}

std::optional<ProbeJob> ProbeQueue::jobBehind(const std::vector<Side>& sides) const
{
    QStringList roots;
    for (const Side& side : sides)
        roots.append(side.runs.front()->origin.root);
    roots.sort();
    for (const Entry& entry : m_entries) {
        if (const auto* job = std::get_if<ProbeJob>(&entry.job); job && job->resultFolders() == roots)
            return *job;
    }
    return {};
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
        m_isCancelled = false;
        m_flusher.start();
        emit outputArrived("── " + next->title + u'\n');
        emit progressed(0, -1);
        m_watcher.setFuture(QtConcurrent::run(&m_thread, [this, job = next->job] { return work(job); }));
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
                                 [this] { return m_isCancelled.load(); }};
    try {
        if (const auto* bisection = std::get_if<BisectJob>(&job))
            return {{}, bisect(*bisection, observer).describe()};
        if (const auto* commits = std::get_if<CommitsJob>(&job))
            return {{}, measureCommits(*commits, observer).describe()};
        const std::vector<Side> sides = runJob(std::get<ProbeJob>(job), observer);
        return {{},
                Tr::tr("%1 in %2")
                    .arg(counted(std::ssize(sides.front().runs), Tr::tr("repetition"), Tr::tr("repetitions")),
                         std::get<ProbeJob>(job).folder)};
    } catch (const ProbeError& error) {
        return {error.failure, error.message};
    }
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
    entry = {entry.title, entry.job, State::Done, ending.failure, ending.outcome};
    collectOutput("» " + ending.outcome + u'\n');
    flushOutput();
    m_flusher.stop();
    QStringList folders = resultFoldersOf(entry.job);
    folders.removeIf([](const QString& folder) { return QDir(folder).isEmpty(); });
    if (!folders.isEmpty())
        m_unopenedResults.append(folders);
    startNext();
    // Only after the last job, since loading and drawing would take time from the commands.
    while (!isBusy() && !m_unopenedResults.isEmpty())
        emit resultsSaved(m_unopenedResults.takeFirst());
}

} // namespace benchlens
