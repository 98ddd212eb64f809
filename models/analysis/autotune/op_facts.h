#pragma once

#include "results/tuning.h"

namespace benchlens {

/// What an op is, going by its HLO.
struct OpFacts {
    QString name; ///< "matmul f32 512x512x512", which is M by N by K
    QString kind; ///< "matmul", "conv", "reduce", "transpose", "fusion", "call" or "unknown"
    QStringList operands;
    QString result;
    std::optional<double> flops;
    /// Equal for one op in the spellings of different XLA releases. Empty where the file says too little.
    QString signature;
};

OpFacts factsOf(const TunedOp& op);

} // namespace benchlens
