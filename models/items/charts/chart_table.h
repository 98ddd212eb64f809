#pragma once

#include "items/charts/chart.h"
#include "items/table.h"

namespace benchlens {

/// A row for each point that the chart draws, with exact numbers in base units.
Table chartTable(const Chart& chart);

} // namespace benchlens
