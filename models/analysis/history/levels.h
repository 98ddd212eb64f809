#pragma once

#include "analysis/history/series_builder.h"

namespace benchlens {

/// Gives the series its steps, drift and noise, and judges its last point. It uses up the draft's repetitions.
/// Among more series, a last point must stray further to count.
void findLevels(SeriesDraft& draft, const Track& track, size_t seriesCount);

} // namespace benchlens
