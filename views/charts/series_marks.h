#pragma once

#include "charts/plot.h"

class QCPAbstractPlottable;

namespace benchlens {

/// Gives what stands for the series in a legend; null if nothing does.
QCPAbstractPlottable* drawSeries(const Pane& pane, const ChartSeries& series, const Theme& theme);

} // namespace benchlens
