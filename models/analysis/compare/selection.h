#pragma once

#include "analysis/compare/comparison.h"
#include "base/name_pattern.h"

namespace benchlens {

/// Points into a Comparison, which must outlive it.
using ComparisonRows = std::vector<const ComparisonRow*>;

struct RowFilter {
    MetricChoice metric;
    NamePattern names;

    bool admitsName(const ComparisonRow& row) const;
};

ComparisonRows selectRows(const Comparison& comparison, const RowFilter& filter);

/// The failures that the choice of metric leaves out.
ComparisonRows hiddenFailures(const Comparison& comparison, const RowFilter& filter);

struct GeometricMean {
    Name metric;
    double ratio = 1;
    int rowCount = 0;
};

/// One for each metric, over the rows that have a ratio; the metric with the most rows first.
std::vector<GeometricMean> geometricMeans(std::span<const ComparisonRow* const> rows);

std::map<Verdict, int> countVerdicts(const ComparisonRows& rows);

/// What a check lets pass.
struct Allowances {
    bool removed = false;
    bool existingFailures = false; ///< those that the base has too
};

/// The rows that make `--check` fail.
ComparisonRows trippedRows(const Comparison& comparison, const RowFilter& filter, const Allowances& allowed);

} // namespace benchlens
