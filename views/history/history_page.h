#pragma once

#include "base/latest_job.h"
#include "pages/page.h"

class QComboBox;
class QToolButton;

namespace benchlens {

class ElidedLabel;
class HistoryCharts;
class HistoryFilters;
class MetricControls;
class NoticeBar;

/// The events of a history, or the steps of each series, above their charts.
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
    void reviewChanged(const benchlens::ReviewPtr& review);

protected:
    void refresh() override;

private:
    struct Content {
        HistoryPtr history;
        QStringList splitKeys;
        int version = -1;
        ReviewPtr review;
        QStringList filterFaults;
    };

    HistoryQuery query() const;
    bool listsEvents() const;
    void analyseAgain();
    void showContent(Content content);
    void showNotices();
    void showList();
    void showSelection();
    Details overview() const;
    void showDetails();
    /// The selected one, or the one that the selected step belongs to; null if there is none.
    const Event* currentEvent() const;
    /// The selected one, the one whose small chart is open, or else the selected event's first.
    const Finding* currentFinding() const;

    // In history_page_actions.cpp.
    void addRowActions();
    void enableActions();
    void triageEvent();
    void editNote();
    void toggleDismissal();
    void saveTriage(const Event& event, const Triage& triage);
    void saveRemark(const FindingKey& key, const StepRemark& remark);
    void copyBugReport();
    void requestBisection();
    void showRules();
    /// Of the selected event, or else of the selected step.
    std::pair<int, int> suspectRange() const;
    /// The two picked points, or else the commits around the current finding; empty without either.
    std::vector<Side> sidesToCompare() const;
    void openSides(void (HistoryPage::*request)());

    const Workspace& m_workspace;
    LatestJob<Content> m_job;
    Content m_content;
    int m_version = 0;                     ///< of the runs and the query
    std::vector<const Event*> m_eventRows; ///< while events are listed; null for a group

    QComboBox* m_list;
    QLineEdit* m_filter;
    MetricControls* m_metric;
    HistoryFilters* m_filters;
    ElidedLabel* m_summary;
    ElidedLabel* m_scope;
    QToolButton* m_triage;
    QToolButton* m_markdown;
    QToolButton* m_compare;
    QToolButton* m_machines;
    QToolButton* m_rules;
    QAction* m_dismissal = nullptr;
    NoticeBar* m_notices;
    TableView* m_table;
    HistoryCharts* m_charts;
};

} // namespace benchlens
