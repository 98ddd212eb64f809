#pragma once

#include "analysis/history/findings.h"

namespace benchlens {

/// Gives each remark to the finding that it was made about, also where a step has moved since.
/// Returns the keys of those that fit none.
std::vector<FindingKey> attachRemarks(std::span<Finding> findings, const History& history, const StepRemarks& remarks);

/// The findings that were, or could have been, reported at that commit.
std::vector<Finding*> findingsAt(const std::vector<Finding*>& findings, int commit);

} // namespace benchlens
