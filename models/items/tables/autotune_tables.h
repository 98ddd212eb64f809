#pragma once

#include "analysis/autotune/tuning_diff.h"
#include "formats/xla/load_check.h"
#include "items/table.h"

namespace benchlens {

/// A device, an op, or one of an op's candidates.
struct TuningRow {
    QString label;
    const JudgedOp* op = nullptr;
    const Candidate* candidate = nullptr; ///< null for the op's own row

    /// What the row's figures are of.
    const Candidate* shown() const { return candidate ? candidate : op ? op->winner : nullptr; }
};

struct TuningTable {
    Table table;
    ItemAccess<TuningRow> rows{{}};
};

/// Devices, their ops, and for an op with several candidates those that `filter` admits, the fastest first.
TuningTable tuningTree(const TunedOpsPtr& ops, const OpFilter& filter, bool withCandidates);

QString timeText(const Candidate& candidate);
/// The time, or else the score.
QString objectiveText(const TunedOp& op, const Candidate& candidate);
/// "12.3%"; empty for NaN.
QString shareText(double share);

Tone toneOf(OpStatus status);

/// Has the rows of `diff.ops`.
Table tuningDiffTable(const TuningDiffPtr& diff);

Table loadFaultsTable(std::vector<LoadFault> faults, const QString& program);

} // namespace benchlens
