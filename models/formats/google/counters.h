#pragma once

#include "results/measurements.h"

namespace benchlens {

/// Google Benchmark writes neither a counter's unit nor whether it is a rate. So "bytes" or "bytes_read" may be a size
/// or a speed, and has no direction unless the name says that it is memory.
MetricMeaning meaningOfCounter(Name counter);

/// Gives those counters a direction where their repetitions show what they are: a rate times its time is constant,
/// and a size is constant by itself.
void settleByteCounters(Measurements& measurements);

} // namespace benchlens
