#pragma once

#include "results/run.h"

namespace benchlens {

/// The one run that the entry files of a folder make.
Run joinEntryFiles(const std::vector<Run>& parts);

/// Likewise for the files of an autotune cache.
Run joinCacheEntries(const std::vector<Run>& parts);

} // namespace benchlens
