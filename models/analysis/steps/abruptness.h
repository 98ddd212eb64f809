#pragma once

#include "analysis/steps/trend.h"

namespace benchlens {

/// Straight lines follow a curved drift only roughly, and what they miss can look like steps. This keeps the steps
/// at which the values themselves jump. `levels` is the fit of the values without the trend, with the same steps.
std::vector<DetectedStep> abruptSteps(std::span<const DetectedStep> steps, std::span<const double> values,
                                      const Trend& trend, const Segmentation& levels);

} // namespace benchlens
