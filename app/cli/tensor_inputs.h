#pragma once

#include "analysis/tensors/slice.h"
#include "analysis/tensors/tensor_diff.h"
#include "cli/inputs.h"

namespace benchlens {

/// Throws unless each path gives one tensor.
Inputs readTensors(const Invocation& call, const QStringList& paths, bool isCheck = false);

QCommandLineOption sliceOption();
/// Nothing without `--slice`.
std::optional<Slice> sliceOf(const Invocation& call, const Shape& shape);

Options toleranceOptions();
Tolerance toleranceOf(const Invocation& call);

} // namespace benchlens
