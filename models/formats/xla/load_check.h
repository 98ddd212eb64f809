#pragma once

#include "results/run.h"

namespace benchlens {

/// What the program that is to load a file expects.
struct LoadTarget {
    int fileVersion = 3;
    std::optional<int> entryVersion;
    QString device;
    bool usesNewCacheFormat = false;
    RunPtr like; ///< a file that the program wrote itself, whose ops are those that it will look up
};

struct LoadFault {
    QString file;
    bool isRefused = true; ///< or else the program loads the file and never uses some entries
    QString text;
};

/// Why XLA would refuse this run, or silently miss its entries.
std::vector<LoadFault> xlaLoadFaultsOf(const Run& run, const LoadTarget& target);

} // namespace benchlens
