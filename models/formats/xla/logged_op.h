#pragma once

#include "results/tuning.h"

#include <autotune.pb.h>

namespace benchlens {

/// The op that a log is about, without its candidates: its names, its tuner's rule, and as much HLO as can be rebuilt.
TunedOp loggedOp(const xla::AutotuningLog& log);

} // namespace benchlens
