#pragma once

#include "analysis/statistics/interval.h"
#include "charts/plot.h"

class QCPAbstractItem;
class QCPAxisRect;

namespace benchlens {

struct PaneFrame {
    Interval keys;
    Interval values;
    bool hasBottomTitle = true;
    bool hasLeftTitle = true;
};

/// A new item belongs to the first pane; this moves it to that of `area`.
void moveToPane(QCPAbstractItem& item, QCPAxisRect& area);

/// The axes, and what lies behind the data. The style's size is the pane's.
Pane setUpPane(QCPAxisRect& area, const Chart& chart, const PaneFrame& frame, const PlotStyle& style);

} // namespace benchlens
