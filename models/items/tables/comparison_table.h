#pragma once

#include "analysis/compare/selection.h"
#include "items/table.h"

namespace benchlens {

/// A row, and the comparison that it is from.
struct ComparedRow {
    const Comparison* comparison = nullptr;
    const ComparisonRow* row = nullptr;
};

/// The rows of all sides for one metric of one benchmark.
struct RowAcrossSides {
    const ComparisonRow* first;
    size_t firstPlace; ///< among the compared rows
    QHash<const Comparison*, const ComparisonRow*> rows;
};

/// Some rows of one baseline's comparisons.
struct ComparedRows {
    std::vector<ComparisonPtr> comparisons;
    std::vector<ComparedRow> rows;
    size_t hiddenFailureCount = 0; ///< in the metrics that were not selected
    size_t unfilteredCount = 0;    ///< of the selected metrics' rows, whatever their names

    /// The rows that the filter admits, worst first.
    static ComparedRows select(const std::vector<ComparisonPtr>& comparisons, const RowFilter& filter);
    static ComparedRows of(const ComparisonPtr& comparison, const ComparisonRows& rows);

    ComparisonRows plainRows() const;
    /// In the order of their first rows.
    std::vector<RowAcrossSides> acrossSides() const;
    /// 1 for the first side after the base.
    qsizetype sideNumberOf(const Comparison& comparison) const;
    /// The metric of at least three rows in four, which then need not name it; empty if there is none.
    Name usualMetric() const;
};

/// The label, and the row's metric unless that is the usual one.
QString labelWithMetric(const QString& label, const ComparisonRow& row, Name usualMetric);

Tone toneOf(Verdict verdict);

/// Has the rows in the order given.
Table comparisonList(const ComparedRows& rows);

struct ComparisonTree {
    Table table;
    std::vector<int> items; ///< for each row of the table, its place among the compared rows; -1 for a branch
};

/// By the parts of the names; a branch shows the geometric mean of the rows below it.
ComparisonTree comparisonTree(const ComparedRows& rows);

} // namespace benchlens
