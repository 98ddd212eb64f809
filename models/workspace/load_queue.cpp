#include "workspace/load_queue.h"

#include "workspace/job_pool.h"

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
    m_requests.push_back(std::move(request));
    if (m_requests.size() == 1)
        startNext();
}

void LoadQueue::cancel()
{
    m_watcher.cancel();
    m_requests.clear();
    emit becameIdle();
}

void LoadQueue::startNext()
{
    if (m_requests.empty()) {
        m_watcher.setFuture({}); // lets go of the runs
        emit becameIdle();
        return;
    }
    emit progressed(0, 0);
    m_watcher.setFuture(QtConcurrent::run(jobPool(), [work = m_requests.front().work](QPromise<Loaded>& promise) {
        const auto onProgress = [&](Loaded part, int filesDone, int fileCount) {
            promise.addResult(std::move(part));
            promise.setProgressRange(0, fileCount);
            promise.setProgressValue(filesDone);
        };
        promise.addResult(work({onProgress, [&] { return promise.isCanceled(); }}));
    }));
}

} // namespace benchlens
