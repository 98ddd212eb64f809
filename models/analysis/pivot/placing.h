#pragma once

#include "analysis/pivot/observations.h"

namespace benchlens {

/// Observations that are alike in some dimensions. The groups are in the order of those dimensions' values.
struct Grouping {
    std::vector<const Coordinate*> by;
    std::vector<int> groupOf; ///< by observation
    int count = 1;
};

/// Which dimension goes where.
struct Placing {
    const Coordinate* x = nullptr;
    Grouping series;
    Grouping panels;
    Grouping rows; ///< by panel, and then by x
};

/// Follows the user's choices, and places whatever else varies. Drops the observations that have no value for x.
Placing placeDimensions(Observations& observations, const PivotQuery& query, Pivot& described);

} // namespace benchlens
