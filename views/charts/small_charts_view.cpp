#include "charts/small_charts_view.h"

#include "base/text.h"
#include "theme.h"
#include "widgets/cell_delegate.h"
#include "widgets/controls.h"

#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

#include <algorithm>

namespace benchlens {
namespace {

void paintLines(QPainter& painter, const QRectF& area, const SmallChart& chart, const Theme& theme)
{
    const auto xOf = [&](double key) {
        return area.left() + area.width() * (key - chart.keys.low) / (chart.keys.high - chart.keys.low);
    };
    const auto yOf = [&](double value) {
        return area.bottom() - 3 -
               (area.height() - 6) * (value - chart.values.low) / (chart.values.high - chart.values.low);
    };
    const auto draw = [&](const std::vector<ChartPoint>& points, const QColor& colour, double width) {
        painter.setPen(QPen(colour, width));
        for (size_t i = 1; i < points.size(); ++i)
            painter.drawLine(QPointF(xOf(points[i - 1].key), yOf(points[i - 1].value)),
                             QPointF(xOf(points[i].key), yOf(points[i].value)));
    };
    painter.setClipRect(area, Qt::IntersectClip);
    const double left = xOf(chart.suspects.low);
    painter.fillRect(QRectF(left, area.top(), std::max(2.0, xOf(chart.suspects.high) - left), area.height()),
                     translucent(theme.colourOf(Tone::Caution), 0.3F));
    painter.setRenderHint(QPainter::Antialiasing);
    for (const std::vector<ChartPoint>& other : chart.others)
        draw(other, translucent(theme.colourOf(Tone::Muted), 0.35F), 1);
    draw(chart.line, theme.colourOf(Ink()), 1.5);
}

class TileDelegate : public QStyledItemDelegate
{
public:
    explicit TileDelegate(SmallChartsView& view)
        : QStyledItemDelegate(&view)
        , m_view(view)
    {
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const SmallChart& chart = m_view.charts()[index.row()];
        const Theme theme = Theme::of(option.palette);
        const QFontMetrics& font = option.fontMetrics;
        const QRect frame = option.rect.adjusted(2, 2, -3, -3);
        const QRect inner = frame.adjusted(6, 3, -6, -3);
        const bool isPointedAt = option.state.testAnyFlags(QStyle::State_MouseOver | QStyle::State_HasFocus);
        painter->save();
        painter->setPen(isPointedAt ? theme.colourOf(Ink()) : theme.grid());
        painter->drawRect(frame);
        painter->setPen(theme.colourOf(chart.tone));
        painter->drawText(inner, Qt::AlignTop | Qt::AlignRight, chart.change);
        painter->setPen(theme.colourOf(Tone::Plain));
        painter->drawText(inner, Qt::AlignTop,
                          titleOf(index.row(), font, inner.width() - font.horizontalAdvance(chart.change) - 8));
        painter->setPen(theme.colourOf(Tone::Muted));
        painter->drawText(inner, Qt::AlignBottom,
                          font.elidedText(printable(chart.caption), Qt::ElideRight, inner.width()));
        paintLines(*painter, inner.adjusted(0, font.height() + 2, 0, -font.height() - 2), chart, theme);
        painter->restore();
    }

    QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const override
    {
        return m_view.gridSize();
    }

private:
    QString titleOf(int place, const QFontMetrics& font, int width) const
    {
        constexpr int reach = 20;
        QStringList neighbours;
        for (int row = std::max(0, place - reach); row < std::min(m_view.count(), place + reach); ++row)
            neighbours.append(m_view.item(row)->text());
        return shortenedAmong(neighbours, m_view.item(place)->text(), font, width);
    }

    const SmallChartsView& m_view;
};

} // namespace

SmallChartsView::SmallChartsView()
{
    setAccessibleName(Tr::tr("The event's benchmarks"));
    setItemDelegate(new TileDelegate(*this));
    setFlow(LeftToRight);
    setWrapping(true);
    setResizeMode(Adjust);
    setUniformItemSizes(true);
    setSelectionMode(NoSelection);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMouseTracking(true);
    for (const auto signal : {&QListWidget::clicked, &QListWidget::activated})
        connect(this, signal, this,
                [this](const QModelIndex& index) { emit findingChosen(m_charts[index.row()].finding); });
}

void SmallChartsView::setCharts(std::vector<SmallChart> charts)
{
    clear();
    m_charts = std::move(charts);
    for (const SmallChart& chart : m_charts)
        (new QListWidgetItem(printable(chart.title), this))
            ->setToolTip(plainToolTip(chart.title + u'\n' + joinedCaption({chart.change, chart.caption})));
    fitGrid();
}

void SmallChartsView::resizeEvent(QResizeEvent* event)
{
    fitGrid();
    QListWidget::resizeEvent(event);
}

void SmallChartsView::fitGrid()
{
    // With room for the scroll bar whether it shows or not, or its coming and going would change the grid again.
    const QSize room = maximumViewportSize() - QSize(verticalScrollBar()->sizeHint().width() + 2, 2);
    const int line = fontMetrics().height();
    const int columns = std::clamp(room.width() / (15 * line), 1, std::max(1, count()));
    const int rows = std::max(1, (count() + columns - 1) / columns);
    setGridSize({room.width() / columns, std::clamp(room.height() / rows, 6 * line, 14 * line)});
}

} // namespace benchlens
