#pragma once

#include "analysis/autotune/tuned_ops.h"
#include "analysis/metric_settings.h"

namespace benchlens {

/// From the weightiest to the lightest.
enum class OpStatus : std::uint8_t { Changed, Ambiguous, Removed, Added, Same };

const char* statusKey(OpStatus status);

/// From the surest to the least sure.
enum class OpMatch : std::uint8_t { Exact, Hlo, Signature, ResultShape };

const char* matchKey(OpMatch match);

/// One op on every side.
struct OpDiff {
    std::vector<const JudgedOp*> ops; ///< null on a side without a match
    size_t firstSide = 0;             ///< that has the op
    OpStatus status = OpStatus::Same;
    OpMatch match = OpMatch::Exact; ///< the least sure that it took
    QStringList changes;
    Lean pace = Lean::Neither;           ///< of the winners' times, beyond the threshold; worse if any side's is
    const JudgedOp* lookAlike = nullptr; ///< for a removed op an added one with much the same HLO, and the reverse
    QString hloChange;                   ///< what differs from that: "f32[64,16] → f32[64,32]"

    const JudgedOp& any() const;
    /// "slower", "faster" or nothing.
    const char* paceKey() const;
    /// Of the winner's time on that side to the first side's, where both are known.
    std::optional<double> timeRatio(size_t side) const;
    /// How it was matched if that is not certain, and whether a near tie explains a change.
    QString remark() const;
};

struct TuningDiff {
    std::vector<TunedOpsPtr> sides;
    std::vector<OpDiff> ops;    ///< in order of status
    bool devicesDiffer = false; ///< the first note then says how
    QStringList notes;

    /// Whether any op has a time on two sides.
    bool hasTimes() const;
    QString summary() const;
};

using TuningDiffPtr = std::shared_ptr<const TuningDiff>;

/// Each other side against the first. The filter applies after matching, so that it makes no op look added.
TuningDiffPtr diffTunings(const std::vector<Side>& sides, const OpFilter& filter = {},
                          double timeThreshold = MetricSettings().threshold);

} // namespace benchlens
