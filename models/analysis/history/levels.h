#pragma once

#include "analysis/history/series_builder.h"

namespace benchlens {

/// Gives the series its steps, drift and noise, and judges its last point. It uses up the draft's repetitions.
/// Among more series, a last point must stray further to count.
void findLevels(SeriesDraft& draft, const Track& track, size_t seriesCount);

/// On shared runners some series spikes far beyond its noise at nearly every commit. A last point stays unconfirmed
/// only if it strays further than the worst of them seldom does.
void discountUsualSpikes(std::span<SeriesDraft> drafts, const Timeline& timeline);

} // namespace benchlens
