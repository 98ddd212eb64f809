#pragma once

#include "analysis/compare/comparison.h"

namespace benchlens {

struct Matching {
    std::vector<ComparisonRow> rows; ///< with their names and samples, and not yet judged
    QStringList warnings;
};

/// Pairs benchmarks by name, and by suite too where a side has one name in several suites.
Matching matchRows(std::vector<PooledBenchmark> base, std::vector<PooledBenchmark> other,
                   const CompareOptions& options);

} // namespace benchlens
