#pragma once

#include "analysis/events/review.h"
#include "items/table.h"

namespace benchlens {

Tone toneOf(const Finding& finding);

/// The benchmark, with its metric unless that is the wall time.
QString rowNameOf(const Finding& finding);

/// A row for each finding, in the order given.
Table findingsTable(const HistoryPtr& history, std::vector<Finding> findings, bool withSparklines);

/// A row for each point and failure, for CSV.
Table pointsTable(const HistoryPtr& history, const ReviewFilter& filter = {});

} // namespace benchlens
