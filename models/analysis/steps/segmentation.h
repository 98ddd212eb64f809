#pragma once

#include "analysis/steps/noise.h"

#include <span>
#include <vector>

namespace benchlens {

/// Flat stretches fitted to a series.
struct Segmentation {
    std::vector<int> steps;     ///< the first point of each stretch but the first
    std::vector<double> fitted; ///< each point's level
    Noise noise;
};

/// What a step must save in squared residuals, in the values' own units.
double stepPenalty(size_t points, const Noise& noise);

/// A quick, robust first fit: the best levels under a capped squared loss and a penalty for each step.
Segmentation segmented(std::span<const double> values, double floor);

} // namespace benchlens
