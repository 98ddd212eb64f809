#pragma once

#include "analysis/steps/detection.h"
#include "analysis/steps/level_chain.h"

namespace benchlens {

/// Gathers the chances of neighbouring points into steps of at least that confidence, in rising order.
std::vector<DetectedStep> stepsFrom(const StepChances& chances, double leastConfidence);

} // namespace benchlens
