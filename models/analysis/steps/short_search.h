#pragma once

#include "analysis/steps/detection.h"
#include "analysis/steps/level_chain.h"

namespace benchlens {

/// Searches a series too short to show its own noise, by weighing every size that the noise might have. Repeated
/// runs say which sizes are likely. The values, and so the drift's, are scaled.
Detection searchShortHistory(const SeriesValues& series, LoneEnds loneEnds);

} // namespace benchlens
