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
};

/// Replaces whatever the plot showed.
void drawChart(QCustomPlot& plot, const Chart& chart, const PlotStyle& style);

QCPAxis* keyAxisOf(const QCustomPlot& plot, const Chart& chart);
QCPAxis* valueAxisOf(const QCustomPlot& plot, const Chart& chart);

} // namespace benchlens
