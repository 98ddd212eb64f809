#pragma once

#include "analysis/compare/selection.h"
#include "cli/invocation.h"

namespace benchlens {

void printNotice(const Notice& notice);
/// Why a check gives no verdict when some of its files could not be read.
QString damagedFilesText();

/// With junit only under `--check`.
OutputFormat comparisonFormatOf(const Invocation& call);

/// `--allow-removed` and `--allow-existing-failures`.
Options allowanceOptions();
/// Nothing without `--check`, and then it refuses them.
std::optional<Allowances> allowancesOf(const Invocation& call);

/// Prints them, and with `check` names each row that trips it. Notices go to stderr. `readStatus` is that of the
/// inputs.
ExitStatus showComparisons(const std::vector<ComparisonPtr>& comparisons, const RowFilter& filter, OutputFormat format,
                           const std::optional<Allowances>& check, ExitStatus readStatus = ExitStatus::Done);

} // namespace benchlens
