#pragma once

#include "results/run.h"

namespace benchlens {

/// As TestResults JSON under a name of its own, never over a file. Gives the run as it is read back from there.
RunPtr saveRun(const Run& run, const QString& folder);

} // namespace benchlens
