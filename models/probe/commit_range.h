#pragma once

#include "probe/process.h"

namespace benchlens {

struct CommitsJob {
    QString repository;
    QString range;     ///< as git takes it; only first parents are followed
    QStringList build; ///< may be empty
    Launch launch;     ///< its working folder counts from the top of each tree
    int repetitions = 3;
    int warmUps = 0;
    QString folder; ///< gets a folder for each commit
};

/// Hashes, in the order of the work.
struct MeasuredCommits {
    QStringList measured;
    QStringList skipped; ///< the folder had runs of them
    QStringList failed;  ///< now, or earlier with the same commands
    QString logFolder;   ///< has a file for each that failed

    QString describe() const;
};

/// The places 0 to `count` - 1: the last, the first, the middle, the quarters and so on.
std::vector<int> coarseToFine(int count);

/// Throws ProbeError, but not for a commit that fails to build or run. What it saved before stays.
MeasuredCommits measureCommits(const CommitsJob& job, const ProbeObserver& observer);

} // namespace benchlens
