#pragma once

#include "analysis/history/timeline.h"

namespace benchlens {

/// What projects call their main line, the likeliest first.
const QStringList& usualMainBranches();

/// Whether a branch with an unusual name has so many more measured commits that it is the main line after all.
bool outweighsUsualBranch(qsizetype itsCommits, qsizetype usualCommits);

/// Sets apart the commits whose runs all record another branch than `branch`, or without one, than the main line.
void followRecordedBranch(Timeline& timeline, const QString& branch);

/// For the commits that have no branch yet.
void nameRecordedBranches(Timeline& timeline);

} // namespace benchlens
