#pragma once

#include "theme.h"

class QCustomPlot;

namespace benchlens {

/// Adds the cells, and their colour scale beside the axes.
void drawHeatMap(QCustomPlot& plot, const HeatMap& map, const Theme& theme);

} // namespace benchlens
