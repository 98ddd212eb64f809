#pragma once

#include "analysis/history/history.h"
#include "analysis/history/variants.h"

namespace benchlens {

struct Tracks {
    std::vector<Track> all;
    QHash<const Run*, int> trackOfRun;
    Variants variants;
};

/// Copies of a run count once, within each variant.
void dropCopies(Timeline& timeline, const QStringList& splitBy);

Tracks tracksOf(const Timeline& timeline, const HistoryOptions& options);

} // namespace benchlens
