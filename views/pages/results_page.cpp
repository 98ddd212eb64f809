#include "pages/results_page.h"

#include "base/text.h"
#include "charts/chart_view.h"
#include "items/charts/results_chart.h"
#include "items/charts/scaling_chart.h"
#include "items/text_search.h"
#include "widgets/controls.h"
#include "widgets/table_view.h"

#include <algorithm>

namespace benchlens {

ResultsPage::ResultsPage(Selection& selection)
    : Page(selection)
    , m_job([this](Content content) { showContent(std::move(content)); })
    , m_heading(new ElidedLabel(QPalette::WindowText))
    , m_metric(new MetricBox)
    , m_chartKind(new QComboBox)
    , m_table(new TableView(Tr::tr("Results")))
    , m_chart(new ChartView)
{
    m_filter = filterBox(Tr::tr("Filter benchmarks"));
    m_filter->setMaximumWidth(240);
    m_chartKind->addItems({Tr::tr("Values"), Tr::tr("Scaling")});
    m_chartKind->setObjectName("chart");
    m_chartKind->setAccessibleName(Tr::tr("Kind of chart"));
    m_chart->addControl(m_chartKind);
    m_table->setEmptyText(Tr::tr(
        "There is no benchmark here. Select a run on the left; autotune files and tensors have pages of their own."));
    QHBoxLayout* controls = rowOf({m_filter, m_metric});
    controls->addWidget(m_heading, 1);
    column().addLayout(controls);
    column().addWidget(stackedPair(m_table, m_chart), 1);
    shareSelectionOf(m_table);
    follow(m_job);

    connect(&selection, &Selection::runsChanged, this, &ResultsPage::invalidate);
    connect(&selection, &Selection::sidesChanged, this, &ResultsPage::invalidate);
    connect(&selection, &Selection::secretsChanged, this, &ResultsPage::invalidate);
    connect(m_metric, &QComboBox::currentIndexChanged, this, &ResultsPage::invalidate);
    connect(m_filter, &QLineEdit::textChanged, m_table, &TableView::setFilter);
    connect(m_table, &TableView::selectedRowsChanged, this, &ResultsPage::showSelection);
    connect(m_chartKind, &QComboBox::currentIndexChanged, this, &ResultsPage::showSelection);
}

void ResultsPage::bindView(const ViewBinding& bind, ViewState& view)
{
    bind(m_metric, view.results.metric);
    bind(m_filter, view.results.filter);
    bind(m_chartKind, view.results.chart);
}

CommandLine ResultsPage::command(const Workspace& workspace) const
{
    return CommandLine(workspace, {"show"})
        .runs(selection().runs())
        .flag("pool", selection().runs().size() > 1)
        .metric(m_metric->choice())
        .filter(searchPattern(m_filter->text()));
}

void ResultsPage::refresh()
{
    Side side = sideOf(selection().runs());
    for (const Side& compared : selection().sides()) {
        if (!side.runs.empty() && std::ranges::count(compared.runs, side.runs.front()) > 0)
            side.colour = compared.colour;
    }
    m_job.request([side, metric = m_metric->choice(), secrets = selection().secrets()] {
        const ResultsPtr results = resultsOf(side);
        return Content{results, resultsTree(results, metric, secrets), metricsOf(results->benchmarks)};
    });
}

void ResultsPage::showContent(Content content)
{
    m_content = std::move(content);
    const MetricChoice::Kind chosen = m_metric->choice().kind;
    m_metric->setMetrics(m_content.metrics, isBusy());
    if (m_metric->choice().kind != chosen)
        invalidate();
    const Side& side = m_content.results->side;
    m_heading->setFullText(joinedCaption(
        {side.name,
         side.runs.size() > 1 ? counted(std::ssize(side.runs), Tr::tr("run"), Tr::tr("runs pooled")) : QString(),
         counted(std::ssize(m_content.results->benchmarks), Tr::tr("benchmark"), Tr::tr("benchmarks")),
         m_content.results->conversion}));
    m_table->setTable(m_content.tree.table);
}

void ResultsPage::showSelection()
{
    if (!m_content.results)
        return;
    const std::vector<ResultRow>& all = m_content.tree.rows.items();
    const ResultRow current = m_table->currentRow() < 0 ? ResultRow() : all[m_table->currentRow()];
    setDetails(current.benchmark ? resultDetails(*m_content.results, current, selection().secrets())
                                 : sideDetails(m_content.results->side));

    // One benchmark alone makes a poor chart, so it is marked among the others.
    const bool isNarrowed = m_table->selectedRows().size() > 1 || (m_table->currentRow() >= 0 && !current.benchmark);
    std::vector<ResultRow> rows;
    for (const int row : isNarrowed ? m_table->selectedBranches() : m_table->tableModel().shownRows()) {
        if (all[row].pool && (current.pool || !all[row].isBelowBenchmark))
            rows.push_back(all[row]);
    }
    if (m_chartKind->currentIndex() == 0 && m_table->tableModel().rowCount() == 0 && !m_filter->text().isEmpty())
        return m_chart->setSource(fixedChart({.emptyText = Tr::tr("No benchmark matches the filter.")}));
    if (m_chartKind->currentIndex() == 0) {
        m_chart->setSource([results = m_content.results, rows, pool = current.pool](int mostRows) {
            return resultsChart(*results, rows, mostRows, pool);
        });
        return;
    }
    ScalingChoice choice{current.pool ? MetricChoice{MetricChoice::Kind::Named, current.pool->metric}
                                      : m_metric->choice()};
    if (current.benchmark || (isNarrowed && !rows.empty()))
        choice.member = (current.benchmark ? current : rows.front()).benchmark->name;
    m_chart->setSource(fixedChart(scalingChart({m_content.results}, choice)));
}

} // namespace benchlens
