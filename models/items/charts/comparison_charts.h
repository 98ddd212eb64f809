#pragma once

#include "items/charts/chart.h"
#include "items/tables/comparison_table.h"

namespace benchlens {

/// Each row's change with its interval. If not all fit, it shows those that matter most, and `current`.
Chart changesChart(const ComparedRows& rows, int mostRows, const ComparisonRow* current = nullptr);

/// Every side's samples over their quartiles: as they are for one benchmark, against the base's median for several.
Chart distributionChart(const ComparedRows& rows, int mostRows, size_t mostSides = mostSidesInChart);

} // namespace benchlens
