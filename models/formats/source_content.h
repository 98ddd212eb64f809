#pragma once

#include "formats/content.h"
#include "results/run.h"

#include <functional>

namespace benchlens {

/// Whatever `read` throws, as a problem without a path.
std::optional<Problem> problemIn(const std::function<void()>& read);

/// Calls `use` with the content that `load` gives, within that content's memory budget.
std::optional<Problem> tryContent(const std::function<Content()>& load, const std::function<void(const Content&)>& use);

/// Calls `use` with the content of each of a run's files, as it was when the run was read.
std::optional<Problem> forEachSourceContent(const Run& run, const std::function<void(const Content&)>& use);

} // namespace benchlens
