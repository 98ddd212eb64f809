#pragma once

#include "analysis/steps/detection.h"
#include "analysis/steps/level_chain.h"

namespace benchlens {

/// Gathers the chances of neighbouring points into steps of at least that confidence, in rising order.
std::vector<DetectedStep> stepsFrom(const StepChances& chances, double leastConfidence);

/// The search allows for spikes beside a step. Where the points show none, the step has only one suspect.
void narrowCleanJumps(std::span<const double> points, std::span<DetectedStep> steps);

} // namespace benchlens
