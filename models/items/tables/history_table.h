#pragma once

#include "analysis/history/findings.h"
#include "items/table.h"

namespace benchlens {

Tone toneOf(const Finding& finding);

/// A row for each finding, in the order given.
Table findingsTable(const HistoryPtr& history, std::vector<Finding> findings, bool withSparklines);

/// A row for each point and failure, for CSV.
Table pointsTable(const HistoryPtr& history);

} // namespace benchlens
