#pragma once

#include "probe/job_record.h"

#include <QFutureWatcher>
#include <QMutex>
#include <QSemaphore>
#include <QThreadPool>
#include <QTimer>

#include <atomic>

namespace benchlens {

/// Runs probe jobs off the GUI thread, one at a time, since two would spoil each other's timings.
class ProbeQueue : public QObject
{
    Q_OBJECT

public:
    struct Entry : JobRecord {
        std::optional<AnyJob> job; ///< unset for one that finished before this window was opened
    };

    ProbeQueue();
    /// Ends the running job's processes, and waits for that.
    ~ProbeQueue() override;

    void add(JobKind kind, const JobForm& form, const AnyJob& job);
    /// The answer to resultsSaved().
    void goOn() { m_windowIsDone.release(); }
    void cancel(size_t place);
    const std::vector<Entry>& entries() const { return m_entries; }
    bool isBusy() const;
    /// The job of this window that wrote these sides and can add to them; null if there is none. A file can never
    /// supply a command.
    const Entry* jobBehind(const std::vector<Side>& sides) const;

signals:
    void entriesChanged();
    /// At most ten times a second; a flood keeps only its end.
    void outputArrived(const QString& text);
    void progressed(double shareDone, double secondsLeft);
    /// Between rounds, and at a job's end. So that loading and drawing take no time from the commands, nothing is
    /// measured until goOn() is called, or some seconds have passed.
    void resultsSaved(const QString& folder);

private:
    struct Ending {
        std::optional<Failure> failure;
        QString outcome;
    };

    void startNext();
    Ending work(const AnyJob& job);
    void pauseForResults(const QString& folder);
    void collectOutput(const QString& text);
    void flushOutput();
    void finish();

    std::vector<Entry> m_entries;
    QSemaphore m_windowIsDone;
    std::atomic<bool> m_isCancelled = false;
    QMutex m_outputLock;
    QString m_output;
    QTimer m_flusher;
    QFutureWatcher<Ending> m_watcher;
    QThreadPool m_thread; ///< of its own, so that a long job does not hold up loading and analysis
};

} // namespace benchlens
