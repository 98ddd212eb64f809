#include "pages/check_page.h"

#include "base/text.h"
#include "charts/chart_view.h"
#include "items/charts/gate_chart.h"
#include "items/gate_text.h"
#include "items/tables/gate_table.h"
#include "pages/metric_controls.h"
#include "query/first_questions.h"
#include "widgets/controls.h"
#include "widgets/notice_bar.h"
#include "widgets/saving.h"
#include "widgets/table_view.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QSpinBox>

namespace benchlens {

namespace {

QString checkedText(const Gate& gate)
{
    Runs runs;
    for (const PlacedRun& placed : gate.given.runs)
        runs.push_back(placed.run);
    return Tr::tr("Checking %1.").arg(sideOf(runs).name);
}

} // namespace

CheckPage::CheckPage(const Workspace& workspace, Selection& selection)
    : Page(selection)
    , m_workspace(workspace)
    , m_job([this](const OrProblem<GatePtr>& answer) { showAnswer(answer); })
    , m_filter(filterBox(Tr::tr("Filter benchmarks")))
    , m_metric(new MetricControls(selection))
    , m_runs(new QSpinBox)
    , m_variant(new QComboBox)
    , m_headline(new ElidedLabel(QPalette::WindowText))
    , m_scope(new ElidedLabel)
    , m_coverage(new ElidedLabel)
    , m_notices(new NoticeBar)
    , m_table(new TableView(Tr::tr("Check")))
    , m_chart(new ChartView)
{
    QToolButton* copy = toolButton(Tr::tr("Markdown"), Tr::tr("Copy the comment for a pull request (Ctrl+M)"));
    copy->setShortcut(QKeySequence("Ctrl+M"));
    m_runs->setRange(1, 100);
    m_runs->setValue(GateChoices().runs);
    m_runs->setPrefix(Tr::tr("Runs needed: "));
    m_runs->setAccessibleName(Tr::tr("Runs that must agree"));
    m_runs->setToolTip(Tr::tr("A benchmark fails only once this many runs are all beyond its limit. One run within the "
                              "limit is enough to pass."));
    m_variant->setAccessibleName(Tr::tr("The change's variant"));
    m_variant->setToolTip(
        Tr::tr("Which variant's history, such as that of one compiler, the runs are checked against"));
    m_variant->addItem(Tr::tr("Variant: automatic"), QString());
    m_variant->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_variant->setMinimumContentsLength(11);
    QFont bold = m_headline->font();
    bold.setBold(true);
    m_headline->setFont(bold);
    column().addLayout(rowOf({m_filter, m_metric, m_runs, m_variant}));
    QHBoxLayout* answer = rowOf({m_headline, copy});
    answer->setStretch(0, 1);
    column().addLayout(answer);
    column().addWidget(m_scope);
    column().addWidget(m_coverage);
    column().addWidget(m_notices);
    column().addWidget(stackedPair(m_table, m_chart), 1);
    shareSelectionOf(m_table);
    follow(m_job);

    for (const auto changed : {&Selection::runsChanged, &Selection::metricSettingsChanged,
                               &Selection::historyChoicesChanged, &Selection::annotationsChanged})
        connect(&selection, changed, this, &CheckPage::invalidate);
    connect(&workspace, &Workspace::runsChanged, this, &CheckPage::invalidate);
    connect(m_metric, &MetricControls::choiceChanged, this, &CheckPage::invalidate);
    connect(m_runs, &QSpinBox::valueChanged, this, &CheckPage::invalidate);
    connect(m_variant, &QComboBox::currentIndexChanged, this, &CheckPage::invalidate);
    connect(m_filter, &QLineEdit::textChanged, m_table, &TableView::setFilter);
    connect(m_table, &TableView::selectedRowsChanged, this, &CheckPage::showSelection);
    connect(copy, &QToolButton::clicked, this, &CheckPage::copyComment);
}

void CheckPage::bindView(const ViewBinding& bind, ViewState& view)
{
    bind(m_metric->box(), view.check.metric);
    bind(m_filter, view.check.filter);
    bind(m_variant, view.check.variant);
    if (bind.isToControls())
        m_runs->setValue(view.check.runs);
    else
        view.check.runs = m_runs->value();
}

CheckQuery CheckPage::query() const
{
    const SharedChoices& choices = selection().choices();
    const std::optional<ChangeAndHistory> opened = changeBesideHistory(m_workspace.openedPaths());
    return {queriesOf({opened ? opened->change : sideOf(selection().runs())}).front(),
            choices.historyQuery(m_metric->choice()),
            choices.annotations,
            {m_runs->value(), m_variant->currentData().toString()}};
}

CommandLine CheckPage::command(const Workspace& workspace) const
{
    return commandLineOf(query(), workspace);
}

void CheckPage::refresh()
{
    if (awaitsHistory())
        return;
    const std::optional<ChangeAndHistory> opened = changeBesideHistory(m_workspace.openedPaths());
    m_job.request([query = query(), all = m_workspace.runs(),
                   past = opened ? opened->history.runs : m_workspace.historyRuns()](const Cancellation& cancellation) {
        return evaluate(query, LoadedRuns(all), LoadedRuns(past), cancellation);
    });
}

void CheckPage::showAnswer(const OrProblem<GatePtr>& answer)
{
    const auto* problem = std::get_if<Problem>(&answer);
    m_gate = problem ? nullptr : std::get<GatePtr>(answer);
    m_headline->setFullText(problem ? QString() : textOf(m_gate->outcome) + ": " + headlineOf(*m_gate));
    QStringList coverage = problem ? QStringList() : coverageOf(*m_gate);
    m_scope->setFullText(problem ? QString() : checkedText(*m_gate) + u' ' + coverage.takeFirst());
    m_coverage->setFullText(coverage.join(u' '));
    m_notices->setNotices(problem ? std::vector<Notice>() : m_gate->given.notices);
    m_table->setEmptyText(
        problem ? Tr::tr("Open the runs of a change beside a history, or select runs of the history on the left.\n\n%1")
                      .arg(printable(problem->describe()))
                : Tr::tr("No row matches."));
    if (m_gate) {
        m_metric->setMetrics(m_gate->given.history->metrics, isBusy());
        const std::vector<Track>& tracks = m_gate->given.history->tracks;
        const QSignalBlocker quiet(m_variant);
        for (int item = m_variant->count() - 1; item > 0; --item) {
            if (item != m_variant->currentIndex() &&
                std::ranges::count(tracks, m_variant->itemData(item).toString(), &Track::variant) == 0)
                m_variant->removeItem(item);
        }
        for (const Track& track : tracks) {
            if (m_variant->findData(track.variant) < 0)
                m_variant->addItem(printable(track.shortVariant), track.variant);
        }
    }
    m_variant->setVisible(m_variant->count() > 1);
    m_table->setTable(
        gateTable(m_gate ? m_gate : std::make_shared<const Gate>(Gate{{std::make_shared<const History>()}})));
}

void CheckPage::showSelection()
{
    const std::vector<int> shown = m_table->tableModel().shownRows();
    const int current = m_table->currentRow();
    if (!m_gate || shown.empty()) {
        setDetails(m_gate ? gateOverview(*m_gate) : Details());
        return m_chart->setSource({});
    }
    const GateRow& row = m_gate->rows[current < 0 ? shown.front() : current];
    setDetails(current < 0 ? gateOverview(*m_gate) : gateRowDetails(*m_gate, row));
    m_chart->setSource(fixedChart(gateChart(*m_gate, row)));
}

void CheckPage::copyComment()
{
    if (!m_gate)
        return announce(this, Tr::tr("There is nothing to copy yet"));
    QGuiApplication::clipboard()->setText(checkMarkdown(std::array{reportOf(m_gate)}));
    announce(this, Tr::tr("Copied as Markdown"));
}

} // namespace benchlens
