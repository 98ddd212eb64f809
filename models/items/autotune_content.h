#pragma once

#include "analysis/autotune/tuning_totals.h"
#include "items/tables/autotune_tables.h"
#include "items/tables/tuning_answers.h"

namespace benchlens {

/// As the actions of `benchlens autotune`.
enum class TuningView : std::uint8_t { Ops, Differences, Check, Totals, Failures, Parameters, Shortlist };

struct TuningQuestion {
    TuningView view = TuningView::Ops;
    Runs runs;
    std::vector<Side> sides; ///< to compare
    OpFilter filter;
    LoadTarget target;
    double timeThreshold = 0;
    const TunedOp* studied = nullptr; ///< only to find it again; it may be gone
};

/// All that the Autotune page shows.
struct TuningContent {
    TunedOpsPtr ops; ///< those that the filter admits
    TuningTable tree;
    TuningDiffPtr diff;
    ParameterStudyPtr study;
    std::vector<FailureGroup> failures;
    QString summary;
    QStringList kinds;
    QStringList backends;
};

TuningContent tuningContentOf(const TuningQuestion& question);

} // namespace benchlens
