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

/// Every metric, for judging the sides: the runs to be judged must not count as their own noise.
HistoryPtr historyBehind(const std::vector<Side>& sides, const Runs& past, HistoryChoices choices);

} // namespace benchlens
