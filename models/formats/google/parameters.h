#pragma once

#include "results/benchmark_family.h"

namespace benchlens {

/// "BM_Fill<int>/100/threads:2/real_time" is of the family BM_Fill, with T1 = int, arg1 = 100 and threads = 2.
/// TensorFlow's C++ benchmarks are named the same way.
FamilyMember parseGoogleName(const QString& benchmark);

} // namespace benchlens
