#pragma once

#include "analysis/metric_settings.h"
#include "analysis/pooling.h"
#include "analysis/side.h"
#include "base/name_pattern.h"
#include "items/table.h"

namespace benchlens {

/// The benchmarks of one run, or of several that pool.
struct Results {
    Side side;
    std::vector<PooledBenchmark> benchmarks;
    QSet<Name> inSeveralSuites; ///< benchmarks
    QString conversion;         ///< says what was converted to one convention; usually empty

    QString labelOf(const PooledBenchmark& benchmark) const;
};

using ResultsPtr = std::shared_ptr<const Results>;

ResultsPtr resultsOf(const Side& side);

/// For sides that are drawn together, and so must be on one convention.
std::vector<ResultsPtr> resultsOfEach(const std::vector<Side>& sides);

/// A row of a results table: a branch, a benchmark with one of its metrics, or one of its texts.
struct ResultRow {
    QString label;
    QString name;
    const PooledBenchmark* benchmark = nullptr;
    const PooledMetric* pool = nullptr;
    const Attribute* attribute = nullptr;
    bool isBelowBenchmark = false;
    bool notesOnlyItself = isBelowBenchmark; ///< and not what else there is to say of its benchmark
};

/// What is wrong with the row, or with a row folded below it.
QString faultOf(const ResultRow& row);

struct ResultsTable {
    Table table;
    ItemAccess<ResultRow> rows{{}};
};

/// A row for each chosen metric, and for any that is out of bounds.
ResultsTable resultsList(const ResultsPtr& results, const MetricChoice& metric, const NamePattern& names,
                         Secrets secrets);

/// Benchmarks by the parts of their names. Each shows the chosen metric, and has its other metrics and texts below it.
ResultsTable resultsTree(const ResultsPtr& results, const MetricChoice& metric, Secrets secrets);

} // namespace benchlens
