#pragma once

#include "analysis/side.h"
#include "results/tuning.h"

#include <functional>

namespace benchlens {

/// An op, with what it is and which candidate won. It points into a run, which must outlive it.
struct JudgedOp : Ranking {
    const TunedOp* op = nullptr;
    const Tuner* tuner = nullptr;
    OpFacts facts;

    /// The runner-up's time less the winner's, in seconds; negative where the winner won on scratch memory.
    std::optional<double> margin() const;

    /// The summed time of its candidates.
    double tuningSeconds() const;
    int failureCount() const;
    /// The name, with a log's name for the instruction.
    QString label() const;
};

/// The ops of some autotune runs.
struct TunedOps {
    Side side;
    std::vector<JudgedOp> ops;

    /// "46 ops, 456 candidates, 56 failed; winners: 30 triton, 16 cublas".
    QString summary() const;
};

using TunedOpsPtr = std::shared_ptr<const TunedOps>;

struct OpFilter {
    /// Asked of the name, the HLO, and each candidate's configuration and failure; one of them is enough.
    std::function<bool(const QString&)> matches = [](const QString&) { return true; };
    QString kind;
    QString backend; ///< of any candidate
    bool onlyWithFailures = false;

    bool admits(const JudgedOp& op) const;
    bool admits(const Candidate& candidate) const;
};

/// Runs that are no autotune files are left out.
TunedOpsPtr tunedOpsOf(Side side, const OpFilter& filter = {});

/// Whether a failure bears on the op's winner, in words.
QString effectOfFailure(const JudgedOp& op, const Candidate& failed);

} // namespace benchlens
