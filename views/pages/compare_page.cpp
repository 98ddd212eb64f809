#include "pages/compare_page.h"

#include "base/text.h"
#include "charts/chart_view.h"
#include "items/charts/comparison_charts.h"
#include "items/charts/scaling_chart.h"
#include "items/comparison_markdown.h"
#include "items/comparison_text.h"
#include "items/text_search.h"
#include "pages/metric_controls.h"
#include "pages/name_rules_dialog.h"
#include "pages/revisions_dialog.h"
#include "pages/sides_bar.h"
#include "pages/verdict_bar.h"
#include "widgets/controls.h"
#include "widgets/notice_bar.h"
#include "widgets/saving.h"
#include "widgets/table_view.h"

#include <QClipboard>
#include <QGuiApplication>

#include <algorithm>

namespace benchlens {

ComparePage::ComparePage(const Workspace& workspace, Selection& selection)
    : Page(selection)
    , m_workspace(workspace)
    , m_job([this](std::vector<ComparisonPtr> comparisons) { showComparisons(std::move(comparisons)); })
    , m_listingJob([this](ComparisonListing listing) { showListing(std::move(listing)); })
    , m_filter(filterBox(Tr::tr("Filter benchmarks")))
    , m_metric(new MetricControls(selection))
    , m_asTree(toolButton(Tr::tr("Tree"), Tr::tr("Group by name, with the geometric mean of each group")))
    , m_rules(toolButton(Tr::tr("Renames…"), Tr::tr("Follow renamed benchmarks, or compare benchmarks within one run")))
    , m_usesHistory(
          toolButton(Tr::tr("Use history"),
                     Tr::tr("With one sample a side, estimate the noise from the earlier commits that are open")))
    , m_moreSamples(toolButton(Tr::tr("Run more samples"), Tr::tr("Repeat the job that measured these sides")))
    , m_verdicts(new VerdictBar)
    , m_notices(new NoticeBar)
    , m_table(new TableView(Tr::tr("Comparison")))
    , m_chartKind(new QComboBox)
    , m_chart(new ChartView)
{
    QToolButton* copy =
        toolButton(Tr::tr("Markdown"), Tr::tr("Copy the comparison as Markdown, for a pull request (Ctrl+M)"));
    copy->setShortcut(QKeySequence("Ctrl+M"));
    m_chartKind->setObjectName("chart");
    m_asTree->setObjectName("tree");
    m_asTree->setCheckable(true);
    m_rules->setCheckable(true);
    m_usesHistory->setCheckable(true);
    m_chartKind->addItems({Tr::tr("Changes"), Tr::tr("Distributions"), Tr::tr("Scaling")});
    m_chartKind->setAccessibleName(Tr::tr("Kind of chart"));
    m_chart->addControl(m_chartKind);
    QToolButton* revisions =
        toolButton(Tr::tr("Revisions…"), Tr::tr("Compare commits, tags, branches or ranges of the open runs"));
    QHBoxLayout* sides = rowOf({new SidesBar(workspace, selection), revisions});
    sides->setAlignment(revisions, Qt::AlignTop);
    column().addLayout(sides);
    column().addLayout(rowOf({m_filter, m_metric, m_asTree, m_rules, m_usesHistory, copy}));
    column().addLayout(rowOf({m_verdicts, m_moreSamples}));
    m_moreSamples->hide();
    column().addWidget(m_notices);
    column().addWidget(stackedPair(m_table, m_chart), 1);
    shareSelectionOf(m_table);
    follow(m_job);
    follow(m_listingJob);

    connect(&selection, &Selection::sidesChanged, this, &ComparePage::invalidate);
    connect(&selection, &Selection::metricSettingsChanged, this, &ComparePage::invalidate);
    connect(&workspace, &Workspace::runsChanged, this, [this] {
        if (this->selection().compareChoices().usesPastNoise)
            invalidate();
    });
    connect(m_filter, &QLineEdit::textChanged, this, &ComparePage::listRows);
    connect(m_metric, &MetricControls::choiceChanged, this, &ComparePage::listRows);
    connect(m_verdicts, &VerdictBar::choiceChanged, this, &ComparePage::listRows);
    connect(m_asTree, &QToolButton::toggled, this, &ComparePage::listRows);
    connect(m_usesHistory, &QToolButton::clicked, this, &ComparePage::usePastNoise);
    connect(&selection, &Selection::compareChoicesChanged, this, &ComparePage::showChoices);
    connect(m_moreSamples, &QToolButton::clicked, this, &ComparePage::moreSamplesRequested);
    connect(m_rules, &QToolButton::clicked, this, &ComparePage::editRules);
    connect(revisions, &QToolButton::clicked, this,
            [this] { this->selection().workspace().readHistory([this] { chooseRevisions(); }); });
    connect(copy, &QToolButton::clicked, this, &ComparePage::copyReport);
    connect(m_notices, &NoticeBar::machinesRequested, this, &ComparePage::machinesRequested);
    connect(m_table, &TableView::selectedRowsChanged, this, &ComparePage::showSelection);
    connect(m_chartKind, &QComboBox::currentIndexChanged, this, &ComparePage::showSelection);
}

void ComparePage::usePastNoise(bool isUsed)
{
    CompareChoices choices = selection().compareChoices();
    choices.usesPastNoise = isUsed;
    selection().setCompareChoices(choices);
}

void ComparePage::showChoices()
{
    const CompareChoices& choices = selection().compareChoices();
    m_usesHistory->setChecked(choices.usesPastNoise);
    m_rules->setChecked(choices.names.pairing || !choices.names.renames.empty());
    invalidate();
}

void ComparePage::offerMoreSamples(bool isOffered)
{
    m_moreSamples->setVisible(isOffered);
}

void ComparePage::bindView(const ViewBinding& bind, ViewState& view)
{
    bind(m_metric->box(), view.compare.metric);
    bind(m_filter, view.compare.filter);
    bind(m_asTree, view.compare.isTree);
    bind(m_chartKind, view.compare.chart);
    if (bind.isToControls())
        m_verdicts->choose(view.compare.verdicts);
    else
        view.compare.verdicts = m_verdicts->chosen();
}

CompareQuery ComparePage::query() const
{
    return selection().choices().compareQuery(queriesOf(selection().sides()));
}

CommandLine ComparePage::command(const Workspace& workspace) const
{
    return commandLineOf(query(), m_metric->choice(), m_filter->text(), workspace);
}

void ComparePage::refresh()
{
    const bool usesHistory = selection().compareChoices().usesPastNoise;
    if (usesHistory && awaitsHistory())
        return;
    m_job.request([query = query(), runs = m_workspace.runs(),
                   past = usesHistory ? m_workspace.historyRuns() : Runs()](const Cancellation& cancellation) {
        const LoadedRuns pastSource(past);
        return evaluate(query, LoadedRuns(runs), cancellation, &pastSource);
    });
}

void ComparePage::chooseRevisions()
{
    const std::vector<Side> chosen =
        askForRevisions(this, m_workspace.historyRuns(RunDepth::Outline), selection().historyChoices());
    if (!chosen.empty())
        selection().setSides(chosen);
}

void ComparePage::editRules()
{
    CompareChoices choices = selection().compareChoices();
    const bool wasPairing = choices.names.pairing.has_value();
    if (editNameRules(this, choices) && choices.names.pairing && !wasPairing && !selection().runs().empty())
        selection().setSides({sideOf(selection().runs()), sideOf(selection().runs())});
    selection().setCompareChoices(choices);
}

void ComparePage::copyReport()
{
    if (m_shown.comparisons.empty())
        return announce(this, Tr::tr("There is nothing to copy yet"));
    QGuiApplication::clipboard()->setText(comparisonsMarkdown(m_shown.comparisons, m_shownFilter));
    announce(this, Tr::tr("Copied as Markdown"));
}

void ComparePage::showComparisons(std::vector<ComparisonPtr> comparisons)
{
    std::vector<Name> metrics;
    QSet<Name> seen;
    for (const ComparisonPtr& comparison : comparisons) {
        std::ranges::copy_if(comparison->metrics, std::back_inserter(metrics),
                             [&](Name metric) { return !seen.contains(metric); });
        seen.unite({comparison->metrics.begin(), comparison->metrics.end()});
    }
    m_metric->setMetrics(metrics, isBusy());
    m_comparisons = std::move(comparisons);
    listRows();
}

void ComparePage::listRows()
{
    const ListingChoice choice{m_metric->choice(), m_filter->text(), m_verdicts->chosen(), m_asTree->isChecked()};
    m_listingJob.request([comparisons = m_comparisons, choice] { return listingOf(comparisons, choice); });
}

void ComparePage::showListing(ComparisonListing listing)
{
    if (listing.rows.comparisons != m_shown.comparisons)
        m_results.clear();
    m_shown = std::move(listing.rows);
    m_shownFilter = listing.filter;
    m_items = std::move(listing.tree.items);
    m_notices->setNotices(listing.notices);
    m_verdicts->setCounts(listing.verdictCounts, listing.means);
    m_table->setEmptyText(
        m_shown.comparisons.empty()
            ? Tr::tr("Choose a base and another side above, or select runs on the left and press Compare.")
        : listing.isFilterTooSlow ? tooSlowText()
                                  : Tr::tr("No row matches."));
    m_table->setTable(std::move(listing.tree.table));
}

ComparedRows ComparePage::rowsAt(const std::vector<int>& tableRows) const
{
    ComparedRows rows{m_shown.comparisons, {}, m_shown.hiddenFailureCount, m_shown.unfilteredCount};
    const bool holdsAllSides = m_shown.comparisons.size() > 1 && !m_asTree->isChecked() && tableRows.size() > 1;
    QSet<std::pair<Name, Name>> chosen;
    for (const int row : tableRows) {
        if (m_items[row] < 0)
            continue;
        const ComparedRow& each = m_shown.rows[m_items[row]];
        if (holdsAllSides)
            chosen.insert({each.row->benchmark, each.row->metric});
        else
            rows.rows.push_back(each);
    }
    if (holdsAllSides)
        std::ranges::copy_if(m_shown.rows, std::back_inserter(rows.rows), [&](const ComparedRow& each) {
            return chosen.contains({each.row->benchmark, each.row->metric});
        });
    return rows;
}

void ComparePage::showSelection()
{
    const int currentRow = m_table->currentRow();
    const ComparedRow current =
        currentRow < 0 || m_items[currentRow] < 0 ? ComparedRow() : m_shown.rows[m_items[currentRow]];
    ComparedRows acrossSides{m_shown.comparisons};
    std::ranges::copy_if(m_shown.rows, std::back_inserter(acrossSides.rows), [&](const ComparedRow& each) {
        return current.row && each.row->metric == current.row->metric &&
               each.row->baseBenchmark == current.row->baseBenchmark && each.row->label() == current.row->label();
    });
    setDetails(current.row ? comparisonDetails(current, acrossSides)
                           : comparisonOverview(m_shown.comparisons, m_shownFilter));

    const ComparedRows selected = rowsAt(m_table->selectedBranches());
    if (m_shown.comparisons.empty())
        return m_chart->setSource({});
    const auto kind = static_cast<CompareView::Chart>(m_chartKind->currentIndex());
    if (kind == CompareView::Chart::Scaling)
        return m_chart->setSource(scalingSource(selected.rows.empty() ? nullptr : selected.rows.front().row));
    if (kind == CompareView::Chart::Distributions) {
        const ComparedRows& rows = selected.rows.size() > 1 ? selected : current.row ? acrossSides : m_shown;
        return m_chart->setSource([rows](int mostRows) { return distributionChart(rows, mostRows); });
    }
    // One row alone makes a poor chart, so it is marked among the others.
    m_chart->setSource([rows = selected.rows.size() > 1 ? selected : m_shown, row = current.row](int mostRows) {
        return changesChart(rows, mostRows, row);
    });
}

ChartSource ComparePage::scalingSource(const ComparisonRow* member)
{
    if (m_results.empty()) {
        std::vector<Side> sides = {m_shown.comparisons.front()->base};
        for (const ComparisonPtr& comparison : m_shown.comparisons)
            sides.push_back(comparison->other);
        m_results = resultsOfEach(sides);
    }
    ScalingChoice choice{m_metric->choice(), m_shownFilter.names};
    if (member)
        choice = {{MetricChoice::Kind::Named, member->metric}, choice.names, member->benchmark};
    choice.rules = selection().compareChoices().names.rules();
    return fixedChart(scalingChart(m_results, choice));
}

} // namespace benchlens
