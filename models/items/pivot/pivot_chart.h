#pragma once

#include "analysis/pivot/pivot.h"
#include "items/charts/chart.h"

namespace benchlens {

struct PivotLook {
    /// Automatic is lines along numbers or commits, and otherwise bars.
    enum class Kind : std::uint8_t { Automatic, Lines, Bars, Boxes, Grid };

    Kind kind = Kind::Automatic;
    bool showsGrowth = false;
    bool showsIdealScaling = false;

    bool operator==(const PivotLook&) const = default;
};

/// As files and options give them, in the order of the enum.
QStringList pivotChartKeys();

/// Of these rows of the pivot, in rising order; of all without any.
ChartSource pivotChart(const PivotPtr& pivot, const PivotLook& look, std::vector<int> rows = {});

} // namespace benchlens
