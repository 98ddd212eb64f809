#include "charts/overview_strip.h"

#include "base/text.h"
#include "charts/chart_view.h"
#include "items/charts/extent.h"
#include "theme.h"

#include <QMouseEvent>
#include <QPainter>

#include <cmath>

namespace benchlens {
namespace {

constexpr double shortestDrag = 4;

} // namespace

OverviewStrip::OverviewStrip(ChartView& view)
    : m_view(view)
{
    setFixedHeight(26);
    setCursor(Qt::SplitHCursor);
    setAccessibleName(Tr::tr("Overview"));
    setToolTip(Tr::tr("Drag to zoom in on a stretch; click to see all"));
    connect(&view, &ChartView::chartChanged, this, &OverviewStrip::takeChart);
    connect(&view, &ChartView::keyRangeChanged, this, qOverload<>(&QWidget::update));
}

void OverviewStrip::takeChart()
{
    const Chart& chart = m_view.chart();
    m_keys = keyExtent(chart);
    const Interval values = valueExtent(chart);
    const auto along = [&](double value) { return chart.valueAxis.isLog ? std::log(value) : value; };
    m_lines.clear();
    for (const ChartSeries& series : chart.series) {
        if (series.kind != ChartSeries::Kind::Line || series.ink.isFaint || m_lines.size() >= 8)
            continue;
        QPolygonF line;
        for (size_t i = 0; i < series.points.size(); i += 1 + series.points.size() / 1000) {
            const ChartPoint& point = series.points[i];
            if (!std::isnan(point.value))
                line.append({(point.key - m_keys.low) / (m_keys.high - m_keys.low),
                             (along(values.high) - along(point.value)) / (along(values.high) - along(values.low))});
        }
        m_lines.emplace_back(series.ink.colour, line);
    }
    update();
}

double OverviewStrip::keyAt(double x) const
{
    return m_keys.low + std::clamp(x / width(), 0.0, 1.0) * (m_keys.high - m_keys.low);
}

void OverviewStrip::paintEvent(QPaintEvent* /*event*/)
{
    const Theme theme = Theme::of(palette());
    QPainter painter(this);
    painter.fillRect(rect(), theme.grid());
    if (m_lines.empty())
        return;
    const Interval shown = m_view.keyRange();
    const auto xOf = [this](double key) {
        return std::clamp((key - m_keys.low) / (m_keys.high - m_keys.low), 0.0, 1.0) * width();
    };
    painter.fillRect(QRectF(QPointF(xOf(shown.low), 1), QPointF(xOf(shown.high), height() - 1)), theme.ground());
    painter.setPen(palette().mid().color());
    painter.drawRect(rect().adjusted(0, 0, -1, -1));
    painter.setRenderHint(QPainter::Antialiasing);
    for (const auto& [colour, line] : m_lines) {
        painter.setPen(theme.colourOf(Ink{.colour = colour}));
        painter.drawPolyline(QTransform::fromScale(width(), height()).map(line));
    }
}

void OverviewStrip::mousePressEvent(QMouseEvent* event)
{
    m_pressedAt = event->position().x();
}

void OverviewStrip::mouseMoveEvent(QMouseEvent* event)
{
    const double x = event->position().x();
    if (std::abs(x - m_pressedAt) >= shortestDrag)
        m_view.zoomTo({keyAt(std::min(x, m_pressedAt)), keyAt(std::max(x, m_pressedAt))});
}

void OverviewStrip::mouseReleaseEvent(QMouseEvent* event)
{
    if (std::abs(event->position().x() - m_pressedAt) < shortestDrag)
        m_view.resetZoom();
}

} // namespace benchlens
