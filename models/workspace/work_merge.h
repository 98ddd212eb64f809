#pragma once

#include "workspace/saved_work.h"

namespace benchlens {

/// Something that this window and the file have both changed, each in its own way. The texts are for people.
struct WorkConflict {
    QString id; ///< changes with either value, so that an answer holds only for what was asked
    QString subject;
    QString mine;
    QString theirs;
    bool canKeepBoth = false;
};

enum class Resolution : std::uint8_t { Mine, Theirs, Both };

/// By the conflict's id.
using Resolutions = QHash<QString, Resolution>;

struct MergedWork {
    SavedWork work;                      ///< with this window's view and selection
    std::vector<WorkConflict> conflicts; ///< those without a resolution
};

/// A three-way merge: `base` is the file as this window last read or wrote it, and `theirs` is the file now.
MergedWork mergeWork(const SavedWork& base, const SavedWork& mine, const SavedWork& theirs,
                     const Resolutions& resolutions);

} // namespace benchlens
