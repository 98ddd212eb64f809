#pragma once

#include "results/tuning.h"

namespace benchlens {

/// Going by its HLO.
OpFacts factsOf(const TunedOp& op);

} // namespace benchlens
