#pragma once

#include "analysis/history/series_builder.h"

namespace benchlens {

/// Gives the series its steps, drift and noise, and judges its last point. It uses up the draft's repetitions.
void findLevels(SeriesDraft& draft, const Track& track);

} // namespace benchlens
