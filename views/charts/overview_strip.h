#pragma once

#include "analysis/statistics/interval.h"

#include <QPolygonF>
#include <QWidget>

namespace benchlens {

class ChartView;

/// A chart's first lines in miniature. Dragging across it zooms the chart, and a click shows all again.
class OverviewStrip : public QWidget
{
    Q_OBJECT

public:
    explicit OverviewStrip(ChartView& view);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    void takeChart();
    double keyAt(double x) const;

    ChartView& m_view;
    Interval m_keys;
    std::vector<std::pair<int, QPolygonF>> m_lines; ///< a colour, and points from 0 to 1 both ways
    double m_pressedAt = 0;
};

} // namespace benchlens
