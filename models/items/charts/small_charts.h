#pragma once

#include "analysis/events/event.h"
#include "analysis/statistics/interval.h"
#include "items/charts/chart.h"

namespace benchlens {

/// One benchmark around an event. Keys are places on the timeline, and values are logs of ratios to the level before.
struct SmallChart {
    size_t finding = 0; ///< in the event
    QString title;
    QString change;
    QString caption; ///< the levels, the variant and the machine
    Tone tone = Tone::Plain;
    std::vector<ChartPoint> line;
    std::vector<std::vector<ChartPoint>> others; ///< on other machines and in other variants
    Interval keys;
    Interval values;
    Interval suspects;
};

/// One for each benchmark and metric, from the finding that matters most.
std::vector<SmallChart> smallCharts(const Event& event);

/// The first and last commit of a few dozen of its series' points on either side.
std::pair<int, int> commitsAround(const Finding& finding);

} // namespace benchlens
