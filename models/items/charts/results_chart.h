#pragma once

#include "items/charts/chart.h"
#include "items/tables/results_table.h"

namespace benchlens {

/// The medians and samples of one metric: that of `current` if there is one, or else the commonest among `rows`.
/// If not all fit, it shows the largest, and `current`.
Chart resultsChart(const Results& results, std::vector<ResultRow> rows, int mostRows,
                   const PooledMetric* current = nullptr);

} // namespace benchlens
