#include "charts/heat_map.h"

#include <qcustomplot.h>

namespace benchlens {
namespace {

/// Zero takes the colour of the ground, so that what is not zero stands out.
QCPColorGradient gradientFor(const QCPRange& range, const Theme& theme)
{
    const QColor ground = theme.isDark ? 0x2a2e35 : 0xf5f5f2;
    const QColor warm = 0xe69f00;
    const QColor warmest = theme.isDark ? 0xffe9b0 : 0x7f2704;
    const QColor cool = 0x4a9fd8;
    const QColor coolest = theme.isDark ? 0xcfe9ff : 0x08306b;
    QCPColorGradient gradient;
    gradient.setLevelCount(256); // an even count, so that the middle falls inside a level
    if (range.lower >= 0)
        gradient.setColorStops({{0, ground}, {0.5, warm}, {1, warmest}});
    else if (range.upper <= 0)
        gradient.setColorStops({{0, coolest}, {0.5, cool}, {1, ground}});
    else
        gradient.setColorStops({{0, coolest}, {0.25, cool}, {0.5, ground}, {0.75, warm}, {1, warmest}});
    gradient.setNanHandling(QCPColorGradient::nhNanColor);
    gradient.setNanColor(0xe000e0);
    return gradient;
}

} // namespace

void drawHeatMap(QCustomPlot& plot, const HeatMap& map, const Theme& theme)
{
    constexpr double largest = 1e240; // QCustomPlot refuses wider ranges
    // A single row or column has no extent in QCustomPlot, so it is drawn as two halves.
    const int rows = std::max(2, map.rows);
    const int columns = std::max(2, map.columns);
    const auto centres = [](int drawn, double length) {
        return QCPRange(length / drawn / 2 - 0.5, length - length / drawn / 2 - 0.5);
    };
    auto* cells = new QCPColorMap(plot.xAxis, plot.yAxis);
    cells->data()->setSize(columns, rows);
    cells->data()->setRange(centres(columns, map.width()), centres(rows, map.height()));
    cells->setInterpolate(false);
    double low = map.includesZero ? 0 : largest;
    double high = map.includesZero ? 0 : -largest;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            const double value = map.cells[(row % map.rows) * map.columns + column % map.columns].value;
            const double shown = std::isfinite(value) ? std::clamp(value, -largest, largest) : notANumber;
            cells->data()->setCell(column, row, shown);
            low = std::fmin(low, shown);
            high = std::fmax(high, shown);
        }
    }
    QCPRange range = low < 0 && high > 0 ? QCPRange(std::min(low, -high), std::max(-low, high)) : QCPRange(low, high);
    if (low >= high || !QCPRange::validRange(range))
        range = low == high && std::abs(low) > 1e-240 ? QCPRange(0, low) : QCPRange(0, 1);

    auto* scale = new QCPColorScale(&plot);
    plot.plotLayout()->addElement(0, 1, scale);
    scale->setLayer("legend"); // above what an SVG clips
    scale->setBarWidth(12);
    scale->setRangeDrag(false);
    scale->setRangeZoom(false);
    auto* margins = plot.axisRect()->marginGroup(QCP::msTop);
    if (!margins)
        plot.axisRect()->setMarginGroup(QCP::msTop | QCP::msBottom, margins = new QCPMarginGroup(&plot));
    scale->setMarginGroup(QCP::msTop | QCP::msBottom, margins);
    cells->setColorScale(scale);
    cells->setGradient(gradientFor(range, theme));
    cells->setDataRange(range);

    QCPAxis* axis = scale->axis();
    for (QCPAxis* edge : axis->axisRect()->axes()) {
        edge->setBasePen(QPen(theme.grid()));
        edge->setTickPen(Qt::NoPen);
        edge->setSubTicks(false);
    }
    axis->setNumberFormat("g");
    axis->setLabel(map.title);
    axis->setLabelFont(plot.font());
    axis->setTickLabelFont(plot.font());
    axis->setLabelColor(theme.colourOf(Tone::Muted));
    axis->setTickLabelColor(theme.colourOf(Tone::Plain));
}

} // namespace benchlens
