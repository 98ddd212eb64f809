#pragma once

#include "sources/library/library.h"

namespace benchlens {

/// Between a library's rows and runs.

inline constexpr const char* pullRequestKey = "run.pull_request";

/// The run's own id, unless only its folder tells it from a run with the same values.
QString libraryIdOf(const Run& run);

/// Masks the runs' secrets, and packs them in parallel. One that cannot be packed gives a problem.
std::vector<StoredRun> storedRunsOf(const Runs& runs, RunPacker& packer, std::vector<Problem>& problems);

/// Unpacks in parallel, and remembers the parts that runs share. A damaged run gives a problem.
class RunUnpacker
{
public:
    explicit RunUnpacker(QString location, std::shared_ptr<const KnownCommits> commits = nullptr);

    /// A run for each that was given, null for a damaged one.
    Runs unpack(const std::vector<StoredRun>& stored, std::vector<Problem>& problems);
    void giveOutlines(std::shared_ptr<const RunStore> store) { m_store = std::move(store); }
    /// With only what the library's tables say of it.
    RunPtr listedRunOf(const LibraryEntry& entry, const SharedPart& setup, std::shared_ptr<const RunStore> store);

private:
    void placeInLibrary(Run& run, const LibraryEntry& entry) const;

    std::shared_ptr<const RunStore> m_store;
    QString m_location;
    QString m_label;
    std::shared_ptr<const KnownCommits> m_commits;
    QHash<QString, Measurements> m_shapes;
    QHash<QString, Configuration> m_setups;
};

/// Never throws: what goes wrong is among the problems. `onBatch` gets the runs as they come.
void loadLibrary(const QString& location, const HistoryExtent& extent, const Cancellation& cancellation,
                 const std::function<void(Loaded)>& onBatch);

/// Reads every run back, and checks it against its id. Gives what is wrong. Throws LibraryError.
std::vector<Problem> verifyLibrary(const QString& location, qint64& runCount);

} // namespace benchlens
