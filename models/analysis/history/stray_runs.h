#pragma once

#include "analysis/history/labelled_run.h"
#include "analysis/history/tracks.h"

#include <span>

namespace benchlens {

/// A stray has neither a variant's name nor its folder, as when a CI job adds its file to an imported history. It takes
/// the label of the variant whose settings it has, unless the two are measured side by side. `runs` are the oldest
/// first.
void labelStraysBySettings(std::span<LabelledRun> runs);

/// Names the variants that end where the remaining strays begin; empty if none does.
QString strayWarning(std::span<const Track> tracks);

} // namespace benchlens
