#pragma once

#include "analysis/history/findings.h"
#include "items/charts/chart.h"

#include <climits>

namespace benchlens {

struct HistoryView {
    bool byDate = false;     ///< only where every commit has a date
    bool isRelative = false; ///< to each benchmark's first level; forced where the metrics differ
    int mostBenchmarks = 4;
    std::vector<int> pickedCommits;
    int firstCommit = 0;
    int lastCommit = INT_MAX;
};

/// The benchmarks of the first findings, each with all its series, so that a replaced machine shows as a hand-over.
/// The series that no finding is about are faint.
/// A line's `tag` is its place in the history's series, and a point's `tag` is its commit.
Chart historyChart(const HistoryPtr& history, std::span<const Finding> findings, const HistoryView& view);

} // namespace benchlens
