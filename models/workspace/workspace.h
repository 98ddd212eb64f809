#pragma once

#include "workspace/file_watch.h"
#include "workspace/load_queue.h"

namespace benchlens {

/// The runs that are open, and what went wrong in reading them.
class Workspace : public QObject
{
    Q_OBJECT

public:
    Workspace();

    /// Returns at once. What was open at or below these paths is read again, and so is any file that changes later.
    void open(const QStringList& paths, const ReadOptions& options = {});
    void clear();
    void remove(const QStringList& runIds);
    void rename(const QString& runId, const QString& name);
    void setTimeBasis(const QStringList& runIds, const TimeBasis& basis);

    const Runs& runs() const { return m_runs; }
    /// Those of the runs that are still open.
    Runs find(const QStringList& runIds) const;
    /// The runs of each path that was opened and still has some.
    std::vector<Side> openedPaths() const;
    const std::vector<Problem>& problems() const { return m_problems; }
    int passedOver() const { return m_passedOver; }
    LoadQueue& loading() { return m_loading; }

signals:
    void runsChanged();
    void problemsChanged();
    /// A call of open() is done. There is a side for each of its paths that gave runs.
    void opened(const std::vector<benchlens::Side>& sides);

private:
    void add(const Loaded& part);
    void applyChanges(const FileChanges& changes);
    void removeRunsIf(const std::function<bool(const Run&)>& condition);
    std::vector<Side> sidesOf(const QStringList& paths) const;

    LoadQueue m_loading;
    FileWatch m_watch;
    QStringList m_paths;
    Runs m_runs;
    QHash<QString, size_t> m_places;       ///< by run id
    QHash<QString, QString> m_names;       ///< the user's, by run id; they outlast a new reading
    QHash<QString, TimeBasis> m_timeBases; ///< likewise
    std::vector<Problem> m_problems;
    int m_passedOver = 0;
};

} // namespace benchlens
