#pragma once

#include "analysis/gate/gate.h"
#include "items/table.h"

namespace benchlens {

/// Its rows are the gate's.
Table gateTable(const GatePtr& gate);

} // namespace benchlens
