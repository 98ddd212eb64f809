#pragma once

#include "analysis/history/findings.h"

namespace benchlens {

/// What the user has said about the history: how to order and split it, and what to make of runs and steps.
struct HistoryChoices {
    QString repository;
    QString splitBy;
    QSet<QString> excludedRuns; ///< by id
    StepRemarks remarks;
};

/// It may wait for git: keep it off the GUI thread. A repository that cannot be read becomes a warning.
HistoryPtr historyWith(const Runs& runs, const HistoryChoices& choices, HistoryOptions options);

} // namespace benchlens
