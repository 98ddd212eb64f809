#pragma once

#include "base/latest_job.h"
#include "pages/page.h"

class QComboBox;
class QToolButton;

namespace benchlens {

class ChartView;
class ElidedLabel;
class MetricControls;
class NoticeBar;

/// Every benchmark across commits, with the steps found.
class HistoryPage : public Page
{
    Q_OBJECT

public:
    HistoryPage(const Workspace& workspace, Selection& selection);

    CommandLine command(const Workspace& workspace) const override;
    void bindView(const ViewBinding& bind, ViewState& view) override;

signals:
    void compareRequested();
    void machinesRequested();
    /// With the fields of a JobForm that a step can fill.
    void bisectRequested(const QVariantMap& given);

protected:
    void refresh() override;

private:
    struct Content {
        HistoryPtr history;
        std::vector<Finding> findings;
        QStringList splitKeys;
        int version = -1;
    };

    struct Pick {
        Side side;
        QString commitId;
    };

    HistoryQuery query() const;
    void analyseAgain();
    void addStepActions();
    void setRemark(const FindingKey& key, const StepRemark& remark);
    void editChoices(const std::function<void(HistoryChoices&)>& edit);
    void chooseRepository();
    void showContent(Content content);
    void showSelection();
    const Finding* currentFinding() const;
    void pick(int series, int commit);
    void showPointMenu(int series, int commit, const QPoint& place);
    /// The two picked points, or else the commits around the selected step; empty without either.
    std::vector<Side> sidesToCompare() const;
    void openSides(void (HistoryPage::*request)());

    const Workspace& m_workspace;
    LatestJob<Content> m_job;
    Content m_content;
    int m_version = 0; ///< of the runs and the query
    std::vector<Pick> m_picks;
    QString m_subject; ///< what the chart shows; picks and zoom last as long as it does

    MetricControls* m_metric;
    QComboBox* m_split;
    QToolButton* m_repository;
    ElidedLabel* m_summary;
    QToolButton* m_compare;
    QToolButton* m_machines;
    NoticeBar* m_notices;
    QLineEdit* m_filter = nullptr;
    TableView* m_table;
    QToolButton* m_byDate;
    QToolButton* m_relative;
    ChartView* m_chart;
};

} // namespace benchlens
