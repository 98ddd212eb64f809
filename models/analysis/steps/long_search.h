#pragma once

#include "analysis/steps/detection.h"
#include "analysis/steps/level_chain.h"

namespace benchlens {

/// Searches a series long enough to show the shape of its own noise. The values, and so the drift's, are scaled.
Detection searchLongHistory(std::span<const double> values, LoneEnds loneEnds);

} // namespace benchlens
