#pragma once

#include "results/run.h"

#include <test_results.pb.h>

namespace benchlens {

/// The inverse of runOf, for runs from other formats. Each sample becomes an entry.
tensorflow::TestResults messageOf(const Run& run, QStringList& losses);

} // namespace benchlens
