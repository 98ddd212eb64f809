#pragma once

#include "base/latest_job.h"
#include "pages/page.h"

class QComboBox;

namespace benchlens {

class ChartView;
class ElidedLabel;
class MetricBox;
class TableView;

/// The benchmarks of the selected runs.
class ResultsPage : public Page
{
    Q_OBJECT

public:
    explicit ResultsPage(Selection& selection);

    CommandLine command(const Workspace& workspace) const override;
    void bindView(const ViewBinding& bind, ViewState& view) override;

protected:
    void refresh() override;

private:
    struct Content {
        ResultsPtr results;
        ResultsTable tree;
        std::vector<Name> metrics;
    };

    void showContent(Content content);
    void showSelection();

    Content m_content;
    LatestJob<Content> m_job;
    ElidedLabel* m_heading;
    MetricBox* m_metric;
    QComboBox* m_chartKind;
    QLineEdit* m_filter = nullptr;
    TableView* m_table;
    ChartView* m_chart;
};

} // namespace benchlens
