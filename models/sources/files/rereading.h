#pragma once

#include "formats/content.h"
#include "results/run.h"

#include <functional>

namespace benchlens {

/// Calls `use` with the content of each of a run's files, as it was when the run was read.
std::optional<Problem> forEachSourceContent(const Run& run, const std::function<void(const Content&)>& use);

/// The same for a function of `formats`. Empty for a run that has no file. `run` must outlive it.
ContentSource contentsOf(const Run& run);

} // namespace benchlens
