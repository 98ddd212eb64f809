#include "charts/value_grid.h"

#include <qcustomplot.h>

namespace benchlens {
namespace {

/// One item for all cells, since each new item costs as much as all that are there already.
class GridCells : public QCPAbstractItem
{
public:
    GridCells(const Pane& pane, ValueGrid grid, const Theme& theme)
        : QCPAbstractItem(pane.keys->parentPlot())
        , m_across(pane.keys)
        , m_down(pane.values)
        , m_grid(std::move(grid))
    {
        setClipAxisRect(pane.keys->axisRect());
        m_colours.setColorStops(theme.isDark ? QMap<double, QColor>{{0, 0x2a3442}, {0.6, 0x2f7fc0}, {1, 0xcfe9ff}}
                                             : QMap<double, QColor>{{0, 0xeef5fb}, {0.5, 0x7db8e0}, {1, 0x08407b}});
        if (m_grid.isRelative)
            m_colours.setColorStops({{0, 0xb35806}, {0.5, theme.isDark ? 0x2a2e35 : 0xf5f5f2}, {1, 0x2166ac}});
    }

    double selectTest(const QPointF& /*place*/, bool /*onlySelectable*/, QVariant* /*details*/) const override
    {
        return -1;
    }

protected:
    void draw(QCPPainter* painter) override
    {
        for (int cell = 0; cell < std::ssize(m_grid.values); ++cell) {
            const int column = cell % m_grid.columns;
            const int row = cell / m_grid.columns;
            const QRectF area = QRectF(QPointF(m_across->coordToPixel(column - 0.5), m_down->coordToPixel(row - 0.5)),
                                       QPointF(m_across->coordToPixel(column + 0.5), m_down->coordToPixel(row + 0.5)))
                                    .adjusted(0.5, 0.5, -0.5, -0.5);
            const bool hasValue = !std::isnan(m_grid.values[cell]);
            const QColor fill = hasValue ? colourOf(m_grid.values[cell]) : QColor(128, 128, 128, 20);
            painter->fillRect(area, fill);
            painter->setPen(!hasValue                 ? QColor(Qt::gray)
                            : qGray(fill.rgb()) > 135 ? QColor(Qt::black)
                                                      : QColor(Qt::white));
            drawLabel(*painter, area, m_grid.labels[cell]);
        }
    }

private:
    QColor colourOf(double value)
    {
        const bool isLog = m_grid.lowest > 0;
        if (m_grid.isRelative && isLog)
            return m_colours.color(
                std::log(value), QCPRange(-1, 1) * std::max({0.1, -std::log(m_grid.lowest), std::log(m_grid.highest)}));
        const auto along = [&](double each) { return isLog ? std::log(each) : each; };
        const double span = along(m_grid.highest) - along(m_grid.lowest);
        return m_colours.color(span > 0 ? (along(value) - along(m_grid.lowest)) / span : 0.3, {0, 1});
    }

    /// Smaller where the cell is tight, and not at all where it could not be read.
    void drawLabel(QCPPainter& painter, const QRectF& area, const QString& label) const
    {
        QFont font = parentPlot()->font();
        const QSizeF size = QFontMetricsF(font).size(0, label);
        const double scale = std::min({1.0, (area.width() - 3) / size.width(), area.height() / size.height()});
        if (label.isEmpty() || scale < 0.55)
            return;
        font.setPointSizeF(font.pointSizeF() * scale);
        painter.setFont(font);
        painter.drawText(area, Qt::AlignCenter | Qt::TextDontClip, label);
    }

    QCPAxis* m_across;
    QCPAxis* m_down;
    ValueGrid m_grid;
    QCPColorGradient m_colours;
};

} // namespace

void drawValueGrid(const Pane& pane, const ValueGrid& grid, const Theme& theme)
{
    new GridCells(pane, grid, theme); // the plot owns it
}

} // namespace benchlens
