#pragma once

#include "analysis/compare/selection.h"

namespace benchlens {

/// For a pull request: for each side the summary, what changed, and the other rows folded away. The whole fits one
/// comment on GitHub, and says what it leaves out for that.
QString comparisonsMarkdown(const std::vector<ComparisonPtr>& comparisons, const RowFilter& filter);

} // namespace benchlens
