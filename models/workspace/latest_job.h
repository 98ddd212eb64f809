#pragma once

#include "workspace/job_pool.h"

#include <QFutureWatcher>
#include <QtConcurrentRun>

#include <functional>

namespace benchlens {

/// Runs work off the GUI thread, one piece at a time. Only the answer to the latest request is delivered.
template <class Result>
class LatestJob
{
public:
    explicit LatestJob(std::function<void(Result)> deliver)
    {
        QObject::connect(&m_watcher, &QFutureWatcherBase::finished, &m_watcher, [this, deliver = std::move(deliver)] {
            m_isBusy = false;
            if (m_waiting)
                request(std::exchange(m_waiting, {}));
            else
                deliver(m_watcher.future().takeResult());
        });
    }

    /// `work` may outlive this object, so it must own what it uses.
    void request(std::function<Result()> work)
    {
        if (std::exchange(m_isBusy, true))
            m_waiting = std::move(work);
        else
            m_watcher.setFuture(QtConcurrent::run(jobPool(), std::move(work)));
    }

    bool isBusy() const { return m_isBusy; }

private:
    QFutureWatcher<Result> m_watcher;
    std::function<Result()> m_waiting;
    bool m_isBusy = false;
};

} // namespace benchlens
