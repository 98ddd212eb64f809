#pragma once

#include "base/latest_job.h"
#include "pages/page.h"
#include "query/check.h"

class QComboBox;
class QLabel;
class QSpinBox;

namespace benchlens {

class ChartView;
class ElidedLabel;
class MetricControls;
class NoticeBar;

/// A change against the history that is open beside it.
class CheckPage : public Page
{
    Q_OBJECT

public:
    CheckPage(const Workspace& workspace, Selection& selection);

    CommandLine command(const Workspace& workspace) const override;
    void bindView(const ViewBinding& bind, ViewState& view) override;

protected:
    void refresh() override;

private:
    CheckQuery query() const;
    void showAnswer(const OrProblem<GatePtr>& answer);
    void showSelection();
    void copyComment();

    const Workspace& m_workspace;
    LatestJob<OrProblem<GatePtr>> m_job;
    GatePtr m_gate;

    QLineEdit* m_filter;
    MetricControls* m_metric;
    QSpinBox* m_runs;
    QComboBox* m_variant;
    ElidedLabel* m_headline;
    ElidedLabel* m_scope;
    ElidedLabel* m_coverage;
    NoticeBar* m_notices;
    TableView* m_table;
    ChartView* m_chart;
};

} // namespace benchlens
