#pragma once

#include "analysis/autotune/parameter_study.h"
#include "items/charts/chart.h"

namespace benchlens {

/// Time against each of these parameters, by their places in the study; without any, against all.
Chart parameterChart(const ParameterStudy& study, std::vector<int> parameters, int mostPanels);

/// The best time at each pair of values.
Chart parameterGrid(const ParameterStudy& study, int across, int down);

} // namespace benchlens
