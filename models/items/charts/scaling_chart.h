#pragma once

#include "analysis/benchmark_names.h"
#include "base/name_pattern.h"
#include "items/charts/chart.h"
#include "items/tables/results_table.h"

namespace benchlens {

struct ScalingChoice {
    MetricChoice metric;
    NamePattern names;
    Name member;       ///< a benchmark of the family to draw; empty for the largest family
    QString parameter; ///< which of a name's numbers, by its label or its place from 1; empty for the most varied
    std::vector<NameRule> rules; ///< give the first side's benchmarks the names that the others use
};

/// A family of benchmarks against a number in their names, with a line for each side.
Chart scalingChart(const std::vector<ResultsPtr>& sides, const ScalingChoice& choice,
                   size_t mostSides = mostSidesInChart);

} // namespace benchlens
