#pragma once

#include "analysis/gate/gate.h"
#include "items/charts/chart.h"

namespace benchlens {

/// The row's last commits, then the change's runs in the band between their limits.
Chart gateChart(const Gate& gate, const GateRow& row);

} // namespace benchlens
