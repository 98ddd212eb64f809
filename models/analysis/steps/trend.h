#pragma once

#include "analysis/steps/detection.h"
#include "analysis/steps/segmentation.h"

namespace benchlens {

/// The gradual part of a series' movement.
struct Trend {
    std::vector<double> offsets; ///< for each point; taking them away leaves the steps
    Drift drift;                 ///< the stretch that moves furthest in one direction
};

/// Nothing where levels alone, such as those of `levels`, explain the values as well.
std::optional<Trend> trendOf(std::span<const double> values, const Segmentation& levels, double floor);

} // namespace benchlens
