#pragma once

#include "analysis/compare/selection.h"
#include "cli/invocation.h"

namespace benchlens {

/// The notices go to stderr.
void printComparisons(const std::vector<ComparisonPtr>& comparisons, const RowFilter& filter, OutputFormat format);

/// `--allow-removed` and `--allow-existing-failures`.
Options allowanceOptions();
/// Refuses them without `--check`.
Allowances allowancesOf(const Invocation& call);

/// Names each row that trips the check.
ExitStatus checkComparison(const Comparison& comparison, const RowFilter& filter, const Allowances& allowed);

} // namespace benchlens
