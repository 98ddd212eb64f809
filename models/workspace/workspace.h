#pragma once

#include "sources/files/file_watch.h"
#include "sources/files/load_queue.h"
#include "sources/library/listed_runs.h"
#include "workspace/saved_work.h"

namespace benchlens {

/// The runs that are open, and what went wrong in reading them.
class Workspace : public QObject
{
    Q_OBJECT

public:
    explicit Workspace(QObject* parent = nullptr);

    /// Returns at once. What was open at or below these paths is read again, and so is any file that changes later.
    void open(const QStringList& paths, const ReadOptions& options = {});
    /// Reads what is open under that path now, without a signal of having opened it. False if it is not open.
    bool refresh(const QString& path);
    /// While it is paused, only refresh() notices changes.
    void pauseWatching(bool isPaused) { m_watch.setPaused(isPaused); }
    /// Opens what a workspace file names, into an empty workspace, and then calls `done` instead of signalling.
    void restore(const Sources& sources, const std::function<void()>& done);
    /// A library's history is its newest commits until this is called.
    void loadWholeLibraries();
    /// Reads what historyRuns() still lacks, and then calls `done`: at once if that is nothing.
    void readHistory(const std::function<void()>& done = {});
    bool isReadingHistory() const { return m_historyReads > 0; }
    /// Likewise for these runs, up to as many as a history has. Calls are answered in their order.
    void readRuns(const Runs& listed, const std::function<void()>& done);
    void clear();
    /// They stay out until their path is opened again.
    void remove(const QStringList& originKeys);
    /// Undoes a removal. The runs come back as their files are now.
    void putBack(const QStringList& originKeys);
    void rename(const QString& key, const QString& name);
    void setTimeBasis(const QStringList& originKeys, const TimeBasis& basis);
    void report(std::vector<Problem> problems);

    const Sources& sources() const { return m_sources; }
    /// Without the paths whose runs were all removed.
    Sources sourcesInUse() const;
    /// Those that are read whole.
    const Runs& runs() const { return m_runs; }
    /// Also those of libraries that no page has needed yet.
    const Runs& listedRuns() const { return m_listed; }
    /// Without a library's older runs, even if they were read for another page.
    Runs historyRuns(RunDepth least = RunDepth::Whole) const;
    /// Those of the runs that are still open.
    Runs find(const QStringList& originKeys) const;
    Runs findListed(const QStringList& originKeys) const;
    /// The runs of each path that was opened and still has some.
    std::vector<Side> openedPaths() const;
    const std::vector<Problem>& problems() const { return m_problems; }
    qsizetype passedOver() const { return m_passedOver.size(); }
    LoadQueue& loading() { return m_loading; }

signals:
    void runsChanged();
    void problemsChanged();
    void sourcesChanged();
    void cleared();
    /// A call of open() is done. There is a side for each of its paths that gave runs.
    void opened(const std::vector<benchlens::Side>& sides);

private:
    void read(const OpenedPaths& source, const std::function<void()>& done);
    Runs listedHistory(RunDepth least, std::vector<Problem>* notes = nullptr) const;
    void fetch(const Runs& listed, RunDepth depth, const std::function<void()>& done);
    void add(const Loaded& part);
    void applyChanges(const FileChanges& changes);
    void readAgainWithBases(const QStringList& originKeys);
    void removeRunsIf(const std::function<bool(const Run&)>& condition);
    void announceRuns();

    LoadQueue m_loading;
    FileWatch m_watch;
    Sources m_sources;
    QSet<QString> m_givenUp; ///< paths that the user removed runs of; one that is missing or unread is only empty
    LoadedRuns m_read;       ///< with the removed runs, which the watch keeps fresh for an undo
    Runs m_listed;
    Runs m_runs;
    std::vector<Problem> m_problems;
    QSet<QString> m_passedOver;
    bool m_loadsWholeLibraries = false;
    bool m_hasAskedForHistory = false; ///< since a library was last listed
    int m_historyReads = 0;            ///< in the queue
    int m_runReads = 0;
};

} // namespace benchlens
