#pragma once

#include "probe/job_form.h"

#include <QFutureWatcher>
#include <QMutex>
#include <QThreadPool>
#include <QTimer>

#include <atomic>

namespace benchlens {

/// Runs probe jobs off the GUI thread, one at a time, since two would spoil each other's timings.
class ProbeQueue : public QObject
{
    Q_OBJECT

public:
    struct Entry {
        enum class State : std::uint8_t { Waiting, Running, Done };

        QString title;
        AnyJob job;
        State state = State::Waiting;
        std::optional<Failure> failure;
        QString outcome;
    };

    ProbeQueue();
    /// Ends the running job's processes, and waits for that.
    ~ProbeQueue() override;

    void add(const AnyJob& job);
    void cancel(size_t place);
    const std::vector<Entry>& entries() const { return m_entries; }
    bool isBusy() const;
    /// The job of this window that wrote these sides, if one did. A file can never supply a command.
    std::optional<ProbeJob> jobBehind(const std::vector<Side>& sides) const;

signals:
    void entriesChanged();
    /// At most ten times a second; a flood keeps only its end.
    void outputArrived(const QString& text);
    void progressed(double shareDone, double secondsLeft);
    void resultsSaved(const QStringList& folders);

private:
    struct Ending {
        std::optional<Failure> failure;
        QString outcome;
    };

    void startNext();
    Ending work(const AnyJob& job);
    void collectOutput(const QString& text);
    void flushOutput();
    void finish();

    std::vector<Entry> m_entries;
    QList<QStringList> m_unopenedResults;
    std::atomic<bool> m_isCancelled = false;
    QMutex m_outputLock;
    QString m_output;
    QTimer m_flusher;
    QFutureWatcher<Ending> m_watcher;
    QThreadPool m_thread; ///< of its own, so that a long job does not hold up loading and analysis
};

} // namespace benchlens
