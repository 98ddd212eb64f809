#pragma once

#include "theme.h"

#include <QSize>

class QCPAxis;
class QCustomPlot;

namespace benchlens {

struct PlotStyle {
    Theme theme;
    QSize size;
    bool hasHeading = false; ///< the title and subtitle, which the window shows outside the plot
    bool isForFile = false;
};

/// A chart, or one of its panels, and the axes that it is drawn on.
struct Pane {
    const Chart* chart = nullptr;
    QCPAxis* keys = nullptr;
    QCPAxis* values = nullptr;
};

/// Replaces whatever the plot showed. The first pane has the plot's own axes, and those that share them follow it.
std::vector<Pane> drawChart(QCustomPlot& plot, const Chart& chart, const PlotStyle& style);

/// How many panels stand side by side.
int panelColumnsFor(int panelCount, QSize size);

} // namespace benchlens
