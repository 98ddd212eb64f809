#pragma once

#include "items/json_output.h"
#include "items/tables/comparison_table.h"

#include <QJsonObject>

/// One comparison as a whole document.
namespace benchlens {

/// "commit3 against commit2".
QString comparisonTitle(const Comparison& comparison);

/// The verdict counts and the geometric mean.
QString comparisonSummary(const Comparison& comparison, const RowFilter& filter);

/// The comparison's own notices, and one for failures that the filter hides.
std::vector<Notice> noticesOf(const Comparison& comparison, const RowFilter& filter);

QJsonObject comparisonJson(const ComparisonPtr& comparison, const RowFilter& filter, JsonOutput& output);

/// Whether there are several, and one table can hold them.
bool shareOneBase(const std::vector<ComparisonPtr>& comparisons);

/// Short ones: the base's, and then each other side's.
QStringList sideNamesOf(const std::vector<ComparisonPtr>& comparisons);

/// "b, c and d against a".
QString sidesTitle(const std::vector<ComparisonPtr>& comparisons);

/// Each text once.
std::vector<Notice> noticesOf(const std::vector<ComparisonPtr>& comparisons, const RowFilter& filter);

} // namespace benchlens
