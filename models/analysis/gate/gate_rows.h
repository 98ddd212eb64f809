#pragma once

#include "analysis/gate/gate.h"

namespace benchlens {

/// A row for each chosen metric that the change has or has lost, with its observations and their bands. Only the rows
/// that need no band have their verdicts: failed, removed, added and unjudged.
std::vector<GateRow> gatherRows(const GateCase& given);

} // namespace benchlens
