#pragma once

#include "analysis/history/history.h"
#include "cli/comparison_inputs.h"

namespace benchlens {

/// `--repo`, `--split-by` and `--exclude`.
Options historyOptions();

/// Throws for a key that no run has.
HistoryChoices historyChoicesOf(const Invocation& call, const Inputs& inputs);

struct HistoryInputs {
    Inputs inputs;
    HistoryPtr history;
};

/// Prints the timeline's warnings too.
HistoryInputs readHistory(const Invocation& call, const QStringList& paths, int recentCommits = 1,
                          bool isCheck = false);

} // namespace benchlens
