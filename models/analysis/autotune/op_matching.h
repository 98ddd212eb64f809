#pragma once

#include "analysis/autotune/tuning_diff.h"

namespace benchlens {

struct OpPartner {
    const JudgedOp* op = nullptr; ///< null where ambiguous
    OpMatch match = OpMatch::Exact;
};

/// The partners of the ops of both sides. An op that has none is absent.
QHash<const JudgedOp*, OpPartner> matchOps(const TunedOps& base, const TunedOps& other);

/// What differs in the winners; for a denylist, in the algorithms listed.
QStringList changesBetween(const JudgedOp& before, const JudgedOp& after);

} // namespace benchlens
