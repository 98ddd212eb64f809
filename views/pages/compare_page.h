#pragma once

#include "base/latest_job.h"
#include "items/tables/comparison_listing.h"
#include "pages/page.h"

class QComboBox;
class QLineEdit;
class QToolButton;

namespace benchlens {

class ChartView;
class MetricControls;
class NoticeBar;
class TableView;
class VerdictBar;

/// The baseline against each other side.
class ComparePage : public Page
{
    Q_OBJECT

public:
    ComparePage(const Workspace& workspace, Selection& selection);

    CommandLine command(const Workspace& workspace) const override;
    void bindView(const ViewBinding& bind, ViewState& view) override;

    /// Lets the noise of all that is open judge rows with a single sample.
    void usePastNoise(bool isUsed);

    /// For sides that the probe measured in this window.
    void offerMoreSamples(bool isOffered);

signals:
    void moreSamplesRequested();
    void machinesRequested();

protected:
    void refresh() override;

private:
    CompareQuery query() const;
    void showChoices();
    void chooseRevisions();
    void editRules();
    void copyReport();
    void showComparisons(std::vector<ComparisonPtr> comparisons);
    void listRows();
    void showListing(ComparisonListing listing);
    void showSelection();
    ComparedRows rowsAt(const std::vector<int>& tableRows) const;
    ChartSource scalingSource(const ComparisonRow* member);

    const Workspace& m_workspace;
    LatestJob<std::vector<ComparisonPtr>> m_job;
    LatestJob<ComparisonListing> m_listingJob;
    std::vector<ComparisonPtr> m_comparisons; ///< the newest, whose rows may not be shown yet
    ComparedRows m_shown;
    RowFilter m_shownFilter;
    std::vector<int> m_items;          ///< for each row of the table, its place in m_shown; -1 for a branch
    std::vector<ResultsPtr> m_results; ///< of each side, once a scaling chart has needed them

    QLineEdit* m_filter;
    MetricControls* m_metric;
    QToolButton* m_asTree;
    QToolButton* m_rules;
    QToolButton* m_usesHistory;
    QToolButton* m_moreSamples;
    VerdictBar* m_verdicts;
    NoticeBar* m_notices;
    TableView* m_table;
    QComboBox* m_chartKind;
    ChartView* m_chart;
};

} // namespace benchlens
