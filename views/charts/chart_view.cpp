#include "charts/chart_view.h"

#include "base/text.h"
#include "charts/export_dialog.h"
#include "icons.h"
#include "widgets/controls.h"
#include "widgets/saving.h"
#include "workspace/selection.h"

#include <QKeyEvent>
#include <qcustomplot.h>

namespace benchlens {

ChartView::ChartView(bool hasToolbar)
    : m_plot(new QCustomPlot)
    , m_emptyText(placeholderLabel())
    , m_stack(new QStackedLayout)
    , m_toolbar(new QHBoxLayout)
    , m_caption(new ElidedLabel)
    , m_log(toolButton(Tr::tr("Log"),
                       Tr::tr("Use a logarithmic scale. It has no zero, so bars that start there become dots.")))
    , m_reset(toolButton(Tr::tr("Reset"), Tr::tr("Show the whole chart again (or double-click it)")))
    , m_export(
          toolButton(Tr::tr("Export…"),
                     Tr::tr("Set titles, names and colours, and save or copy the chart or its data (Ctrl+Shift+E)")))
{
    m_log->setCheckable(true);
    m_export->setIcon(themedIcon("export"));
    m_export->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_plot->setAccessibleName(Tr::tr("Chart"));
    m_plot->setMinimumSize(40, 40); // it cannot paint into nothing
    m_plot->setInteractions(QCP::iRangeDrag | QCP::iRangeZoom);
    m_plot->setFocusPolicy(hasToolbar ? Qt::StrongFocus : Qt::NoFocus);
    m_stack->addWidget(m_plot);
    m_stack->addWidget(m_emptyText);

    auto* toolbar = new QWidget;
    toolbar->setLayout(m_toolbar);
    m_toolbar->setContentsMargins(4, 2, 4, 2);
    m_toolbar->setSpacing(4);
    m_toolbar->addWidget(m_caption, 1);
    for (QToolButton* button : {m_log, m_reset, m_export})
        m_toolbar->addWidget(button);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(toolbar);
    layout->addLayout(m_stack, 1);
    toolbar->setVisible(hasToolbar);

    connect(m_plot, &QCustomPlot::mouseWheel, this, &ChartView::noteZoom);
    connect(m_plot, &QCustomPlot::mousePress, this,
            [this](const QMouseEvent* event) { m_pressedAt = event->position(); });
    connect(m_plot, &QCustomPlot::mouseRelease, this, &ChartView::reportClick);
    connect(m_plot, &QCustomPlot::mouseMove, this, [this](const QMouseEvent* event) {
        if (event->buttons() & Qt::LeftButton)
            return noteZoom();
        QToolTip::showText(event->globalPosition().toPoint(), plainToolTip(hoverTextAt(event->position())), m_plot);
    });
    connect(m_plot->xAxis, qOverload<const QCPRange&>(&QCPAxis::rangeChanged), this, &ChartView::keyRangeChanged);
    connect(m_plot, &QCustomPlot::mouseDoubleClick, this, &ChartView::resetZoom);
    connect(m_reset, &QToolButton::clicked, this, &ChartView::resetZoom);
    connect(m_export, &QToolButton::clicked, this, &ChartView::exportChart);
    connect(m_log, &QToolButton::clicked, this, [this](bool isLog) {
        m_isLog = isLog;
        resetZoom();
    });
    m_menu = new QMenu(this);
    m_menu->addAction(Tr::tr("&Copy as picture"), this, [this] {
        QGuiApplication::clipboard()->setImage(
            chartImage(withStyles(source(), styles()), {.isDark = Theme::of(palette()).isDark}));
        announce(this, Tr::tr("Copied the chart"));
    });
    m_menu->addAction(themedIcon("export"), Tr::tr("Style and &export…"), this, &ChartView::exportChart);
    m_menu->addAction(Tr::tr("&Reset the zoom"), this, &ChartView::resetZoom);
    redraw();
}

void ChartView::setSource(ChartSource source, const QString& subject)
{
    m_source = std::move(source);
    if (std::exchange(m_subject, subject) != subject || subject.isEmpty()) {
        m_isLog.reset();
        m_isZoomed = false;
    }
    redraw();
}

void ChartView::addControl(QWidget* control)
{
    m_toolbar->insertWidget(m_toolbar->indexOf(m_caption), control);
}

void ChartView::exportChart()
{
    if (m_chart.isEmpty())
        return;
    ExportDialog dialog(source(), styles(), this);
    if (dialog.exec() == QDialog::Accepted && m_selection)
        m_selection->setChartStyles(dialog.styles());
}

void ChartView::useStylesOf(Selection& selection)
{
    m_selection = &selection;
    connect(&selection, &Selection::chartStylesChanged, this, &ChartView::redraw);
}

ChartStyles ChartView::styles() const
{
    return m_selection ? m_selection->choices().charts : ChartStyles();
}

void ChartView::resizeEvent(QResizeEvent* /*event*/)
{
    redraw();
}

void ChartView::keyPressEvent(QKeyEvent* event)
{
    // In pixels, so that a log scale moves evenly too.
    const auto showShare = [this](double from, double to) {
        const QRect area = m_plot->axisRect()->rect();
        zoomTo({m_plot->xAxis->pixelToCoord(area.left() + from * area.width()),
                m_plot->xAxis->pixelToCoord(area.left() + to * area.width())});
    };
    switch (event->key()) {
    case Qt::Key_Plus:
    case Qt::Key_Equal:
        return showShare(0.1, 0.9);
    case Qt::Key_Minus:
        return showShare(-0.125, 1.125);
    case Qt::Key_Left:
        return showShare(-0.1, 0.9);
    case Qt::Key_Right:
        return showShare(0.1, 1.1);
    case Qt::Key_Home:
        return resetZoom();
    default:
        QWidget::keyPressEvent(event);
    }
}

void ChartView::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        redraw();
}

