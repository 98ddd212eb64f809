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
    QString file;
    const TunedOp* dumped = nullptr; ///< the dump's entry for a logged op, which has its shapes and its device
    QString whyApart;                ///< why a log's op and a dump's entry were not joined
    /// The best first; then those without a value, and the failed.
    std::vector<const Candidate*> ranked;
    double tuningSeconds = 0; ///< the summed time of its candidates
    int failureCount = 0;
    double share = notANumber; ///< of the summed time of all winners, whatever the filter

    /// The runner-up's time less the winner's, in seconds; negative where the winner won on scratch memory.
    std::optional<double> margin() const;
    std::optional<double> winnerSeconds() const { return winner ? winner->realSeconds() : std::nullopt; }
    const TunedOp& described() const { return dumped ? *dumped : *op; }
    /// Whether it survived, with a value for what the tuner optimises.
    bool isContender(const Candidate& candidate) const;
    /// A contender within 5% of `best`, or else of the best of all.
    bool isNearBest(const Candidate& candidate, const Candidate* best = nullptr) const;
    /// The name, with a log's name for the instruction.
    QString label() const;
};

/// The ops of some autotune runs.
struct TunedOps {
    Side side;
    std::vector<JudgedOp> ops;
    double winnerSeconds = 0; ///< summed, whatever the filter
    int joinedCount = 0;
    QString backend; ///< that the filter asked for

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

enum class OpOrder : std::uint8_t { File, Time, Name, TuningTime, Failures };

/// Runs that are no autotune files are left out. A log's ops take in a dump's, where the match is sure.
TunedOpsPtr tunedOpsOf(Side side, const OpFilter& filter = {}, OpOrder order = OpOrder::File, size_t most = SIZE_MAX);

/// Whether these are one log and one dump, which are better joined than compared.
bool areLogAndDump(const Runs& runs);

/// Whether a failure bears on the op's winner, in words.
QString effectOfFailure(const JudgedOp& op, const Candidate& failed);

} // namespace benchlens
