#pragma once

#include "cli/comparison_inputs.h"

namespace benchlens {

/// `--repo`, `--branch`, `--split-by`, `--join` and `--exclude`.
Options historyOptions();

/// Without `--join`. Throws for a key that no run has.
HistoryChoices timelineChoicesOf(const Invocation& call, const Inputs& inputs);
HistoryChoices historyChoicesOf(const Invocation& call, const Inputs& inputs);

/// Adds the joins that are proposed, where `--join proposed` asks for that.
void addProposedJoins(const Invocation& call, HistoryQuery& query, const Runs& runs);

struct HistoryInputs {
    Inputs inputs;
    HistoryQuery query;
    HistoryPtr history;
};

/// Prints the timeline's warnings too.
HistoryInputs readHistory(const Invocation& call, const QStringList& paths, int recentCommits = 1,
                          bool isCheck = false);

/// `--variant` and `--machine`.
Options trackOptions();
/// Those, and `--since`.
Options reviewFilterOptions();
/// Throws for a variant, machine or revision that the history lacks.
ReviewFilter reviewFilterOf(const Invocation& call, const HistoryInputs& read);

TriageState stateOf(const Invocation& call);

/// Throws unless there is just one of that name.
const Event& eventCalled(const Review& review, const QString& name);

} // namespace benchlens
