#pragma once

#include "analysis/history/history.h"
#include "analysis/history/variants.h"

namespace benchlens {

struct Tracks {
    std::vector<Track> all;
    QHash<const Run*, int> trackOfRun;
    Variants variants;
};

Tracks tracksOf(const Timeline& timeline, const HistoryOptions& options);

} // namespace benchlens
