#pragma once

#include "items/charts/chart.h"

#include <QWidget>

#include <optional>

class QCustomPlot;
class QHBoxLayout;
class QLabel;
class QStackedLayout;
class QToolButton;

namespace benchlens {

class ElidedLabel;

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
    void exportChart();

protected:
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void redraw();
    void resetZoom();
    QString textAt(const QPointF& position) const;

    ChartSource m_source;
    QString m_subject;
    Chart m_chart;
    std::optional<bool> m_isLog;
    bool m_isZoomed = false;

    QCustomPlot* m_plot;
    QLabel* m_emptyText;
    QStackedLayout* m_stack;
    QHBoxLayout* m_toolbar;
    ElidedLabel* m_caption;
    QToolButton* m_log;
    QToolButton* m_reset;
    QToolButton* m_export;
};

} // namespace benchlens
