#include "history/history_charts.h"

#include "base/text.h"
#include "charts/chart_view.h"
#include "charts/overview_strip.h"
#include "charts/small_charts_view.h"
#include "items/charts/history_chart.h"
#include "widgets/controls.h"

#include <QMenu>

#include <algorithm>

namespace benchlens {
namespace {

QString keyOfChart(const Finding& finding)
{
    return finding.key().text() + finding.track().variant;
}

} // namespace

HistoryCharts::HistoryCharts()
    : m_chart(new ChartView)
    , m_back(toolButton(Tr::tr("‹ All"), Tr::tr("Back to all the event's benchmarks")))
    , m_byDate(toolButton(Tr::tr("Dates"), Tr::tr("Space the commits by their dates")))
    , m_relative(
          toolButton(Tr::tr("Relative"), Tr::tr("Divide each benchmark by its value at the start of the history")))
    , m_caption(new ElidedLabel)
    , m_grid(new SmallChartsView)
{
    m_byDate->setObjectName("dates");
    m_relative->setObjectName("relative");
    m_chart->addControl(m_back);
    m_back->hide();
    for (QToolButton* toggle : {m_byDate, m_relative}) {
        toggle->setCheckable(true);
        m_chart->addControl(toggle);
        connect(toggle, &QToolButton::toggled, this, &HistoryCharts::redraw);
    }
    m_chart->layout()->addWidget(new OverviewStrip(*m_chart));
    addWidget(m_chart);

    QToolButton* together =
        toolButton(Tr::tr("Export…"), Tr::tr("Save or copy one chart of the benchmarks that moved most"));
    auto* column = new QVBoxLayout(new QWidget);
    QHBoxLayout* top = rowOf({together});
    top->insertWidget(0, m_caption, 1);
    top->setContentsMargins(4, 2, 4, 2);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(top);
    column->addWidget(m_grid);
    addWidget(column->parentWidget());

    connect(together, &QToolButton::clicked, m_chart, &ChartView::exportChart);
    connect(m_back, &QToolButton::clicked, this, [this] { open({}); });
    connect(m_grid, &SmallChartsView::findingChosen, this,
            [this](size_t finding) { open(keyOfChart(m_findings[finding])); });
    connect(m_chart, &ChartView::pointClicked, this, &HistoryCharts::pick);
    connect(m_chart, &ChartView::pointMenuRequested, this, &HistoryCharts::showPointMenu);
}

void HistoryCharts::setSubject(const ReviewPtr& review, const QString& subject)
{
    m_review = review;
    m_byDate->setEnabled(std::ranges::all_of(review->history->timeline.commits,
                                             [](const TimelineCommit& commit) { return commit.date.has_value(); }));
    if (std::exchange(m_subject, subject) != subject) {
        m_picks.clear();
        m_opened.clear();
    }
}

void HistoryCharts::showFindings(const ReviewPtr& review, std::vector<Finding> findings, const QString& subject)
{
    setSubject(review, subject);
    m_findings = std::move(findings);
    m_hasGrid = false;
    redraw();
}

void HistoryCharts::showBenchmarksOf(const ReviewPtr& review, const Event& event)
{
    setSubject(review, "event " + event.id());
    m_findings = event.findings;
    m_grid->setCharts(smallCharts(event));
    m_hasGrid = m_grid->count() > 1;
    m_caption->setFullText(
        Tr::tr("%1 around %2; other machines and variants are grey. Click one to open it.")
            .arg(counted(m_grid->count(), Tr::tr("benchmark"), Tr::tr("benchmarks")), event.suspect().label()));
    redraw();
}

const Finding* HistoryCharts::openedFinding() const
{
    const auto found = m_opened.isEmpty() ? m_findings.end() : std::ranges::find(m_findings, m_opened, keyOfChart);
    return found == m_findings.end() ? nullptr : &*found;
}

std::vector<Side> HistoryCharts::pickedSides() const
{
    return m_picks.size() == 2 ? std::vector{m_picks[0].side, m_picks[1].side} : std::vector<Side>();
}

void HistoryCharts::open(const QString& findingKey)
{
    m_opened = findingKey;
    m_picks.clear();
    redraw();
    (m_opened.isEmpty() ? static_cast<QWidget*>(m_grid) : m_back)->setFocus();
    emit choiceChanged();
}

void HistoryCharts::redraw()
{
    if (!m_review)
        return;
    const Finding* opened = openedFinding();
    const bool showsGrid = m_hasGrid && !opened;
    HistoryView view{m_byDate->isChecked(), m_relative->isChecked() || showsGrid,
                     showsGrid ? HistoryView().mostBenchmarks : 50};
    if (showsGrid)
        std::tie(view.firstCommit, view.lastCommit) = commitsAround(m_findings.front());
    for (const Pick& each : m_picks) {
        if (const std::optional<int> commit = m_review->history->timeline.find(each.commitId))
            view.pickedCommits.push_back(*commit);
    }
    std::vector<Finding> findings = m_findings;
    if (opened)
        std::erase_if(findings, [&](const Finding& each) {
            return each.series->benchmark != opened->series->benchmark || each.series->metric != opened->series->metric;
        });
    m_chart->setSource(fixedChart(historyChart(m_review->history, findings, view)),
                       m_subject + m_opened + asText(static_cast<int>(view.byDate)) +
                           asText(static_cast<int>(view.isRelative)));
    m_back->setVisible(opened);
    setCurrentIndex(showsGrid ? 1 : 0);
}

void HistoryCharts::pick(int series, int commit)
{
    if (m_picks.size() == 2)
        m_picks.clear();
    const History& history = *m_review->history;
    m_picks.push_back({history.sideAt(history.series[series], commit), history.timeline.commits[commit].id});
    redraw();
    emit choiceChanged();
}

void HistoryCharts::showPointMenu(int series, int commit, const QPoint& place)
{
    const History& history = *m_review->history;
    QMenu menu;
    for (const RunPtr& run : history.sideAt(history.series[series], commit).runs)
        menu.addAction(Tr::tr("Exclude %1").arg(menuText(run->name)), this,
                       [this, run] { emit exclusionRequested(run); });
    menu.exec(place);
}

} // namespace benchlens
