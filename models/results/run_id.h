#pragma once

#include "results/run.h"

namespace benchlens {

/// A digest of what the run recorded, as 32 hexadecimal digits. It is the same on every machine, and under any file
/// name, compression, encoding or order of benchmarks. It takes a pass over all values.
QString runId(const Run& run);

} // namespace benchlens
