#pragma once

#include "formats/xla/autotune_merge.h"
#include "formats/xla/load_check.h"

namespace benchlens {

/// Why PyTorch would refuse this run, or miss its entries, on a machine with the same versions as `model`.
std::vector<LoadFault> tunableOpFaultsOf(const Run& run, const Run& model, const LoadTarget& target);

/// One CSV file with a row for each op. It is a problem if the runs were tuned with different versions.
OrProblem<Merged> mergeTunableOp(const Runs& runs, const MergeOptions& options);

} // namespace benchlens
