#include "history/history_page.h"

#include "analysis/events/triage_matching.h"
#include "base/text.h"
#include "history/history_charts.h"
#include "history/rules_dialog.h"
#include "history/triage_dialogs.h"
#include "items/event_text.h"
#include "items/tables/history_table.h"
#include "widgets/controls.h"
#include "widgets/saving.h"
#include "widgets/table_view.h"

#include <QClipboard>
#include <QGuiApplication>

#include <algorithm>

namespace benchlens {

namespace {

/// Of all the event's suites, on the machine and variant of its largest change: others must not pool with those.
std::vector<Side> sidesAround(const Event& event, int before, int after)
{
    const Finding& largest = event.findings.front();
    std::vector<Side> sides = {event.history().sideAt(*largest.series, before),
                               event.history().sideAt(*largest.series, after)};
    QSet<const Track*> taken = {&largest.track()};
    for (const Finding& finding : event.findings) {
        const Track& track = finding.track();
        if (taken.contains(&track) || track.machine != largest.track().machine ||
            track.variant != largest.track().variant || track.runsAt(before).empty() || track.runsAt(after).empty())
            continue;
        taken.insert(&track);
        std::ranges::copy(track.runsAt(before), std::back_inserter(sides.front().runs));
        std::ranges::copy(track.runsAt(after), std::back_inserter(sides.back().runs));
    }
    return sides;
}

} // namespace

void HistoryPage::addRowActions()
{
    // An action's object name says what it needs.
    const auto add = [this](const QString& text, const char* need, const auto& act) {
        QAction* action = m_table->addAction(text, this, act);
        action->setObjectName(need);
        return action;
    };
    add(Tr::tr("Copy suspect range"), "suspects", [this] {
        const std::vector<TimelineCommit>& commits = m_content.history->timeline.commits;
        QGuiApplication::clipboard()->setText(commits[suspectRange().first].label() + ".." +
                                              commits[suspectRange().second].label());
    });
    m_dismissal = add({}, "finding", &HistoryPage::toggleDismissal);
    add(Tr::tr("Bisect…"), "suspects", &HistoryPage::requestBisection)->setVisible(BENCHLENS_HAS_PROBE == 1);
    add(Tr::tr("Mute or give a threshold…"), "finding", [this] {
        editBenchmarkRule(this, selection(), *m_content.history, currentFinding()->series->benchmark.text());
    });
    add(Tr::tr("Copy as Markdown"), "event", &HistoryPage::copyBugReport)->setShortcut(QKeySequence("Ctrl+M"));
    add(Tr::tr("Triage…"), "event", &HistoryPage::triageEvent)->setShortcut(QKeySequence("Ctrl+T"));
    add(Tr::tr("Note…"), "finding", &HistoryPage::editNote)->setShortcut(QKeySequence("Ctrl+N"));

    connect(m_triage, &QToolButton::clicked, this, &HistoryPage::triageEvent);
    connect(m_markdown, &QToolButton::clicked, this, &HistoryPage::copyBugReport);
    connect(m_rules, &QToolButton::clicked, this, &HistoryPage::showRules);
    connect(m_compare, &QToolButton::clicked, this, [this] { openSides(&HistoryPage::compareRequested); });
    connect(m_machines, &QToolButton::clicked, this, [this] { openSides(&HistoryPage::machinesRequested); });
    connect(m_table, &TableView::activated, m_compare, &QToolButton::click);
    enableActions();
}

void HistoryPage::enableActions()
{
    const Finding* finding = currentFinding();
    const bool hasEvent = currentEvent();
    const QHash<QString, bool> has = {
        {"finding", finding},
        {"event", hasEvent},
        {"suspects", finding && (finding->step || finding->kind == Finding::Kind::Unconfirmed)}};
    for (QAction* action : m_table->actions())
        action->setEnabled(has[action->objectName()]);
    if (listsEvents())
        m_dismissal->setText(hasEvent && currentEvent()->triage.isClosed() ? Tr::tr("Reopen")
                                                                           : Tr::tr("Mark as accepted"));
    else
        m_dismissal->setText(finding && finding->remark.isDismissed ? Tr::tr("Count this step again")
                                                                    : Tr::tr("Dismiss this step"));
    for (QToolButton* button : {m_triage, m_markdown})
        button->setEnabled(hasEvent);
    for (QToolButton* button : {m_compare, m_machines})
        button->setEnabled(!sidesToCompare().empty());
    m_rules->setEnabled(m_content.review != nullptr);
}

void HistoryPage::triageEvent()
{
    const ReviewPtr review = m_content.review; // new runs may replace it while the dialog is open
    const Event& event = *currentEvent();
    if (const std::optional<Triage> triage = askForTriage(this, event))
        saveTriage(event, *triage);
}

void HistoryPage::editNote()
{
    const ReviewPtr review = m_content.review;
    const Event* event = listsEvents() ? currentEvent() : nullptr;
    const Finding finding = *currentFinding();
    const QString about =
        joinedCaption({event ? event->id() : rowNameOf(finding), finding.status(), finding.changeText()});
    const std::optional<QString> note =
        askForLine(this, Tr::tr("Note"), about, event ? event->triage.note : finding.remark.note);
    if (note && event)
        saveTriage(*event, {event->triage.state, *note, event->triage.owner, event->triage.link});
    else if (note)
        saveRemark(finding.key(), {selection().annotations().remarks.value(finding.key()).isDismissed, *note});
}

void HistoryPage::toggleDismissal()
{
    if (listsEvents()) {
        Triage triage = currentEvent()->triage;
        triage.state = triage.isClosed() ? TriageState::New : TriageState::Accepted;
        return saveTriage(*currentEvent(), triage);
    }
    const StepRemark remark = selection().annotations().remarks.value(currentFinding()->key());
    saveRemark(currentFinding()->key(), {!remark.isDismissed, remark.note});
}

void HistoryPage::saveTriage(const Event& event, const Triage& triage)
{
    Annotations annotations = selection().annotations();
    setTriage(annotations, event, triage);
    selection().setAnnotations(annotations);
}

void HistoryPage::saveRemark(const FindingKey& key, const StepRemark& remark)
{
    Annotations annotations = selection().annotations();
    annotations.remarks.insert(key, remark);
    selection().setAnnotations(annotations);
}

void HistoryPage::copyBugReport()
{
    QGuiApplication::clipboard()->setText(
        bugReport(m_content.review, *currentEvent(), selection().historyChoices().repository));
    announce(this, Tr::tr("Copied as Markdown"));
}

std::pair<int, int> HistoryPage::suspectRange() const
{
    return listsEvents() ? std::pair(currentEvent()->lastGood, currentEvent()->firstBad)
                         : std::pair(currentFinding()->lastGood(), currentFinding()->firstBad());
}

void HistoryPage::requestBisection()
{
    const Series& series = *currentFinding()->series;
    const std::vector<TimelineCommit>& commits = m_content.history->timeline.commits;
    emit bisectRequested({{"repository", selection().historyChoices().repository},
                          {"good", commits[suspectRange().first].id},
                          {"bad", commits[suspectRange().second].id},
                          {"filter", u'^' + QRegularExpression::escape(series.benchmark.text()) + u'$'},
                          {"metric", series.metric.text()}});
}

void HistoryPage::showRules()
{
    RulesDialog dialog(selection(), this);
    dialog.setReview(m_content.review);
    connect(this, &HistoryPage::reviewChanged, &dialog, &RulesDialog::setReview);
    dialog.exec();
}

std::vector<Side> HistoryPage::sidesToCompare() const
{
    if (std::vector<Side> picked = m_charts->pickedSides(); !picked.empty())
        return picked;
    const Finding* finding = currentFinding();
    if (!finding || finding->commit < 0)
        return {};
    const Series& series = *finding->series;
    const auto after = std::ranges::lower_bound(series.points, finding->commit, {}, &HistoryPoint::commit);
    if (after == series.points.begin())
        return {};
    const int before =
        finding->kind == Finding::Kind::Drift ? series.points[series.drift->first].commit : std::prev(after)->commit;
    if (listsEvents() && !m_charts->openedFinding())
        return sidesAround(*currentEvent(), before, finding->commit);
    return {m_content.history->sideAt(series, before), m_content.history->sideAt(series, finding->commit)};
}

void HistoryPage::openSides(void (HistoryPage::*request)())
{
    selection().setSides(sidesToCompare());
    (this->*request)();
}

} // namespace benchlens
