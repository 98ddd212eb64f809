#pragma once

#include "analysis/tensors/named_tensors.h"
#include "items/table.h"

namespace benchlens {

Table tensorListTable(const Runs& runs);

/// Has the rows in the order given.
Table namedDiffTable(std::vector<NamedTensorDiff> all);

} // namespace benchlens
