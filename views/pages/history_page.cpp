#include "pages/history_page.h"

#include "base/text.h"
#include "charts/chart_view.h"
#include "charts/overview_strip.h"
#include "items/charts/history_chart.h"
#include "items/tables/history_table.h"
#include "items/text_search.h"
#include "pages/metric_controls.h"
#include "widgets/controls.h"
#include "widgets/notice_bar.h"
#include "widgets/table_view.h"

#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QMenu>

#include <algorithm>

namespace benchlens {
namespace {

/// The configuration keys that have a few values among the runs.
QStringList splitKeysOf(const Timeline& timeline)
{
    QHash<Name, QSet<QString>> values;
    for (const RunPtr& run : runsOf(timeline.commits)) {
        for (const Setting& setting : run->configuration.settings())
            values[setting.key].insert(setting.value);
    }
    QStringList keys;
    for (auto each = values.cbegin(); each != values.cend(); ++each) {
        if (each->size() > 1 && each->size() <= 50)
            keys.append(each.key().text());
    }
    keys.sort();
    return keys;
}

} // namespace

HistoryPage::HistoryPage(const Workspace& workspace, Selection& selection)
    : Page(selection)
    , m_workspace(workspace)
    , m_job([this](Content content) { showContent(std::move(content)); })
    , m_metric(new MetricControls(selection))
    , m_split(new QComboBox)
    , m_repository(
          toolButton(Tr::tr("Repository…"), Tr::tr("Order the commits by a git repository; click again to stop")))
    , m_summary(new ElidedLabel(QPalette::WindowText))
    , m_compare(toolButton(Tr::tr("Compare across"),
                           Tr::tr("Compare the commits around the selected step, or two points that you clicked")))
    , m_machines(toolButton(Tr::tr("Machines"), Tr::tr("See what differed between those two commits' machines")))
    , m_notices(new NoticeBar)
    , m_table(new TableView(Tr::tr("History")))
    , m_byDate(toolButton(Tr::tr("Dates"), Tr::tr("Space the commits by their dates")))
    , m_relative(toolButton(Tr::tr("Relative"), Tr::tr("Show each benchmark against its first level")))
    , m_chart(new ChartView)
{
    m_filter = filterBox(Tr::tr("Filter benchmarks"));
    m_split->setAccessibleName(Tr::tr("Split series by"));
    m_split->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_split->setMinimumContentsLength(10);
    m_byDate->setObjectName("dates");
    m_relative->setObjectName("relative");
    m_repository->setCheckable(true);
    for (QToolButton* toggle : {m_byDate, m_relative}) {
        toggle->setCheckable(true);
        m_chart->addControl(toggle);
        connect(toggle, &QToolButton::toggled, this, &HistoryPage::showSelection);
    }
    m_chart->layout()->addWidget(new OverviewStrip(*m_chart));
    m_table->setEmptyText(Tr::tr("A history needs runs of several commits. Open a folder that holds them."));
    QHBoxLayout* summary = rowOf({m_compare, m_machines});
    summary->insertWidget(0, m_summary, 1);
    QSplitter* split = stackedPair(m_table, m_chart);
    split->setSizes({700, 1100});
    column().addLayout(rowOf({m_filter, m_metric, m_split, m_repository}));
    column().addLayout(summary);
    column().addWidget(m_notices);
    column().addWidget(split, 1);
    shareSelectionOf(m_table);
    follow(m_job);
    addStepActions();

    connect(&workspace, &Workspace::runsChanged, this, &HistoryPage::analyseAgain);
    connect(&selection, &Selection::metricSettingsChanged, this, &HistoryPage::analyseAgain);
    connect(&selection, &Selection::historyChoicesChanged, this, &HistoryPage::analyseAgain);
    connect(&selection, &Selection::remarksChanged, this, &HistoryPage::invalidate);
    connect(m_metric, &MetricControls::choiceChanged, this, &HistoryPage::analyseAgain);
    connect(m_filter, &QLineEdit::textChanged, m_table, &TableView::setFilter);
    connect(m_split, &QComboBox::activated, this, [this] {
        editChoices([this](HistoryChoices& choices) { choices.splitBy = m_split->currentData().toStringList(); });
    });
    connect(m_repository, &QToolButton::clicked, this, &HistoryPage::chooseRepository);
    connect(m_compare, &QToolButton::clicked, this, [this] { openSides(&HistoryPage::compareRequested); });
    connect(m_machines, &QToolButton::clicked, this, [this] { openSides(&HistoryPage::machinesRequested); });
    connect(m_table, &TableView::activated, m_compare, &QToolButton::click);
    connect(m_table, &TableView::selectedRowsChanged, this, &HistoryPage::showSelection);
    connect(m_chart, &ChartView::pointClicked, this, &HistoryPage::pick);
    connect(m_chart, &ChartView::pointMenuRequested, this, &HistoryPage::showPointMenu);
}

void HistoryPage::addStepActions()
{
    m_table
        ->addAction(Tr::tr("Copy suspect range"), this,
                    [this] {
                        QGuiApplication::clipboard()->setText(
                            m_content.history->suspectsOf(*currentFinding()->series, *currentFinding()->step));
                    })
        ->setObjectName("suspects");
    m_table->addAction(Tr::tr("Dismiss, or take that back"), this, [this] {
        const StepRemark remark = selection().remarks().value(currentFinding()->key());
        setRemark(currentFinding()->key(), {!remark.isDismissed, remark.note});
    });
    QAction* bisect = m_table->addAction(Tr::tr("Bisect…"), this, [this] {
        const Series& series = *currentFinding()->series;
        const Step& step = *currentFinding()->step;
        emit bisectRequested({{"repository", selection().historyChoices().repository},
                              {"good", m_content.history->commitOf(series, std::max(0, step.firstSuspect - 1)).id},
                              {"bad", m_content.history->commitOf(series, step.lastSuspect).id},
                              {"filter", u'^' + QRegularExpression::escape(series.benchmark.text()) + u'$'},
                              {"metric", series.metric.text()}});
    });
    bisect->setObjectName("suspects");
    bisect->setVisible(BENCHLENS_HAS_PROBE == 1);
    m_table->addAction(Tr::tr("Note…"), QKeySequence("Ctrl+N"), this, [this] {
        const FindingKey key = currentFinding()->key();
        const QString about = joinedCaption({m_table->tableModel().table().nameOf(m_table->currentRow()),
                                             currentFinding()->status(), currentFinding()->changeText()});
        if (const std::optional<QString> note = askForLine(this, Tr::tr("Note"), about, currentFinding()->remark.note))
            setRemark(key, {selection().remarks().value(key).isDismissed, *note});
    });
}

void HistoryPage::editChoices(const std::function<void(HistoryChoices&)>& edit)
{
    HistoryChoices choices = selection().historyChoices();
    edit(choices);
    selection().setHistoryChoices(choices);
}

void HistoryPage::setRemark(const FindingKey& key, const StepRemark& remark)
{
    StepRemarks remarks = selection().remarks();
    remarks.insert(key, remark);
    selection().setRemarks(remarks);
}

void HistoryPage::chooseRepository()
{
    const QString folder = m_repository->isChecked()
                               ? QFileDialog::getExistingDirectory(this, Tr::tr("Choose the git repository"))
                               : QString();
    editChoices([&](HistoryChoices& choices) { choices.repository = folder; });
}

void HistoryPage::bindView(const ViewBinding& bind, ViewState& view)
{
    bind(m_metric->box(), view.history.metric);
    bind(m_filter, view.history.filter);
    bind(m_byDate, view.history.isByDate);
    bind(m_relative, view.history.isRelative);
}

HistoryQuery HistoryPage::query() const
{
    return selection().choices().historyQuery(m_metric->choice());
}

CommandLine HistoryPage::command(const Workspace& workspace) const
{
    return commandLineOf(query(), m_filter->text(), workspace).needWorkspace(!selection().remarks().isEmpty());
}

void HistoryPage::analyseAgain()
{
    ++m_version;
    invalidate();
}

void HistoryPage::refresh()
{
    // A note or a dismissal changes only the findings, so git and the search for steps need not run again.
    const Content start = m_content.version == m_version
                              ? Content{m_content.history, {}, m_content.splitKeys, m_version}
                              : Content{.version = m_version};
    m_job.request([start, query = query(), runs = m_workspace.runs(),
                   remarks = selection().remarks()](const Cancellation& cancellation) {
        Content content = start;
        if (!content.history) {
            content.history = evaluate(query, LoadedRuns(runs), cancellation).history;
            content.splitKeys = splitKeysOf(content.history->timeline);
        }
        if (content.history->timeline.commits.size() > 1)
            content.findings = findingsOf(*content.history, remarks);
        return content;
    });
}

void HistoryPage::showContent(Content content)
{
    const Name selected = currentFinding() ? currentFinding()->series->benchmark : Name();
    m_content = std::move(content);
    const History& history = *m_content.history;
    const HistoryChoices& choices = selection().historyChoices();
    const MetricChoice::Kind chosen = m_metric->choice().kind;
    m_metric->setMetrics(history.metrics, isBusy());
    if (m_metric->choice().kind != chosen)
        analyseAgain();
    m_split->clear();
    m_split->addItem(Tr::tr("Find variants"), QStringList());
    m_split->addItem(Tr::tr("By folder"), QStringList{"folder"});
    m_split->addItem(Tr::tr("All joined"), QStringList{"none"});
    for (const QString& key : std::as_const(m_content.splitKeys))
        m_split->addItem(Tr::tr("By %1").arg(printable(key)), QStringList{key});
    if (m_split->findData(choices.splitBy) < 0)
        m_split->addItem(Tr::tr("By %1").arg(printable(choices.splitBy.join(", "))), choices.splitBy);
    m_split->setCurrentIndex(m_split->findData(choices.splitBy));
    m_repository->setChecked(!choices.repository.isEmpty());
    m_byDate->setEnabled(std::ranges::all_of(history.timeline.commits,
                                             [](const TimelineCommit& commit) { return commit.date.has_value(); }));
    m_summary->setFullText(historySummary(history));

    std::vector<Notice> notices;
    for (const QString& warning : history.timeline.warnings)
        notices.push_back({Notice::Kind::Warning, warning});
    if (!choices.excludedRuns.isEmpty())
        notices.push_back({.text = Tr::tr("%1; take that back in the Runs tree.")
                                       .arg(counted(choices.excludedRuns.size(), Tr::tr("run is excluded"),
                                                    Tr::tr("runs are excluded")))});
    m_notices->setNotices(notices);
    m_table->setTable(findingsTable(m_content.history, m_content.findings, true));
    // The selected step may be gone, and its benchmark is then the nearest thing to it.
    const auto nearest = std::ranges::find(m_content.findings, selected,
                                           [](const Finding& finding) { return finding.series->benchmark; });
    if (!selected.isEmpty() && m_table->selectedRows().empty() && nearest != m_content.findings.end())
        m_table->selectRow(static_cast<int>(nearest - m_content.findings.begin()));
}

const Finding* HistoryPage::currentFinding() const
{
    return m_table->currentRow() < 0 ? nullptr : &m_content.findings[m_table->currentRow()];
}

void HistoryPage::showSelection()
{
    if (!m_content.history)
        return;
    std::vector<int> rows = m_table->selectedBranches();
    if (const std::vector<int> shown = m_table->tableModel().shownRows(); rows.empty() && !shown.empty())
        rows = {shown.front()};
    std::vector<Finding> findings;
    QString subject;
    for (const int row : rows) {
        findings.push_back(m_content.findings[row]);
        subject += m_table->tableModel().table().nameOf(row);
    }
    if (std::exchange(m_subject, subject) != subject)
        m_picks.clear();

    HistoryView view{m_byDate->isChecked(), m_relative->isChecked(), 50};
    const std::vector<TimelineCommit>& commits = m_content.history->timeline.commits;
    for (const Pick& each : m_picks) {
        if (const auto commit = std::ranges::find(commits, each.commitId, &TimelineCommit::id); commit != commits.end())
            view.pickedCommits.push_back(static_cast<int>(commit - commits.begin()));
    }
    m_chart->setSource([chart = historyChart(m_content.history, findings, view)](int) { return chart; },
                       subject + asText(static_cast<int>(view.byDate)) + asText(static_cast<int>(view.isRelative)));

    const Finding* current = currentFinding();
    setDetails(current ? findingDetails(*current)
                       : Details{.paragraphs = {Tr::tr(
                                     "Select a row to see its series. Click two points of the chart to compare them; "
                                     "right-click one to exclude its run.")}});
    for (QAction* action : m_table->actions())
        action->setEnabled(current && (current->step || action->objectName() != "suspects"));
    for (QToolButton* button : {m_compare, m_machines})
        button->setEnabled(!sidesToCompare().empty());
}

void HistoryPage::pick(int series, int commit)
{
    if (m_picks.size() == 2)
        m_picks.clear();
    const History& history = *m_content.history;
    m_picks.push_back({history.sideAt(history.series[series], commit), history.timeline.commits[commit].id});
    showSelection();
}

void HistoryPage::showPointMenu(int series, int commit, const QPoint& place)
{
    QMenu menu;
    for (const RunPtr& run : m_content.history->sideAt(m_content.history->series[series], commit).runs) {
        menu.addAction(Tr::tr("Exclude %1").arg(printable(run->name).replace(u'&', "&&")), this, [this, run] {
            editChoices([&](HistoryChoices& choices) { choices.excludedRuns.insert(originKey(*run)); });
        });
    }
    menu.exec(place);
}

std::vector<Side> HistoryPage::sidesToCompare() const
{
    if (m_picks.size() == 2)
        return {m_picks[0].side, m_picks[1].side};
    const Finding* finding = currentFinding();
    if (!finding || finding->commit < 0)
        return {};
    const Series& series = *finding->series;
    const auto after = std::ranges::lower_bound(series.points, finding->commit, {}, &HistoryPoint::commit);
    if (after == series.points.begin())
        return {};
    const int before =
        finding->kind == Finding::Kind::Drift ? series.points[series.drift->first].commit : std::prev(after)->commit;
    return {m_content.history->sideAt(series, before), m_content.history->sideAt(series, finding->commit)};
}

void HistoryPage::openSides(void (HistoryPage::*request)())
{
    selection().setSides(sidesToCompare());
    (this->*request)();
}

} // namespace benchlens