void ChartView::redraw()
{
    const int line = fontMetrics().height();
    m_chart = chartWithin(withStyles(source(), styles()), 100, (height() - 7 * line) / (line + 1));
    m_stack->setCurrentWidget(m_chart.isEmpty() ? static_cast<QWidget*>(m_emptyText) : m_plot);
    m_emptyText->setText(m_chart.emptyText);
    m_caption->setFullText(joinedCaption({m_chart.title, m_chart.subtitle}));
    m_log->setChecked(m_chart.valueAxis.isLog);
    m_log->setEnabled(!m_chart.isEmpty() && m_chart.isAllPositive());
    m_reset->setEnabled(m_isZoomed);
    m_export->setEnabled(!m_chart.isEmpty());

    const QCPRange zoom = m_plot->xAxis->range();
    const QCPRange upwardZoom = m_plot->yAxis->range();
    m_panes = drawChart(*m_plot, m_chart, {Theme::of(palette()), size()});
    const Qt::Orientations movable = m_chart.rows.empty() ? Qt::Horizontal | Qt::Vertical : Qt::Horizontal;
    for (const Pane& pane : m_panes) {
        pane.keys->axisRect()->setRangeDrag(movable);
        pane.keys->axisRect()->setRangeZoom(movable);
    }
    if (m_isZoomed)
        m_plot->xAxis->setRange(zoom);
    if (m_isZoomed && m_chart.rows.empty())
        m_plot->yAxis->setRange(upwardZoom);
    m_plot->replot(QCustomPlot::rpQueuedReplot);
    emit chartChanged();
}

Interval ChartView::keyRange() const
{
    return {m_plot->xAxis->range().lower, m_plot->xAxis->range().upper};
}

void ChartView::zoomTo(const Interval& keys)
{
    noteZoom();
    m_plot->xAxis->setRange(keys.low, keys.high);
    m_plot->replot(QCustomPlot::rpQueuedReplot);
}

void ChartView::noteZoom()
{
    m_isZoomed = true;
    m_reset->setEnabled(true);
}

