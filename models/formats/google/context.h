#pragma once

#include "base/field_tree.h"
#include "results/run.h"

namespace benchlens {

/// Fills a run's suite, commit, start time and configuration from Google Benchmark's `context`.
void applyGoogleContext(const Field& context, Run& run);

} // namespace benchlens
