#pragma once

#include "base/cancellation.h"
#include "base/job_pool.h"

#include <QFutureWatcher>
#include <QtConcurrentRun>

#include <functional>
#include <memory>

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

/// Runs work off the GUI thread, one piece at a time. A new request cancels the work in progress, and replaces any that
/// waits. After a few such cancels in a row one answer is let through, or requests that keep coming, as during a long
/// load, would leave the oldest answer on show.
template <class Result>
class LatestJob : public JobState
{
public:
    using Work = std::function<Result(const Cancellation&)>;

    explicit LatestJob(std::function<void(Result)> deliver)
    {
        connect(&m_watcher, &QFutureWatcherBase::finished, this, [this, deliver = std::move(deliver)] {
            if (std::exchange(m_isOvertaken, false))
                return start(std::exchange(m_waiting, {}));
            m_cancelsInARow = 0;
            std::shared_ptr<Result> answer;
            const QString cause = causeOfFailureIn([&] { answer = m_watcher.result(); });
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

    ~LatestJob() override { m_watcher.cancel(); }

    /// `work` may outlive this object, so it must own what it uses.
    void request(Work work)
    {
        constexpr int mostCancelsInARow = 3;
        if (!isBusy())
            return start(std::move(work));
        m_waiting = std::move(work);
        if (!m_isOvertaken && m_cancelsInARow < mostCancelsInARow) {
            m_isOvertaken = true;
            ++m_cancelsInARow;
            m_watcher.cancel();
        }
    }

    /// For work that is too short to be worth stopping.
    void request(std::function<Result()> work)
    {
        request([work = std::move(work)](const Cancellation&) { return work(); });
    }

private:
    void start(Work work)
    {
        m_watcher.setFuture(
            QtConcurrent::run(jobPool(), [work = std::move(work)](QPromise<std::shared_ptr<Result>>& promise) {
                promise.addResult(std::make_shared<Result>(work(Cancellation(promise))));
            }));
        setBusy(true);
    }

    /// Through a pointer, since takeResult() resets the future, which a promise that is still alive then finishes
    /// again.
    QFutureWatcher<std::shared_ptr<Result>> m_watcher;
    Work m_waiting;
    bool m_isOvertaken = false;
    int m_cancelsInARow = 0;
};

} // namespace benchlens
