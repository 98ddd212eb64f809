#include "explore/explore_page.h"

#include "base/text.h"
#include "charts/chart_view.h"
#include "explore/pivot_controls.h"
#include "items/pivot/pivot_table.h"
#include "items/text_search.h"
#include "widgets/notice_bar.h"
#include "widgets/table_export.h"
#include "widgets/table_view.h"

#include <QMenu>

#include <numeric>

namespace benchlens {
namespace {

constexpr int mostColumnsInWindow = 100;

} // namespace

ExplorePage::ExplorePage(const Workspace& workspace, Selection& selection)
    : Page(selection)
    , m_workspace(workspace)
    , m_job([this](Content content) { showContent(std::move(content)); })
    , m_filter(filterBox(Tr::tr("Filter benchmarks")))
    , m_metric(new MetricBox)
    , m_source(new QComboBox)
    , m_controls(new PivotControls)
    , m_notices(new NoticeBar)
    , m_chartKind(new QComboBox)
    , m_fit(toolButton(Tr::tr("Fit growth"),
                       Tr::tr("Fit each line's growth, such as n log n. The table's last rows name it too.")))
    , m_ideal(toolButton(Tr::tr("Ideal scaling"), Tr::tr("Show ideal scaling: twice the threads, twice the speed")))
    , m_chart(new ChartView)
    , m_table(new TableView(Tr::tr("Pivot")))
{
    m_source->addItems({Tr::tr("Compared runs (all if none)"), Tr::tr("Selected runs"), Tr::tr("All open runs")});
    m_source->setAccessibleName(Tr::tr("Which runs"));
    m_chartKind->addItems({Tr::tr("Automatic"), Tr::tr("Lines"), Tr::tr("Bars"), Tr::tr("Boxes"), Tr::tr("Heat grid")});
    m_chartKind->setObjectName("chart");
    m_chartKind->setAccessibleName(Tr::tr("Kind of chart"));
    m_chart->addControl(m_chartKind);
    for (QToolButton* overlay : {m_fit, m_ideal}) {
        overlay->setCheckable(true);
        m_chart->addControl(overlay);
    }
    QToolButton* exportTable =
        toolButton(Tr::tr("Table"), Tr::tr("Copy or save the table as Markdown, CSV, HTML or LaTeX"));
    exportTable->setPopupMode(QToolButton::InstantPopup);
    exportTable->setMenu(new QMenu(exportTable));
    exportTable->setMinimumWidth(exportTable->sizeHint().width() + 14); // for the arrow
    QSplitter* pair = stackedPair(m_chart, m_table);
    pair->setSizes({2000, 1000});
    column().addLayout(rowOf({m_filter, m_metric, m_source, exportTable}));
    column().addWidget(m_controls);
    column().addWidget(m_notices);
    column().addWidget(pair, 1);
    shareSelectionOf(m_table);
    follow(m_job);

    connect(&workspace, &Workspace::runsChanged, this, &ExplorePage::invalidate);
    connect(&selection, &Selection::sidesChanged, this, &ExplorePage::invalidate);
    connect(&selection, &Selection::chartStylesChanged, this, &ExplorePage::invalidate);
    connect(&selection, &Selection::metricSettingsChanged, this, &ExplorePage::invalidate);
    connect(&selection, &Selection::runsChanged, this, [this] {
        if (view().source == ExploreView::Source::SelectedRuns)
            invalidate();
    });
    connect(m_filter, &QLineEdit::textChanged, this, &ExplorePage::invalidate);
    connect(m_controls, &PivotControls::changed, this, &ExplorePage::invalidate);
    for (QComboBox* box : std::initializer_list<QComboBox*>{m_metric, m_source, m_chartKind})
        connect(box, &QComboBox::currentIndexChanged, this, &ExplorePage::invalidate);
    connect(m_fit, &QToolButton::toggled, this, &ExplorePage::invalidate);
    connect(m_ideal, &QToolButton::toggled, this, &ExplorePage::showSelection);
    connect(m_table, &TableView::selectedRowsChanged, this, &ExplorePage::showSelection);
    connect(exportTable->menu(), &QMenu::aboutToShow, this, [this, menu = exportTable->menu()] {
        menu->clear();
        addExportActions(*menu, m_table, m_table->tableModel().table(), m_table->tableModel().shownRows(),
                         Tr::tr("the table"));
    });
}

void ExplorePage::bindExploreView(const ViewBinding& bind, ExploreView& view) const
{
    bind(m_source, view.source);
    bind(m_metric, view.metric);
    bind(m_filter, view.filter);
    bind(m_chartKind, view.look.kind);
    bind(m_fit, view.look.showsGrowth);
    bind(m_ideal, view.look.showsIdealScaling);
    if (bind.isToControls())
        m_controls->setChoices(view.choices);
    else
        view.choices = m_controls->choices();
}

void ExplorePage::bindView(const ViewBinding& bind, ViewState& view)
{
    bindExploreView(bind, view.explore);
}

ExploreView ExplorePage::view() const
{
    ExploreView shown;
    bindExploreView(ViewBinding(ViewBinding::Way::FromControls), shown);
    return shown;
}

std::vector<Side> ExplorePage::sides() const
{
    return view().sidesAmong(selection().sides(), selection().runs(), m_workspace.openedPaths());
}

CommandLine ExplorePage::command(const Workspace& workspace) const
{
    const ExploreView shown = view();
    const PivotChoices& choices = shown.choices;
    CommandLine line(workspace, {"pivot"});
    line.sides(sides(), true).metric(shown.metric).filter(searchPattern(shown.filter));
    for (const auto& [old, name] : choices.parameterNames.asKeyValueRange())
        line.option("name", old + u'=' + name);
    for (const QString& key : choices.panels)
        line.option("panels", key);
    line.option("rows", m_content.pivot->x.key);
    for (const QString& key : choices.series.isEmpty() ? m_content.pivot->seriesKeys : choices.series)
        line.option("columns", key);
    for (const auto& [key, values] : choices.filters.asKeyValueRange()) {
        for (const QString& value : values)
            line.option("where", key + u'=' + value);
    }
    for (const QString& key : choices.pooled)
        line.option("pool", key);
    return line.option("per", choices.per)
        .flag("rate", choices.isRate)
        .option("relative-to", choices.relativeTo)
        .flag("fit", shown.look.showsGrowth);
}

void ExplorePage::refresh()
{
    const auto isOpenedPath = [&](const Side& side) { return m_workspace.sources().paths().contains(side.path); };
    if (std::ranges::any_of(sides(), isOpenedPath) && awaitsHistory())
        return;
    m_job.request([shown = view(), compared = selection().sides(), selected = selection().runs(),
                   paths = m_workspace.openedPaths(), settings = selection().metricSettings(),
                   names = selection().choices().charts.names](const Cancellation& cancellation) {
        const auto pivot = std::make_shared<const Pivot>(
            pivotOf(shown.sidesAmong(compared, selected, paths), shown.query(settings), cancellation));
        return pivot->fault.isEmpty()
                   ? Content{pivot, pivotTable(pivot, shown.look.showsGrowth, names, mostColumnsInWindow),
                             pivotOverview(*pivot), shown.look, pivotChart(pivot, shown.look, {})}
                   : Content{pivot};
    });
}

void ExplorePage::showContent(Content content)
{
    std::swap(m_content, content);
    const Pivot& pivot = *m_content.pivot;
    m_metric->setMetrics(pivot.metrics, true);
    m_controls->offer(m_content.pivot);
    std::vector<Notice> notices = pivot.notices;
    if (pivot.columns.size() > mostColumnsInWindow)
        notices.push_back({Notice::Kind::Warning, Tr::tr("The table has the first %1 of %2 series.")
                                                      .arg(asText(mostColumnsInWindow), asText(pivot.columns.size()))});
    m_notices->setNotices(notices);
    m_table->setTable(m_content.table);
    // Taking a large pivot apart would stall the window.
    jobPool()->start([old = std::move(content)] {});
}

void ExplorePage::showSelection()
{
    const Pivot& pivot = *m_content.pivot;
    std::vector<int> rows = m_table->selectedRows();
    std::erase_if(rows, [&](int row) { return row >= std::ssize(pivot.rows); });
    std::ranges::sort(rows);
    setDetails(rows.size() == 1 ? pivotRowDetails(pivot, pivot.rows[rows.front()]) : m_content.overview);
    // One row alone makes a poor chart, so it stands for its panel.
    if (rows.size() == 1) {
        const PivotPanel& panel = pivot.panels[pivot.rows[rows.front()].panel];
        rows.resize(panel.rowCount);
        std::iota(rows.begin(), rows.end(), panel.firstRow);
    }
    const PivotLook look = view().look;
    const bool drawsLines = !pivot.x.numbers.empty() && look.kind <= PivotLook::Kind::Lines;
    m_fit->setEnabled(!pivot.x.numbers.empty());
    m_ideal->setEnabled(drawsLines);
    if (!pivot.fault.isEmpty())
        return m_chart->setSource(fixedChart({.emptyText = Tr::tr("Nothing can be shown: %1.").arg(pivot.fault)}));
    // Selecting within what is drawn keeps the zoom and the scale.
    const size_t count = rows.empty() ? pivot.rows.size() : rows.size();
    const QString subject =
        joinedCaption(QStringList(pivot.scope) << m_content.overview.title << m_chartKind->currentText()
                                               << asText(count) << asText(rows.empty() ? 0 : rows.front()));
    const bool isMade = m_content.wholeChart && count == pivot.rows.size() && look == m_content.look;
    m_chart->setSource(isMade ? m_content.wholeChart : pivotChart(m_content.pivot, look, rows), subject);
}

} // namespace benchlens
