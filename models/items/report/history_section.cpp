#include "items/report/sections.h"

#include "base/text.h"
#include "items/charts/history_chart.h"
#include "items/charts/small_charts.h"
#include "items/event_text.h"
#include "items/tables/events_table.h"

#include <algorithm>

namespace benchlens {
namespace {

using TextRole = Report::Text::Role;

QString labelWithDate(const TimelineCommit& commit)
{
    return commit.date ? Tr::tr("%1 (%2)").arg(commit.label(), dateText(commit)) : commit.label();
}

/// "+43.0% in BM_Sort at 1a2b3c4 (2026-01-31)".
QString headlineOf(const Event& event)
{
    const Lean lean = event.kind == Finding::Kind::Failing ? Lean::Neither : event.findings.front().lean();
    const QString name = event.benchmarks().size() == 1 ? event.benchmarks().front() : event.families().front();
    return (event.kind == Finding::Kind::Failing ? Tr::tr("%2 has been %1 since %3")
            : event.kind == Finding::Kind::Drift ? Tr::tr("%1 in %2, slowly, up to %3")
                                                 : Tr::tr("%1 in %2 at %3"))
        .arg(changeText(event) + (lean == Lean::Neither ? QString()
                                  : lean == Lean::Worse ? Tr::tr(" (worse)")
                                                        : Tr::tr(" (better)")),
             elidedMiddle(name, 70), labelWithDate(event.suspect()));
}

void describeEvent(Report::Section& section, const HistoryPtr& history, const Event& event)
{
    const Finding& first = event.findings.front();
    section.say(headlineOf(event), TextRole::Heading);
    section.say(explanationOf(event).join(u' '));
    section.say(
        joinedCaption({event.suspect().subject, event.suspect().author,
                       event.kind == Finding::Kind::Step ? Tr::tr("suspects: %1").arg(event.suspects()) : QString()}),
        TextRole::Remark);
    HistoryView view;
    if (event.kind != Finding::Kind::Drift)
        std::tie(view.firstCommit, view.lastCommit) = commitsAround(first);
    Chart chart = historyChart(history, {&first, 1}, view);
    // The heading above has the change. A series that lacks the event's commit shows it at a neighbour.
    const bool showsElsewhere = first.step && first.commit != event.commit;
    chart.subtitle = joinedCaption(
        {std::exchange(chart.title, {}), first.track().variant,
         showsElsewhere ? Tr::tr("this series shows it at %1").arg(history->timeline.commits[first.commit].label())
                        : QString()});
    if (!chart.isEmpty())
        section.blocks.emplace_back(Report::Figure{fixedChart(std::move(chart)), 1, 230});
}

void listEvents(Report::Section& section, const ReviewPtr& review)
{
    EventsTable list = eventsTable(review, true);
    const auto hasState = [](const Event& event) {
        return event.standing != Event::Standing::Improved && event.standing <= Event::Standing::Triaged &&
               stateText(event) != textOf(TriageState::New);
    };
    QStringList leftOut = {Tr::tr("Author"), Tr::tr("Owner"), Tr::tr("Better")};
    if (std::ranges::none_of(review->events, hasState))
        leftOut.append(Tr::tr("State"));
    std::erase_if(list.table.columns, [&](const Column& column) { return leftOut.contains(column.title); });
    for (Column& column : list.table.columns) {
        if (column.title == Tr::tr("Benchmarks"))
            column.text = [events = list.events, review](int row) {
                const Event& event = *events[row];
                return elidedMiddle(listed(event.families(), 1), 48);
            };
        else if (column.title == Tr::tr("Subject"))
            column.text = [whole = column.text](int row) {
                return whole(row).size() > 80 ? whole(row).left(79) + u'…' : whole(row);
            };
    }
    for (const auto& [standing, most] :
         {std::pair(Event::Standing::Open, 100), {Event::Standing::Improved, 6}, {Event::Standing::Triaged, 30}}) {
        if (const std::vector<int> rows = list.rowsOf(standing); !rows.empty()) {
            section.say(titleOf(standing), TextRole::Heading);
            section.list(list.table, rows, most);
            if (standing == Event::Standing::Open)
                section.say(Tr::tr("Worse counts benchmarks: with \"9 of 10\", one has recovered since. Change is the "
                                   "largest, and Benchmarks names families."),
                            TextRole::Remark);
        }
    }
}

void addNotes(Report::Section& section, const Review& review)
{
    QStringList notes;
    for (const Event& event : review.events) {
        if (!event.recordKey.isEmpty())
            notes.append(event.id() + ": " + event.triage.describe());
    }
    for (const Finding& finding : review.findings) {
        if (finding.remark.isEmpty())
            continue;
        const QString commit =
            finding.commit < 0 ? QString() : review.history->timeline.commits[finding.commit].label();
        notes.append(joinedCaption({review.history->labelOf(*finding.series), commit}) + ": " + finding.notes());
    }
    if (!notes.isEmpty())
        section.say(Tr::tr("Notes"), TextRole::Heading);
    for (const QString& note : std::as_const(notes))
        section.say(note);
    for (const QString& note : reviewNotes({.history = review.history, .unmatched = review.unmatched}))
        section.say(note, TextRole::Remark);
    if (!review.proposals.empty())
        section.say(
            Tr::tr("%1 to have changed, and a change across a renaming is not found until the names are joined.")
                .arg(counted(std::ssize(review.proposals), Tr::tr("name seems"), Tr::tr("names seem"))),
            TextRole::Remark);
}

} // namespace

Report::Section historySection(const ReviewPtr& review, const std::vector<const Event*>& described)
{
    const HistoryPtr& history = review->history;
    Report::Section section{
        Tr::tr("History"), reviewSummary(*review),
        std::ranges::count(review->events, Event::Standing::Open, &Event::standing) > 0 ? Tone::Bad : Tone::Plain};
    const std::vector<TimelineCommit>& commits = history->timeline.commits;
    if (!commits.empty())
        section.findings.push_back(
            {Tr::tr("%1, as of %2.").arg(section.summary.section(u';', 0, 0), labelWithDate(commits.back()))});
    for (const Event* event : described) {
        const qsizetype worse = event->benchmarkCount(Lean::Worse);
        section.findings.push_back(
            {headlineOf(*event) + (worse > 1 ? Tr::tr("; in all, %1 benchmarks got worse there.").arg(worse) : ".")});
    }
    QStringList failing;
    for (const Event& event : review->events) {
        if (event.kind == Finding::Kind::Failing && !event.isFolded() && std::ranges::count(described, &event) == 0)
            failing.append(headlineOf(event));
    }
    if (!failing.isEmpty())
        section.findings.push_back({listed(failing, 5) + u'.'});

    section.say(historySummary(*history), TextRole::Remark);
    for (const QString& warning : history->timeline.warnings)
        section.say(warning, TextRole::Warning);
    for (const Event* event : described)
        describeEvent(section, history, *event);
    listEvents(section, review);
    addNotes(section, *review);
    if (review->events.empty())
        section.draw(historyChart(history, review->findings, {.isRelative = true}));
    return section;
}

} // namespace benchlens
