#pragma once

#include "items/pivot/pivot_chart.h"

namespace benchlens {

using PivotRows = std::vector<const PivotRow*>;

/// The part of a pivot that a chart has room for, and where each thing goes. It points into the pivot.
struct PivotLayout {
    static constexpr size_t mostCategories = 48;
    static constexpr size_t mostPoints = 4000; ///< a longer line is thinned

    PivotLook::Kind kind = PivotLook::Kind::Lines; ///< never Automatic
    bool isHorizontal = false; ///< for long labels: bars or boxes run to the right, all in one panel
    std::vector<PivotRows> panels;
    std::vector<int> columns;
    std::vector<int> xs;       ///< the values of x that are shown; none if horizontal
    std::vector<int> placeOfX; ///< by value of x: its place in `xs`, or -1
    QStringList omissions;     ///< for the subtitle
};

/// `rows` must not be empty. `room` is the most panels, or the most rows of a horizontal chart.
PivotLayout pivotLayoutOf(const Pivot& pivot, PivotLook::Kind kind, const std::vector<int>& rows, int room);

} // namespace benchlens
