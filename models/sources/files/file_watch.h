#pragma once

#include "base/latest_job.h"
#include "sources/files/loading.h"

#include <QSet>
#include <QTimer>

namespace benchlens {

/// Paths that were opened together, and their files as they were when last read.
struct WatchedPaths {
    QStringList paths;
    LoadOptions options;
    QHash<QString, FileStamp> stamps; ///< by file; empty for one that is out of reach

    /// Lists the files and notes their stamps, for the first reading.
    Listing list(const Cancellation& cancellation);
};

struct FileChanges {
    Loaded loaded;
    QSet<QString> staleFiles; ///< read again, or gone; an archive stands for all that is in it
};

/// Looks for new, changed and vanished files every second, or less often where looking takes long.
/// It polls, since notifications miss writes into an existing file and everything on a network drive.
class FileWatch : public QObject
{
    Q_OBJECT

public:
    /// `openRuns` is asked before each look, since some runs are made of all the files in a folder.
    explicit FileWatch(std::function<Runs()> openRuns);

    /// Replaces a watch on the same paths.
    void add(WatchedPaths watched);
    void clear();
    void setPaused(bool isPaused) { m_isPaused = isPaused; }

signals:
    void changed(const benchlens::FileChanges& changes);

private:
    struct Look {
        int generation = 0;
        std::vector<WatchedPaths> watched;
        FileChanges changes;
        qint64 milliseconds = 0;
    };

    void look();
    void finish(Look look);

    std::function<Runs()> m_openRuns;
    std::vector<WatchedPaths> m_watched;
    int m_generation = 0; ///< a look from before the last add() or clear() is void
    bool m_isPaused = false;
    QTimer m_timer;
    LatestJob<Look> m_job;
};

} // namespace benchlens
