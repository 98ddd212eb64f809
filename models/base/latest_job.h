#pragma once

#include "base/job_pool.h"

#include <QFutureWatcher>
#include <QtConcurrentRun>

#include <functional>

namespace benchlens {

/// The signals of a LatestJob, which as a template can have none of its own.
class JobState : public QObject
{
    Q_OBJECT

public:
    /// While an answer is being delivered: whether a newer one is coming.
    bool isBusy() const { return m_isBusy; }

signals:
    void busyChanged();
    void failed(const QString& cause);

protected:
    void setBusy(bool isBusy)
    {
        if (std::exchange(m_isBusy, isBusy) != isBusy)
            emit busyChanged();
    }

private:
    bool m_isBusy = false;
};

/// Runs work off the GUI thread, one piece at a time. Of the requests that wait, only the latest is run. Every answer
/// is delivered, even an overtaken one, or requests that keep coming would leave the oldest answer on show.
template <class Result>
class LatestJob : public JobState
{
public:
    explicit LatestJob(std::function<void(Result)> deliver)
    {
        connect(&m_watcher, &QFutureWatcherBase::finished, this, [this, deliver = std::move(deliver)] {
            std::optional<Result> answer;
            const QString cause = causeOfFailureIn([&] { answer = m_watcher.future().takeResult(); });
            if (m_waiting)
                start(std::exchange(m_waiting, {}));
            else
                setBusy(false);
            if (answer)
                deliver(std::move(*answer));
            else
                emit failed(cause);
        });
    }

    /// `work` may outlive this object, so it must own what it uses.
    void request(std::function<Result()> work)
    {
        if (isBusy())
            m_waiting = std::move(work);
        else
            start(std::move(work));
    }

private:
    void start(std::function<Result()> work)
    {
        m_watcher.setFuture(QtConcurrent::run(jobPool(), std::move(work)));
        setBusy(true);
    }

    QFutureWatcher<Result> m_watcher;
    std::function<Result()> m_waiting;
};

} // namespace benchlens
