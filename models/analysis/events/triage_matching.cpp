#include "analysis/events/triage_matching.h"

#include <algorithm>

namespace benchlens {
namespace {

/// An unconfirmed point becomes a step when the next commit bears it out.
bool areAlike(const QString& kind, const QString& other)
{
    static const QStringList changes = {"step", "unconfirmed"};
    return kind == other || (changes.contains(kind) && changes.contains(other));
}

struct TriageMatch {
    const TriageRecord* record = nullptr;
    Event* event = nullptr;
    bool isAtItsCommit = false;
    qsizetype shared = 0; ///< findings that the record was about
};

void addMatches(std::vector<TriageMatch>& matches, std::span<Event> events, const Timeline& timeline,
                const TriageRecord& record, NameLookup& names)
{
    const std::optional<int> commit = timeline.find(record.commit);
    const std::optional<int> good = timeline.find(record.lastGood);
    const std::optional<int> bad = timeline.find(record.firstBad);
    if (!commit && !good && !bad)
        return;
    // Where an end's runs are gone, the range closes in on what is left.
    const int firstBad = bad ? *bad : commit ? *commit : *good + 1;
    const int lastGood = good.value_or(commit.value_or(firstBad) - 1);
    QSet<Name> benchmarks;
    for (const QString& benchmark : record.benchmarks)
        benchmarks.insert(names.successorOf(Name(benchmark)));
    for (Event& event : events) {
        if (!areAlike(event.kindKey(), record.kind))
            continue;
        const auto shared = std::ranges::count_if(event.findings, [&](const Finding& each) {
            return benchmarks.contains(each.series->benchmark) && each.lastGood() < firstBad &&
                   lastGood < each.firstBad();
        });
        const bool isAtItsCommit =
            event.kind != Finding::Kind::Drift && event.commit == commit && event.kindKey() == record.kind;
        if (shared > 0 || isAtItsCommit)
            matches.push_back({&record, &event, isAtItsCommit, shared});
    }
}

/// An event that fell apart passes its triage to each part. Another step of the same series is no such part.
bool isSplitFrom(const TriageMatch& match, const Event& owner)
{
    const auto isInOwner = [&](const Finding& each) {
        return std::ranges::count(owner.findings, each.series, &Finding::series) > 0;
    };
    return match.shared == std::ssize(match.event->findings) && std::ranges::none_of(match.event->findings, isInOwner);
}

/// A closed event opens again if it has grown much worse since, or if it is marked as fixed and later runs still show
/// it.
bool mustReopen(const Event& event, const TriageRecord& record)
{
    constexpr int enoughLaterPoints = 3;
    const std::optional<int> newest = event.history().timeline.find(record.newestCommit);
    const auto lasts = [&](const Finding& each) {
        const HistoryPoints& points = each.series->points;
        return each.step && each.isAlarming() &&
               points.end() - std::ranges::upper_bound(points, *newest, {}, &HistoryPoint::commit) >= enoughLaterPoints;
    };
    if (record.triage.state == TriageState::Fixed && newest && std::ranges::any_of(event.findings, lasts))
        return true;
    return !record.newestCommit.isEmpty() &&
           event.worsening() > 2 * record.worsening + event.findings.front().series->threshold;
}

void takeTriage(Event& event, const TriageRecord& record)
{
    event.triage = record.triage;
    if (record.triage.isClosed() && mustReopen(event, record))
        event.reopenedFrom = std::exchange(event.triage.state, TriageState::New);
}

} // namespace

QStringList attachTriage(std::span<Event> events, const History& history, const TriageRecords& records)
{
    NameLookup names({}, history.joins);
    std::vector<TriageMatch> matches;
    for (const TriageRecord& record : records)
        addMatches(matches, events, history.timeline, record, names);
    std::ranges::stable_sort(matches, std::greater(),
                             [](const TriageMatch& each) { return std::pair(each.isAtItsCommit, each.shared); });
    QHash<const TriageRecord*, const Event*> owners;
    for (const TriageMatch& match : matches) {
        if (owners.contains(match.record) || !match.event->recordKey.isEmpty())
            continue;
        owners.insert(match.record, match.event);
        match.event->recordKey = match.record->key();
        takeTriage(*match.event, *match.record);
    }
    for (const TriageMatch& match : matches) {
        const Event* owner = owners.value(match.record);
        if (owner && match.event->recordKey.isEmpty() && match.event->triage.isEmpty() && isSplitFrom(match, *owner))
            takeTriage(*match.event, *match.record);
    }
    QStringList unmatched;
    for (const TriageRecord& record : records) {
        if (!owners.contains(&record) && !record.triage.isEmpty())
            unmatched.append(record.key());
    }
    return unmatched;
}

TriageRecord newRecordOf(const Event& event)
{
    const std::vector<TimelineCommit>& commits = event.history().timeline.commits;
    return {{},
            event.kindKey(),
            event.suspect().id,
            commits[std::max(0, event.lastGood)].id,
            commits[event.firstBad].id,
            event.benchmarks()};
}

void setTriage(Annotations& annotations, const Event& event, const Triage& triage)
{
    for (const Finding& finding : event.findings) {
        if (event.triage.isClosed() && !triage.isClosed() && annotations.remarks.contains(finding.key()))
            annotations.remarks[finding.key()].isDismissed = false;
    }
    TriageRecord record = annotations.triage.value(event.recordKey, newRecordOf(event));
    if (triage.state != record.triage.state || event.reopenedFrom) {
        const std::vector<TimelineCommit>& commits = event.history().timeline.commits;
        record.worsening = event.worsening();
        record.newestCommit = std::ranges::find_if(commits.rbegin(), commits.rend(), &TimelineCommit::formsSteps)->id;
    }
    record.triage = triage;
    record.benchmarks += event.benchmarks();
    record.benchmarks.removeDuplicates();
    // An empty record is kept only to stop an event from sharing another's.
    if (triage.isEmpty() && (!event.recordKey.isEmpty() || event.triage.isEmpty()))
        annotations.triage.remove(record.key());
    else
        annotations.triage.insert(record.key(), record);
}

} // namespace benchlens
