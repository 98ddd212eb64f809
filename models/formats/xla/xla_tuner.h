#pragma once

#include "results/tuning.h"

namespace benchlens {

const Tuner& xlaTuner();

/// Whether XLA would read and write a file of this name as text.
bool isTextByExtension(const QString& path);

} // namespace benchlens
