#pragma once

#include "analysis/autotune/tuned_ops.h"
#include "items/charts/chart.h"

namespace benchlens {

enum class TuningChart : std::uint8_t {
    Candidates, ///< one op's, ranked
    Scratch,    ///< one op's time against scratch memory, with the Pareto front
    Backends,   ///< each backend's best time for each op; without times, how often each won
    TuningTime, ///< ops by the summed time of their candidates
    Shares,     ///< ops by their winners' time
};

/// `op` is for the first two kinds; null takes the op that took longest to tune.
Chart tuningChart(TuningChart kind, const TunedOps& ops, const JudgedOp* op, int mostRows);

} // namespace benchlens
