#pragma once

#include "analysis/events/review.h"

#include <QStackedWidget>

class QToolButton;

namespace benchlens {

class ChartView;
class ElidedLabel;
class SmallChartsView;

/// Below the list of a history: small charts of an event, or the full chart of some series.
class HistoryCharts : public QStackedWidget
{
    Q_OBJECT

public:
    HistoryCharts();

    /// While `subject` stays the same, so do the zoom, the picked points and the opened small chart.
    void showFindings(const ReviewPtr& review, std::vector<Finding> findings, const QString& subject);
    void showBenchmarksOf(const ReviewPtr& review, const Event& event);

    /// That of the small chart which the user has opened; null if there is none.
    const Finding* openedFinding() const;
    /// Two, or none.
    std::vector<Side> pickedSides() const;
    QToolButton* datesButton() const { return m_byDate; }
    QToolButton* relativeButton() const { return m_relative; }

signals:
    /// The user has picked a point, or opened or left a small chart.
    void choiceChanged();
    void exclusionRequested(const benchlens::RunPtr& run);

private:
    struct Pick {
        Side side;
        QString commitId;
    };

    void setSubject(const ReviewPtr& review, const QString& subject);
    void open(const QString& findingKey);
    void redraw();
    void pick(int series, int commit);
    void showPointMenu(int series, int commit, const QPoint& place);

    ReviewPtr m_review;
    std::vector<Finding> m_findings;
    QString m_subject;
    QString m_opened; ///< the key of a finding
    bool m_hasGrid = false;
    std::vector<Pick> m_picks;

    ChartView* m_chart;
    QToolButton* m_back;
    QToolButton* m_byDate;
    QToolButton* m_relative;
    ElidedLabel* m_caption;
    SmallChartsView* m_grid;
};

} // namespace benchlens
