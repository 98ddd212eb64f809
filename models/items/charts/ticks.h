#pragma once

#include "items/charts/chart.h"

namespace benchlens {

struct Tick {
    double place = 0;
    QString label;
};

/// About `count` round places between `low` and `high`, labelled in the axis' unit.
std::vector<Tick> ticksFor(const ChartAxis& axis, double low, double high, int count);

} // namespace benchlens
