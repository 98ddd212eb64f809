#include "sources/files/load_queue.h"

#include "base/job_pool.h"
#include "base/text.h"

#include <QLocale>
#include <QPromise>
#include <QtConcurrentRun>

namespace benchlens {

LoadQueue::LoadQueue()
{
    connect(&m_watcher, &QFutureWatcherBase::resultReadyAt, this,
            [this](int index) { emit loaded(m_watcher.resultAt(index)); });
    connect(&m_watcher, &QFutureWatcherBase::progressValueChanged, this, [this](int filesDone) {
        if (isBusy())
            emit progressed(filesDone, m_watcher.progressMaximum());
    });
    connect(&m_watcher, &QFutureWatcherBase::finished, this, [this] {
        if (m_watcher.isCanceled())
            return;
        const Request done = std::move(m_requests.front());
        m_requests.pop_front();
        startNext();
        if (done.onDone)
            done.onDone();
    });
}

LoadQueue::~LoadQueue()
{
    m_watcher.cancel();
}

void LoadQueue::enqueue(Request request)
{
    std::erase_if(m_cancelled,
                  [&](const Request& each) { return !each.paths.isEmpty() && each.paths == request.paths; });
    m_requests.push_back(std::move(request));
    if (m_requests.size() == 1)
        startNext();
}

void LoadQueue::cancel()
{
    const bool isOnlyRequest = m_requests.size() == 1 && m_cancelled.empty();
    m_progressAtCancel = isOnlyRequest && m_watcher.progressMaximum() > 0
                             ? Tr::tr("%1 of %2")
                                   .arg(QLocale(QLocale::English).toString(m_watcher.progressValue()),
                                        counted(m_watcher.progressMaximum(), Tr::tr("file"), Tr::tr("files")))
                             : QString();
    m_watcher.cancel();
    std::ranges::move(std::exchange(m_requests, {}), std::back_inserter(m_cancelled));
    emit becameIdle();
}

void LoadQueue::resume()
{
    for (Request& request : std::exchange(m_cancelled, {}))
        enqueue(std::move(request));
}

void LoadQueue::clear()
{
    m_requests.clear();
    m_cancelled.clear();
    cancel();
}

QString LoadQueue::shortfall() const
{
    if (m_cancelled.empty())
        return {};
    return m_progressAtCancel.isEmpty()
               ? Tr::tr("Loading was cancelled, so what is shown is incomplete.")
               : Tr::tr("Loading was cancelled after %1, so what is shown is incomplete.").arg(m_progressAtCancel);
}

void LoadQueue::startNext()
{
    if (m_requests.empty()) {
        m_watcher.setFuture({}); // lets go of the runs
        emit becameIdle();
        return;
    }
    emit progressed(0, 0);
    m_watcher.setFuture(QtConcurrent::run(jobPool(), [request = m_requests.front()](QPromise<Loaded>& promise) {
        const auto onProgress = [&](Loaded part, int filesDone, int fileCount) {
            promise.addResult(std::move(part));
            promise.setProgressRange(0, fileCount);
            promise.setProgressValue(filesDone);
        };
        // An exception would cancel the future, and the queue would never go on.
        const QString cause =
            causeOfFailureIn([&] { promise.addResult(request.work({onProgress, Cancellation(promise)})); });
        if (!cause.isEmpty())
            promise.addResult(Loaded{.problems = {{Problem::Kind::Incomplete, request.paths.value(0),
                                                   Tr::tr("loading stopped: %1").arg(cause)}}});
    }));
}

} // namespace benchlens
