#pragma once

#include "analysis/autotune/tuned_ops.h"
#include "cli/inputs.h"

namespace benchlens {

/// `--kind`, `--backend` and `--failed`.
Options opFilterOptions();
OpFilter opFilterOf(const Invocation& call);

} // namespace benchlens
