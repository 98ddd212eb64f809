#pragma once

#include "analysis/statistics/interval.h"
#include "charts/chart_export.h"
#include "charts/plot.h"
#include "items/charts/chart.h"

#include <QWidget>

#include <optional>

class QCustomPlot;
class QHBoxLayout;
class QLabel;
class QMenu;
class QStackedLayout;
class QToolButton;

namespace benchlens {

class ElidedLabel;
class Selection;

/// Any chart in the window, with hover values, zoom, pan, reset, a log scale and export.
class ChartView : public QWidget
{
    Q_OBJECT

public:
    explicit ChartView(bool hasToolbar = true);

    /// A chart with the same `subject` as the last keeps the zoom and the scale that the user chose.
    void setSource(ChartSource source, const QString& subject = {});
    const Chart& chart() const { return m_chart; }
    /// Puts a page's own control at the start of the toolbar.
    void addControl(QWidget* control);
    /// The user's titles, names and colours are kept there.
    void useStylesOf(Selection& selection);
    /// Without the user's styles.
    ChartSource source() const { return withScale(m_source, m_isLog); }
    void exportChart();

    /// Along the bottom.
    Interval keyRange() const;
    void zoomTo(const Interval& keys);
    void resetZoom();
    /// In this widget's coordinates.
    QPoint positionOf(const ChartPoint& point) const;

signals:
    void chartChanged();
    void keyRangeChanged();
    /// These two give the tags of a series and its point.
    void pointClicked(int series, int point);
    void pointMenuRequested(int series, int point, const QPoint& globalPosition);
    /// Of a heat map: where the cell's value is.
    void cellClicked(qint64 row, qint64 column);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    struct Hit {
        const ChartSeries* series = nullptr;
        size_t point = 0;
    };

    void redraw();
    void noteZoom();
    void reportClick(const QMouseEvent* event);
    ChartStyles styles() const;
    const Pane& paneAt(const QPointF& position) const;
    Hit hitAt(const QPointF& position, bool onlyClickable) const;
    const HeatMap::Cell* cellAt(const QPointF& position) const;
    QString hoverTextAt(const QPointF& position) const;

    ChartSource m_source;
    QString m_subject;
    Selection* m_selection = nullptr;
    Chart m_chart;
    std::vector<Pane> m_panes;
    std::optional<bool> m_isLog;
    bool m_isZoomed = false;
    QPointF m_pressedAt;

    QCustomPlot* m_plot;
    QLabel* m_emptyText;
    QStackedLayout* m_stack;
    QHBoxLayout* m_toolbar;
    ElidedLabel* m_caption;
    QToolButton* m_log;
    QToolButton* m_reset;
    QToolButton* m_export;
    QMenu* m_menu = nullptr;
};

} // namespace benchlens
