#pragma once

#include "formats/reader.h"
#include "results/tuning.h"

/// Autotuners other than XLA's.
namespace benchlens {

const Reader& tritonReader();
const Reader& kernelTunerReader();
const Reader& t4Reader();
const Reader& tunableOpReader();

const Tuner& tunableOpTuner();

} // namespace benchlens
