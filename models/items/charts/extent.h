#pragma once

#include "analysis/statistics/interval.h"
#include "items/charts/chart.h"

namespace benchlens {

/// What each axis must span to show the whole chart, with a margin.
Interval keyExtent(const Chart& chart);
Interval valueExtent(const Chart& chart);

} // namespace benchlens
