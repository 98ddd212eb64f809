#include "items/tables/events_table.h"

#include "base/text.h"
#include "items/event_text.h"

#include <QRegularExpression>

#include <algorithm>

namespace benchlens {
namespace {

struct EventLine {
    const Event* event = nullptr; ///< null for a group
    Event::Standing standing = Event::Standing::Open;
    qsizetype count = 0;
};

QString benchmarksText(const Event& event)
{
    return event.benchmarks().size() == 1 ? event.benchmarks().front() : listed(event.families());
}

/// In a narrow column, GitHub's words would leave no room for the number and the branch.
std::function<QString(int)> subjectsOf(const std::function<QString(int)>& whole, bool areBrief)
{
    static const QRegularExpression merge(R"(^Merge pull request (#\d+) from [^/ ]+/)");
    return [=](int row) { return areBrief ? whole(row).replace(merge, R"(\1 )") : whole(row); };
}

/// "3 of 25", where the others have come back.
QString countText(const Event& event, Lean lean)
{
    const qsizetype count = event.benchmarkCount(lean);
    const qsizetype standing = lean == Lean::Worse && !event.isFolded() ? event.stillWorseCount() : count;
    return count == 0          ? QString()
           : standing == count ? asText(count)
                               : Tr::tr("%1 of %2").arg(asText(standing), asText(count));
}

} // namespace

std::vector<int> EventsTable::rowsOf(Event::Standing standing) const
{
    std::vector<int> rows = table.allRows();
    std::erase_if(rows, [&](int row) { return !events[row] || events[row]->standing != standing; });
    return rows;
}

EventsTable eventsTable(const ReviewPtr& review, bool isForWindow)
{
    EventsTable made;
    Table& table = made.table;
    std::vector<EventLine> lines;
    int group = -1;
    for (const Event& event : review->events) {
        if (group < 0 || lines[group].standing != event.standing) {
            group = static_cast<int>(lines.size());
            lines.push_back({nullptr, event.standing});
            table.parents.push_back(-1);
        }
        ++lines[group].count;
        lines.push_back({&event, event.standing});
        table.parents.push_back(group);
    }
    std::ranges::transform(lines, std::back_inserter(made.events), &EventLine::event);

    using Line = const EventLine&;
    const ItemAccess of(std::move(lines), review);
    const auto text = [&](const auto& read) {
        return of([read](Line line) { return line.event ? QString(std::invoke(read, *line.event)) : QString(); });
    };
    const auto number = [&](const auto& read) {
        return of([read](Line line) { return line.event ? static_cast<double>(read(*line.event)) : notANumber; });
    };
    const auto count = [&](const QString& title, Lean lean) {
        return Column{title, text([lean](const Event& event) { return countText(event, lean); }),
                      number([lean](const Event& event) { return event.benchmarkCount(lean); })};
    };
    const auto tone = of([](Line line) { return line.event ? toneOf(*line.event) : Tone::Plain; });
    const auto place = number([](const Event& event) { return event.commit; });
    const auto ofSuspect = [&](QString TimelineCommit::* fact) {
        return text([fact](const Event& event) {
            return event.kind == Finding::Kind::Drift ? QString() : event.suspect().*fact;
        });
    };
    table.rowCount = of.count();
    table.columns = {
        {Tr::tr("Event"), of([isForWindow](Line line) {
             if (!line.event)
                 return Tr::tr("%1 (%2)").arg(titleOf(line.standing), asText(line.count));
             return isForWindow ? line.event->suspect().label() : line.event->id();
         })},
        {Tr::tr("Date"), text([](const Event& event) { return dateText(event.suspect()); }), place, {}, {}, true},
        explained(count(Tr::tr("Worse"), Lean::Worse),
                  Tr::tr("How many benchmarks got worse. 9 of 10 means that ten did, and nine still are.")),
        explained(count(Tr::tr("Better"), Lean::Better), Tr::tr("How many benchmarks got better.")),
        explained(
            {Tr::tr("Change"), text([](const Event& event) { return changeText(event); }),
             number([](const Event& event) {
                 return ratioOf(event.findings.front().start(), event.findings.front().after).value_or(notANumber);
             }),
             tone},
            Tr::tr("The new value against the old one. An event shows its largest regression that still lasts, if it "
                   "has one.")),
        {Tr::tr("Benchmarks"), text(benchmarksText)},
        {Tr::tr("Cause"),
         text([](const Event& event) {
             return event.kind == Finding::Kind::Step ? textOf(event.cause) : event.findings.front().status();
         }),
         {},
         of([](Line line) { return line.event && line.event->cause == Cause::Unknown ? Tone::Muted : Tone::Plain; })},
        {Tr::tr("State"), text(stateText)},
        {Tr::tr("Subject"), subjectsOf(ofSuspect(&TimelineCommit::subject), isForWindow)},
        {Tr::tr("Author"), ofSuspect(&TimelineCommit::author)},
        {Tr::tr("Owner"), text([](const Event& event) { return event.triage.owner; })},
    };
    table.markSecondary({Tr::tr("Author")});
    if (!isForWindow) {
        table.columns.insert(table.columns.end() - 2, {Tr::tr("Suspects"), text(&Event::suspects)});
        table.columns.push_back({Tr::tr("Note"), text([](const Event& event) {
                                     return joinedCaption({event.triage.note, event.triage.link});
                                 })});
    }
    table.key = of([](Line line) { return line.event ? line.event->id() : keyOf(line.standing); });
    table.benchmark =
        of([](Line line) { return line.event ? line.event->findings.front().series->benchmark : Name(); });
    table.searchTexts = of([](Line line) {
        return line.event ? line.event->benchmarks()
                                << line.event->id() << line.event->suspect().subject << line.event->suspect().author
                                << line.event->triage.owner << line.event->triage.note
                          : QStringList();
    });
    table.isGroup = of([](Line line) { return !line.event; });
    table.startsOpen =
        of([first = review->events.empty() ? Event::Standing::Open : review->events.front().standing](Line line) {
            return line.standing < Event::Standing::Triaged || line.standing == first;
        });
    table.spansColumns = table.isGroup;
    return made;
}

} // namespace benchlens