QPoint ChartView::positionOf(const ChartPoint& point) const
{
    const QPointF place(m_panes.front().keys->coordToPixel(point.key),
                        m_panes.front().values->coordToPixel(point.value));
    return m_plot->mapTo(this, (m_chart.rows.empty() ? place : place.transposed()).toPoint());
}

void ChartView::reportClick(const QMouseEvent* event)
{
    if ((event->position() - m_pressedAt).manhattanLength() > 3)
        return;
    if (const HeatMap::Cell* cell = cellAt(event->position()))
        emit cellClicked(cell->row, cell->column);
    const Hit hit = hitAt(event->position(), true);
    if (!hit.series) {
        if (event->button() == Qt::RightButton)
            m_menu->popup(event->globalPosition().toPoint());
        return;
    }
    // Later, since an answer may redraw the plot, which is still handling this event.
    QMetaObject::invokeMethod(
        this,
        [this, series = hit.series->tag, point = hit.series->points[hit.point].tag, button = event->button(),
         place = event->globalPosition().toPoint()] {
            if (button == Qt::RightButton)
                emit pointMenuRequested(series, point, place);
            else
                emit pointClicked(series, point);
        },
        Qt::QueuedConnection);
}

void ChartView::resetZoom()
{
    m_isZoomed = false;
    redraw();
}

const HeatMap::Cell* ChartView::cellAt(const QPointF& position) const
{
    if (!m_chart.map)
        return nullptr;
    return m_chart.map->cellAt(m_plot->xAxis->pixelToCoord(position.x()), m_plot->yAxis->pixelToCoord(position.y()));
}

QString ChartView::hoverTextAt(const QPointF& position) const
{
    if (const HeatMap::Cell* cell = cellAt(position))
        return Tr::tr("row %1, column %2\n%3")
            .arg(asText(cell->row), asText(cell->column), QString::number(cell->value));
    const Pane& pane = paneAt(position);
    if (const std::optional<ValueGrid>& grid = pane.chart->grid) {
        const double column = std::round(pane.keys->pixelToCoord(position.x()));
        const double row = std::round(pane.values->pixelToCoord(position.y()));
        const bool isInside = column >= 0 && column < grid->columns && row >= 0 && row < grid->rows;
        return isInside ? grid->texts[static_cast<qsizetype>(row * grid->columns + column)] : QString();
    }
    const Hit hit = hitAt(position, false);
    return hit.series ? hit.series->textOf(hit.point) : QString();
}

const Pane& ChartView::paneAt(const QPointF& position) const
{
    const auto found = std::ranges::find_if(
        m_panes, [&](const Pane& pane) { return pane.keys->axisRect()->outerRect().contains(position.toPoint()); });
    return found == m_panes.end() ? m_panes.front() : *found;
}

ChartView::Hit ChartView::hitAt(const QPointF& position, bool onlyClickable) const
{
    const auto& [chart, keys, values] = paneAt(position);
    const QPointF target = m_chart.rows.empty() ? position : position.transposed();
    constexpr double reach = 14;
    double nearest = reach;
    Hit hit;
    for (const ChartSeries& series : chart->series) {
        if (onlyClickable && series.tag < 0)
            continue;
        // A bar, a box or a mark answers anywhere along its length, unless a point is nearer.
        const bool fillsRow = series.kind == ChartSeries::Kind::Bars || series.kind == ChartSeries::Kind::Boxes ||
                              series.kind == ChartSeries::Kind::Marks;
        for (size_t i = 0; series.hasTexts() && i < series.points.size(); ++i) {
            const double across = std::abs(keys->coordToPixel(series.points[i].key) - target.x());
            if (across > reach)
                continue;
            const double along = std::abs(values->coordToPixel(series.points[i].value) - target.y());
            if (const double distance = std::hypot(across, fillsRow ? 11 : along); distance < nearest) {
                nearest = distance;
                hit = {&series, i};
            }
        }
    }
    return hit;
}

} // namespace benchlens
