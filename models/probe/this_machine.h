#pragma once

#include "analysis/side.h"

#include <optional>

namespace benchlens {

/// Platform, CPU, caches, governor, memory and GPUs. It may wait for a GPU driver: keep it off the GUI thread.
Configuration thisMachine();

/// The same as a side with one empty run, to set beside others.
Side thisMachineAsSide();

/// "0,1,2,5" for "0-2,5"; nothing for a text that is no such list, or names a CPU that this process may not use.
std::optional<QString> cpuNumbers(const QString& list);

} // namespace benchlens
