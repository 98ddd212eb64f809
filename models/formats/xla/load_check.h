#pragma once

#include "results/run.h"

namespace benchlens {

/// What the XLA that is to load a file expects.
struct LoadTarget {
    int fileVersion = 3;
    std::optional<int> entryVersion;
    QString device;
    bool usesNewCacheFormat = false;
};

struct LoadFault {
    QString file;
    bool isRefused = true; ///< or else XLA loads the file and never uses some entries
    QString text;
};

/// Why XLA would refuse these autotune runs, or silently miss their entries.
std::vector<LoadFault> loadFaultsOf(const Runs& runs, const LoadTarget& target);

/// Also says what could not be checked.
QString loadSummary(int faultCount, const LoadTarget& target);

} // namespace benchlens
