#pragma once

#include "analysis/pivot/pivot.h"

namespace benchlens {

/// The 95% interval of the median. For fewer than six values, which have none, their range.
Interval medianInterval(const PooledMetric& pool);

/// Marks the best cell, and those that the tests of a comparison cannot tell from it. Gives false where they had too
/// few samples, so that the threshold had to decide.
bool markBest(PivotRow& row, Direction better, const MetricSettings& settings);

/// Throws PivotFault for values that are neither times nor rates.
void turnIntoRates(Pivot& pivot, const QString& per);
/// Divides by the cells of `column`, or if that is -1 by the row at `x`. `reference` names that in the titles.
void makeRelative(Pivot& pivot, int column, int x, const QString& reference);

} // namespace benchlens
