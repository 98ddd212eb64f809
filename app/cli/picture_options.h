#pragma once

#include "charts/chart_export.h"
#include "cli/invocation.h"

namespace benchlens {

/// A picture's size, titles, names and colours.
Options pictureOptions();

PictureSettings pictureSettingsOf(const Invocation& call);

/// The saved styles, changed by the options. Refuses a series that the chart lacks.
ChartStyles chartStylesOf(const Invocation& call, const Chart& chart, ChartStyles saved);

} // namespace benchlens
