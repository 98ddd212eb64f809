#pragma once

#include "analysis/compare/selection.h"

namespace benchlens {

/// "+130%"; the difference where there is no ratio; empty for a row on one side only.
QString changeText(const ComparisonRow& row);

/// "+95% to +170%", or empty.
QString intervalText(const ComparisonRow& row);

/// The verdict for people.
QString verdictText(const ComparisonRow& row);

/// A few words beside the verdict: the error, the bound that was broken, what would settle it.
QString remarkOn(const ComparisonRow& row);
/// For JSON and CSV, whose values scripts may match: in the words of version 0.1.
QString releasedRemarkOn(const ComparisonRow& row);

/// Why the verdict is what it is, in sentences.
QString explanationOf(const ComparisonRow& row);

/// "3 worse, 1 better, 41 same".
QString verdictSummary(const ComparisonRows& rows);

/// "geomean +4.2% (wall_time)", or empty.
QString meanSummary(const ComparisonRows& rows);

/// These name, and count, the failures in metrics that are not shown. Empty without any.
QString hiddenFailureNotice(const ComparisonRows& failures);
QString hiddenFailureCount(size_t count);

} // namespace benchlens
