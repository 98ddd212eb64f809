#pragma once

#include "cli/inputs.h"

namespace benchlens {

/// `--x` and `--series`, for a chart.
Options pivotAxisOptions();
/// `--panels`, the filters, and how values are shown.
Options pivotOptions();
/// The names of both.
QStringList pivotOptionNames();

/// What a workspace's Explore page shows, changed by the options. `rows` ends with x, after any panels.
ExploreView exploreViewOf(const Invocation& call, const Inputs& inputs, QStringList rows, const QStringList& series);
/// The same, from the options of a chart.
ExploreView exploreViewOfChart(const Invocation& call, const Inputs& inputs, PivotLook::Kind kind);

PivotQuery pivotQueryOf(const Invocation& call, const Inputs& inputs, const ExploreView& view);
std::vector<Side> exploredSidesOf(const Inputs& inputs, const ExploreView& view);

/// Prints its notices, and throws if there is no table.
PivotPtr evaluatePivot(const Invocation& call, const Inputs& inputs, const ExploreView& view);

} // namespace benchlens
