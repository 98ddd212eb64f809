#include "analysis/events/review.h"

#include "analysis/events/causes.h"
#include "analysis/events/grouping.h"
#include "analysis/events/triage_matching.h"
#include "analysis/history/remark_matching.h"
#include "base/text.h"

#include <algorithm>

namespace benchlens {
namespace {

/// Gives the commits that had nothing.
QStringList dismiss(std::vector<Finding>& findings, const Timeline& timeline, const QStringList& commits)
{
    std::vector<Finding*> all(findings.size());
    std::ranges::transform(findings, all.begin(), [](Finding& each) { return &each; });
    QStringList idle;
    for (const QString& name : commits) {
        const std::optional<int> commit = timeline.find(name);
        const std::vector<Finding*> found = commit ? findingsAt(all, *commit) : std::vector<Finding*>();
        for (Finding* finding : found)
            finding->remark.isDismissed = true;
        if (found.empty())
            idle.append(name);
    }
    return idle;
}

/// What was said of its steps one by one stands for an event that has no triage of its own.
Triage triageFromRemarks(const Event& event)
{
    QStringList notes;
    for (const Finding& finding : event.findings)
        notes.append(finding.remark.note);
    notes.removeAll(QString());
    notes.removeDuplicates();
    const auto isDismissed = [](const Finding& each) { return each.remark.isDismissed; };
    const bool isSettled =
        std::ranges::any_of(event.findings, isDismissed) && std::ranges::none_of(event.findings, &Finding::isAlarming);
    return {isSettled ? TriageState::Accepted : TriageState::New, notes.join("; ")};
}

void applyTriage(Event& event)
{
    constexpr qsizetype enoughTogether = 3;
    const bool isBorneOut = std::ranges::count_if(event.findings, &Finding::isRegression) >= enoughTogether;
    for (Finding& finding : event.findings) {
        finding.isFaint &= !isBorneOut;
        finding.closedAs = event.triage.isClosed() ? textOf(event.triage.state) : QString();
    }
    if (event.triage.isEmpty())
        event.triage = triageFromRemarks(event);
}

void narrow(Review& review, const ReviewFilter& filter)
{
    const std::vector<bool> tracks = chosenTracks(*review.history, filter);
    const auto isElsewhere = [&](const Finding& each) { return !tracks[each.series->track]; };
    for (Event& event : review.events)
        std::erase_if(event.findings, isElsewhere);
    std::erase_if(review.events, [&](const Event& event) {
        return event.findings.empty() || event.firstBad < filter.firstCommit ||
               filter.state.value_or(event.triage.state) != event.triage.state;
    });
    std::erase_if(review.findings, [&](const Finding& each) {
        return isElsewhere(each) || filter.state || (each.commit >= 0 && each.firstBad() < filter.firstCommit);
    });
}

} // namespace

std::vector<const Event*> Review::eventsCalled(const QString& name) const
{
    const std::optional<int> commit = history->timeline.find(name);
    const auto where = [&](const auto& fits) {
        std::vector<const Event*> found;
        for (const Event& event : events) {
            if (fits(event))
                found.push_back(&event);
        }
        return found;
    };
    const std::vector<const Event*> named = where([&](const Event& event) {
        return event.id() == name || (event.kind == Finding::Kind::Step && event.commit == commit);
    });
    return !named.empty() || !commit ? named : where([&](const Event& event) {
        return event.kind != Finding::Kind::Drift && event.lastGood < *commit && *commit <= event.firstBad;
    });
}

std::vector<bool> chosenTracks(const History& history, const ReviewFilter& filter)
{
    std::vector<bool> chosen(history.tracks.size(), true);
    for (const auto& [label, wanted] :
         {std::pair(&Track::variant, filter.variant), {&Track::machine, filter.machine}}) {
        const bool isWhole = std::ranges::count(history.tracks, wanted, label) > 0;
        for (size_t track = 0; track < chosen.size() && !wanted.isEmpty(); ++track) {
            const QString& own = history.tracks[track].*label;
            chosen[track] = chosen[track] && (isWhole ? own == wanted : containsFromWordStart(own, wanted));
        }
    }
    return chosen;
}

QString faultOfTracks(const History& history, const ReviewFilter& filter)
{
    const std::vector<bool> chosen = chosenTracks(history, filter);
    if (chosen.empty() || std::ranges::count(chosen, true) > 0)
        return {};
    QStringList names;
    for (const Track& track : history.tracks)
        names.append(joinedCaption({filter.variant.isEmpty() ? QString() : track.variant,
                                    filter.machine.isEmpty() ? QString() : track.machine}));
    names.removeDuplicates();
    names.removeAll(QString());
    return names.isEmpty() ? Tr::tr("these runs have no variants")
                           : Tr::tr("no run is of '%1'; there are: %2")
                                 .arg(joinedCaption({filter.variant, filter.machine}), names.join("; "));
}

Review reviewOf(const HistoryPtr& history, const Annotations& said, const ReviewFilter& filter,
                const QStringList& dismissedCommits)
{
    Review review{.history = history, .findings = findingsOf(*history), .proposals = proposeJoins(*history)};
    for (const FindingKey& key : attachRemarks(review.findings, *history, said.remarks)) {
        const StepRemark remark = said.remarks[key];
        review.unmatched.push_back({shortCommit(key.place), key.series.benchmark,
                                    joinedCaption({remark.isDismissed ? Tr::tr("dismissed") : QString(), remark.note}),
                                    key});
    }
    review.idleDismissals = dismiss(review.findings, history->timeline, dismissedCommits);
    review.events = takeEvents(review.findings);
    findCauses(review.events, *history);
    for (const QString& key : attachTriage(review.events, *history, said.triage)) {
        const TriageRecord record = said.triage[key];
        review.unmatched.push_back(
            {shortCommit(record.commit), listed(record.benchmarks, 2), record.triage.describe(), key});
    }
    for (Event& event : review.events)
        applyTriage(event);
    narrow(review, filter);
    for (Event& event : review.events) {
        settle(event);
        review.findings.insert(review.findings.end(), event.findings.begin(), event.findings.end());
    }
    std::ranges::stable_sort(review.events, {}, [](const Event& event) {
        return std::tuple(event.standing, event.kind == Finding::Kind::Drift, -event.commit);
    });
    sortByUrgency(review.findings);
    return review;
}

} // namespace benchlens
