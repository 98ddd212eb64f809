#pragma once

#include "base/field_tree.h"
#include "results/run.h"

namespace benchlens {

/// Fills a run's suite, commit, start time and configuration from Google Benchmark's `context`.
void applyGoogleContext(const Field& context, Run& run);

/// The setting that a context key gives, if its text needs no more than storing; otherwise empty.
/// Most keys are such, and a reader that stores them itself saves making a Field of each.
Name plainSettingKey(std::string_view contextKey);

} // namespace benchlens
