#pragma once

#include "base/latest_job.h"
#include "pages/page.h"

namespace benchlens {

class ChartView;
class NoticeBar;
class PivotControls;

/// Any dimensions against each other, as a chart and as a table.
class ExplorePage : public Page
{
    Q_OBJECT

public:
    ExplorePage(const Workspace& workspace, Selection& selection);

    CommandLine command(const Workspace& workspace) const override;
    void bindView(const ViewBinding& bind, ViewState& view) override;
    std::vector<Side> sides() const;

protected:
    void refresh() override;

private:
    struct Content {
        PivotPtr pivot = std::make_shared<const Pivot>();
        Table table;
        Details overview;
        PivotLook look;
        ChartSource wholeChart; ///< of all rows, in that look
    };

    void bindExploreView(const ViewBinding& bind, ExploreView& view) const;
    ExploreView view() const;
    void showContent(Content content);
    void showSelection();

    const Workspace& m_workspace;
    LatestJob<Content> m_job;
    Content m_content;

    QLineEdit* m_filter;
    MetricBox* m_metric;
    QComboBox* m_source;
    PivotControls* m_controls;
    NoticeBar* m_notices;
    QComboBox* m_chartKind;
    QToolButton* m_fit;
    QToolButton* m_ideal;
    ChartView* m_chart;
    TableView* m_table;
};

} // namespace benchlens
