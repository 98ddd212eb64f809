#pragma once

#include "analysis/history/history.h"

namespace benchlens {

struct Tracks {
    std::vector<Track> all;
    QHash<const Run*, int> trackOfRun;
};

Tracks tracksOf(const Timeline& timeline, const HistoryOptions& options);

} // namespace benchlens
