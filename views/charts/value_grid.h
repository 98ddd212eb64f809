#pragma once

#include "charts/plot.h"

namespace benchlens {

void drawValueGrid(const Pane& pane, const ValueGrid& grid, const Theme& theme);

} // namespace benchlens
