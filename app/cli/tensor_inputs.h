#pragma once

#include "analysis/tensors/slice.h"
#include "analysis/tensors/tensor_diff.h"
#include "cli/inputs.h"

namespace benchlens {

/// A side for each path, with only the tensor that `--tensor` names, if it is set.
Inputs readTensorSets(const Invocation& call, const QStringList& paths, bool isCheck = false);
/// Throws unless each path then gives one tensor.
Inputs readTensors(const Invocation& call, const QStringList& paths);

QCommandLineOption tensorOption();
QCommandLineOption sliceOption();
/// Nothing without `--slice`.
std::optional<Slice> sliceOf(const Invocation& call, const Shape& shape);

Options toleranceOptions();
/// Nothing for what suits the dtype.
std::optional<Tolerance> toleranceOf(const Invocation& call);

} // namespace benchlens
