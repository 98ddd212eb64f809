#pragma once

#include "formats/xla/autotune_merge.h"
#include "formats/xla/load_check.h"

/// For the files that a program loads again: XLA's and TunableOp's.
namespace benchlens {

struct LoadOutcome {
    std::vector<LoadFault> faults;
    /// Entries that the program would use, and others. Nothing where the target says too little.
    std::optional<int> hits;
    std::optional<int> misses;
    std::optional<int> coveredOps; ///< of those in the target's own file
    QString summary;               ///< also says what could not be checked
};

/// Fills in the device and the entry version that `target.like` has, where they are not set.
std::optional<Problem> completeTarget(LoadTarget& target);

/// `known` are faults of other files, which count too.
OrProblem<LoadOutcome> checkLoading(const Runs& runs, const LoadTarget& target, std::vector<LoadFault> known = {});

bool areTunableOpFiles(const Runs& runs);

OrProblem<Merged> mergeTunings(const Runs& runs, const std::function<ContentSource(const Run&)>& contentsOf,
                               const MergeOptions& options);

} // namespace benchlens
