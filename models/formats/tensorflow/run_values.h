#pragma once

#include "results/run.h"

#include <test_results.pb.h>

namespace benchlens {

/// Everything but the run's name and source.
Run runOf(const tensorflow::TestResults& results, const TimeBasis& basis);

} // namespace benchlens
