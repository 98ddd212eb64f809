#pragma once

#include "analysis/gate/gate.h"
#include "vcs/repository.h"

/// Where a change stands in a history. Its runs are given oldest first.
namespace benchlens {

/// A folder that is used again may hold runs of earlier code, and one of those would clear any suspect.
std::optional<Notice> dropEarlierCode(Runs& change, const Timeline& timeline);

/// The first commit of the main line that is the change itself, or holds one of its runs; past the end if none is.
int ownPlaceOf(const Runs& change, const Timeline& timeline);

/// These two give the commit -1 where there is none. The second waits for git, and throws GitError.
Baseline newestBefore(int ownPlace, const Timeline& timeline);
Baseline atMergeBase(const Run& newest, int ownPlace, const Timeline& timeline, const Repository& repository);

} // namespace benchlens
