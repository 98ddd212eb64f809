#pragma once

#include "analysis/tensors/tensor_diff.h"
#include "results/run.h"

namespace benchlens {

/// What its file calls it, or else the file's name without its extension.
QString tensorNameOf(const Run& run);

struct NamedTensorDiff {
    QString name;
    RunPtr a; ///< null where only the other has that name
    RunPtr b;
    TensorDiff diff; ///< of those that both have

    bool isClose() const { return a && b && diff.isClose(); }
};

/// The worst first: those that cannot be compared, and then by their relative L2 error. `b` is the reference.
std::vector<NamedTensorDiff> diffNamedTensors(const Runs& a, const Runs& b, const std::optional<Tolerance>& tolerance);

} // namespace benchlens
