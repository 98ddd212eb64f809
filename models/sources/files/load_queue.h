#pragma once

#include "sources/files/loading.h"

#include <QFutureWatcher>
#include <QObject>

#include <deque>

namespace benchlens {

/// Loads off the GUI thread, one request after another, and hands over runs as they come.
class LoadQueue : public QObject
{
    Q_OBJECT

public:
    struct Request {
        std::function<Loaded(const LoadObserver&)> work; ///< may outlive the queue
        std::function<void()> onDone;                    ///< after a cancel, only once it is resumed
        QStringList paths;                               ///< what it opens, if anything
    };

    LoadQueue();
    ~LoadQueue() override;

    void enqueue(Request request);
    /// Takes effect at once; a file that is being read is finished unseen.
    void cancel();
    /// Starts the cancelled requests again.
    void resume();
    /// Cancels for good.
    void clear();
    bool isBusy() const { return !m_requests.empty(); }
    /// Says that a cancel has left something unread; empty if none has.
    QString shortfall() const;

signals:
    void loaded(const benchlens::Loaded& part);
    /// `fileCount` is 0 until the files are counted.
    void progressed(int filesDone, int fileCount);
    void becameIdle();

private:
    void startNext();

    std::deque<Request> m_requests; ///< the first is running
    std::deque<Request> m_cancelled;
    QString m_progressAtCancel;
    QFutureWatcher<Loaded> m_watcher;
};

} // namespace benchlens
