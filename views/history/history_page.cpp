#include "history/history_page.h"

#include "base/text.h"
#include "history/history_charts.h"
#include "history/history_filters.h"
#include "items/event_text.h"
#include "items/tables/events_table.h"
#include "items/tables/history_table.h"
#include "pages/metric_controls.h"
#include "query/revisions.h"
#include "widgets/controls.h"
#include "widgets/notice_bar.h"
#include "widgets/table_view.h"

#include <algorithm>

namespace benchlens {
namespace {

/// A part that cannot be applied is left out, with a sentence in `faults`.
ReviewFilter filterOf(const HistoryPageView& view, const History& history, const QString& repository,
                      QStringList& faults)
{
    ReviewFilter filter{.variant = view.variant, .machine = view.machine};
    if (const qsizetype state = triageStateKeys().indexOf(view.state); state >= 0)
        filter.state = static_cast<TriageState>(state);
    const OrProblem<int> first = view.since.isEmpty() ? 0 : firstCommitSince(view.since, history.timeline, repository);
    if (const auto* problem = std::get_if<Problem>(&first))
        faults.append(Tr::tr("All dates are shown. %1.").arg(problem->describe()));
    else
        filter.firstCommit = std::get<int>(first);
    if (!faultOfTracks(history, filter).isEmpty())
        faults.append(Tr::tr("No run is of the chosen variant and machine."));
    return filter;
}

} // namespace

HistoryPage::HistoryPage(const Workspace& workspace, Selection& selection)
    : Page(selection)
    , m_workspace(workspace)
    , m_job([this](Content content) { showContent(std::move(content)); })
    , m_list(new QComboBox)
    , m_filter(filterBox(Tr::tr("Filter benchmarks")))
    , m_metric(new MetricControls(selection))
    , m_filters(new HistoryFilters(selection))
    , m_summary(new ElidedLabel(QPalette::WindowText))
    , m_scope(new ElidedLabel)
    , m_triage(toolButton(Tr::tr("Triage…"),
                          Tr::tr("Give the selected event a state, a note, an owner and a link (Ctrl+T)")))
    , m_markdown(toolButton(Tr::tr("Markdown"), Tr::tr("Copy the selected event as a bug report (Ctrl+M)")))
    , m_compare(toolButton(Tr::tr("Before and after"),
                           Tr::tr("Compare the commits around the selected step, or two points that you clicked.\nFor "
                                  "an event, it takes the machine and variant of the largest change.\nTwo commits are "
                                  "less evidence than the whole history, so rows may be unsure.")))
    , m_machines(toolButton(Tr::tr("Machines"), Tr::tr("See what differed between those two commits' machines")))
    , m_rules(toolButton(Tr::tr("Rules…"), Tr::tr("Mute benchmarks, give them thresholds, or join renamed ones")))
    , m_notices(new NoticeBar)
    , m_table(new TableView(Tr::tr("History")))
    , m_charts(new HistoryCharts)
{
    m_list->addItems({Tr::tr("Events"), Tr::tr("Steps")});
    m_list->setAccessibleName(Tr::tr("What is listed"));
    QHBoxLayout* scope = rowOf({m_triage, m_markdown, m_compare, m_machines});
    scope->insertWidget(0, m_scope, 1);
    QSplitter* split = stackedPair(m_table, m_charts);
    split->setSizes({900, 1000});
    column().addLayout(rowOf({m_list, m_filter, m_metric, m_rules}));
    column().addWidget(m_filters);
    column().addWidget(m_summary);
    column().addLayout(scope);
    column().addWidget(m_notices);
    column().addWidget(split, 1);
    shareSelectionOf(m_table);
    follow(m_job);
    addRowActions();

    connect(&workspace, &Workspace::runsChanged, this, &HistoryPage::analyseAgain);
    connect(&selection.workspace().loading(), &LoadQueue::becameIdle, this, &HistoryPage::invalidate);
    connect(&selection, &Selection::metricSettingsChanged, this, &HistoryPage::analyseAgain);
    connect(&selection, &Selection::historyChoicesChanged, this, &HistoryPage::analyseAgain);
    connect(&selection, &Selection::annotationsChanged, this, &HistoryPage::invalidate);
    connect(m_metric, &MetricControls::choiceChanged, this, &HistoryPage::analyseAgain);
    connect(m_filters, &HistoryFilters::filterChanged, this, &HistoryPage::invalidate);
    connect(m_list, &QComboBox::currentIndexChanged, this, &HistoryPage::showList);
    connect(m_filter, &QLineEdit::textChanged, m_table, &TableView::setFilter);
    connect(m_table, &TableView::selectedRowsChanged, this, &HistoryPage::showSelection);
    connect(m_charts, &HistoryCharts::choiceChanged, this, &HistoryPage::showDetails);
    connect(m_charts, &HistoryCharts::exclusionRequested, this, [&selection](const RunPtr& run) {
        HistoryChoices choices = selection.historyChoices();
        choices.excludedRuns.insert(originKey(*run));
        selection.setHistoryChoices(choices);
    });
}

void HistoryPage::bindView(const ViewBinding& bind, ViewState& view)
{
    bind(m_metric->box(), view.history.metric);
    bind(m_filter, view.history.filter);
    bind(m_charts->datesButton(), view.history.isByDate);
    bind(m_charts->relativeButton(), view.history.isRelative);
    bind(m_list, view.history.list);
    m_filters->bindView(bind, view.history);
    if (bind.isToControls())
        invalidate();
}

HistoryQuery HistoryPage::query() const
{
    return selection().choices().historyQuery(m_metric->choice());
}

bool HistoryPage::listsEvents() const
{
    return m_list->currentIndex() == static_cast<int>(HistoryPageView::List::Events);
}

CommandLine HistoryPage::command(const Workspace& workspace) const
{
    const HistoryPageView chosen = m_filters->chosen();
    return commandLineOf(query(), m_filter->text(), workspace)
        .needWorkspace(!selection().annotations().isEmpty())
        .flag("steps", !listsEvents())
        .option("state", chosen.state)
        .option("since", chosen.since)
        .option("variant", chosen.variant)
        .option("machine", chosen.machine);
}

void HistoryPage::analyseAgain()
{
    ++m_version;
    invalidate();
}

void HistoryPage::refresh()
{
    if (awaitsHistory())
        return;
    // Triage and filters change only the review, so the search for steps need not run again.
    const Content start = m_content.version == m_version ? Content{m_content.history, m_content.splitKeys, m_version}
                                                         : Content{.version = m_version};
    m_job.request([start, query = query(), runs = m_workspace.historyRuns(RunDepth::Outline),
                   annotations = selection().annotations(),
                   view = m_filters->chosen()](const Cancellation& cancellation) {
        Content content = start;
        if (!content.history) {
            content.history = evaluate(query, LoadedRuns(runs), cancellation).history;
            content.splitKeys = splitKeysOf(content.history->timeline);
        }
        const ReviewFilter filter = filterOf(view, *content.history, query.choices.repository, content.filterFaults);
        content.review = std::make_shared<const Review>(content.history->timeline.commits.size() > 1
                                                            ? reviewOf(content.history, annotations, filter)
                                                            : Review{content.history});
        return content;
    });
}

void HistoryPage::showContent(Content content)
{
    m_content = std::move(content);
    const History& history = *m_content.history;
    const MetricChoice::Kind chosen = m_metric->choice().kind;
    m_metric->setMetrics(history.metrics, isBusy());
    if (m_metric->choice().kind != chosen)
        analyseAgain();
    m_filters->offer(history, m_content.splitKeys);
    m_summary->setFullText(history.timeline.commits.size() > 1 ? reviewSummary(*m_content.review) : QString());
    m_scope->setFullText(historySummary(history));
    showNotices();
    showList();
    emit reviewChanged(m_content.review);
}

void HistoryPage::showNotices()
{
    const Review& review = *m_content.review;
    std::vector<Notice> notices;
    for (const QString& warning : m_content.filterFaults + review.history->timeline.warnings)
        notices.push_back({Notice::Kind::Warning, warning});
    const auto remark = [&](qint64 count, const QString& one, const QString& many) {
        if (count > 0)
            notices.push_back({.text = counted(count, one, many)});
    };
    remark(selection().historyChoices().excludedRuns.size(),
           Tr::tr("run is excluded; include it again in the Runs tree."),
           Tr::tr("runs are excluded; include them again in the Runs tree."));
    remark(std::ssize(review.proposals), Tr::tr("name seems to have changed; accept the rename under Rules."),
           Tr::tr("names seem to have changed; accept the renames under Rules."));
    remark(std::ssize(review.unmatched), Tr::tr("note or triage matches nothing now; see Rules."),
           Tr::tr("notes or triages match nothing now; see Rules."));
    m_notices->setNotices(notices);
}

void HistoryPage::showList()
{
    const ReviewPtr& review = m_content.review;
    if (!review)
        return;
    const Name selected =
        m_table->currentRow() < 0 ? Name() : m_table->tableModel().table().benchmark(m_table->currentRow());
    m_table->setEmptyText(
        review->history->timeline.commits.size() < 2
            ? isBusy() || selection().workspace().loading().isBusy()
                  ? Tr::tr("Reading the runs…")
                  : Tr::tr("A history needs runs of several commits. Open a folder that holds them.")
        : listsEvents() ? Tr::tr("No event: nothing here changed by more than the threshold. Steps lists every series.")
                        : Tr::tr("No series passes the filters."));
    EventsTable list =
        listsEvents() ? eventsTable(review, true) : EventsTable{findingsTable(review->history, review->findings, true)};
    m_eventRows = std::move(list.events);
    m_table->setTable(std::move(list.table));

    // The selected row may be gone, and its benchmark is then the nearest thing to it.
    const std::vector<int> rows = m_table->tableModel().shownRows();
    const auto nearest = std::ranges::find(rows, selected, m_table->tableModel().table().benchmark);
    if (!selected.isEmpty() && m_table->selectedRows().empty() && nearest != rows.end())
        m_table->selectRow(*nearest);
}

const Event* HistoryPage::currentEvent() const
{
    const int row = m_table->currentRow();
    if (row < 0 || listsEvents())
        return row < 0 ? nullptr : m_eventRows[row];
    const Finding& finding = m_content.review->findings[row];
    const auto found = std::ranges::find_if(m_content.review->events, [&](const Event& event) {
        return event.kind == finding.kind && std::ranges::any_of(event.findings, [&](const Finding& each) {
                   return each.series == finding.series && each.step == finding.step;
               });
    });
    return found == m_content.review->events.end() ? nullptr : &*found;
}

const Finding* HistoryPage::currentFinding() const
{
    if (!listsEvents())
        return m_table->currentRow() < 0 ? nullptr : &m_content.review->findings[m_table->currentRow()];
    const Event* event = currentEvent();
    return !event ? nullptr : m_charts->openedFinding() ? m_charts->openedFinding() : &event->findings.front();
}

void HistoryPage::showSelection()
{
    const ReviewPtr& review = m_content.review;
    if (!review)
        return;
    std::vector<int> rows = m_table->selectedBranches();
    const bool hasSelection = !rows.empty();
    if (!hasSelection)
        rows = m_table->tableModel().shownRows();
    if (listsEvents()) {
        const auto first = std::ranges::find_if(rows, [&](int row) { return m_eventRows[row]; });
        if (const Event* event = currentEvent() ? currentEvent() : first == rows.end() ? nullptr : m_eventRows[*first])
            m_charts->showBenchmarksOf(review, *event);
        else
            m_charts->showFindings(review,
                                   {review->findings.begin(),
                                    review->findings.begin() + (review->events.empty() && !review->findings.empty())},
                                   {});
    } else {
        std::vector<Finding> findings;
        QString subject;
        for (const int row : std::span(rows).first(hasSelection ? rows.size() : !rows.empty())) {
            findings.push_back(review->findings[row]);
            subject += m_table->tableModel().table().nameOf(row);
        }
        m_charts->showFindings(review, findings, subject);
    }
    showDetails();
}

/// In full, what the page has only one line for.
Details HistoryPage::overview() const
{
    Details details{.title = Tr::tr("History"), .paragraphs = {m_summary->text(), m_scope->text()}};
    details.paragraphs.removeAll(QString());
    details.paragraphs
        << Tr::tr("An event is a group of changes that one commit could explain. Select a row for its evidence.")
        << Tr::tr("Under Worse, \"9 of 10\" means that ten benchmarks got worse and nine of them still are.")
        << Tr::tr("Click two points of a full chart to compare them; right-click one to exclude its run.");
    constexpr size_t mostNotes = 30;
    for (const int row : m_table->tableModel().shownRows()) {
        if (details.facts.size() == mostNotes)
            break;
        if (!listsEvents())
            details.addFact(rowNameOf(m_content.review->findings[row]), m_content.review->findings[row].notes());
        else if (const Event* event = m_eventRows[row])
            details.addFact(event->suspect().label(), event->triage.note);
    }
    return details;
}

void HistoryPage::showDetails()
{
    const Finding* finding = currentFinding();
    const Event* event = currentEvent();
    if (!finding) {
        setDetails(overview());
    } else if (listsEvents() && !m_charts->openedFinding()) {
        setDetails(eventDetails(*event));
    } else {
        // Its commit may be another than the event's, if this series was not measured there.
        Details details = findingDetails(*finding);
        details.addFact(Tr::tr("Part of the event"), event ? event->id() : QString());
        setDetails(details);
    }
    enableActions();
}

} // namespace benchlens
