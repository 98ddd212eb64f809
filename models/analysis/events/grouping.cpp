#include "analysis/events/grouping.h"

#include <algorithm>
#include <map>

namespace benchlens {
namespace {

using Kind = Finding::Kind;

/// A finding with its suspects, which are the commits after `lastGood` up to `firstBad`.
struct Suspected {
    Finding finding;
    int lastGood = 0;
    int firstBad = 0;
    int commit = -1; ///< of its event

    bool suspects(int each) const { return lastGood < each && each <= firstBad; }
    size_t companionKey(int at) const
    {
        return qHashMulti(0, at, finding.series->benchmark, finding.after > finding.before);
    }
};

/// One commit cannot explain two steps of one series, so their suspects are cut apart.
std::vector<Suspected> withSuspects(std::vector<Finding> findings)
{
    std::vector<Suspected> all;
    for (Finding& finding : findings) {
        Suspected next{{}, std::min(finding.lastGood(), finding.commit - 1), finding.firstBad()};
        if (!all.empty() && all.back().finding.series == finding.series && next.lastGood < all.back().firstBad) {
            const int lastOfEarlier = finding.series->points[finding.step->index - 1].commit;
            next.lastGood = all.back().firstBad = std::min(all.back().firstBad, lastOfEarlier);
        }
        next.finding = std::move(finding);
        all.push_back(std::move(next));
    }
    return all;
}

/// Takes the commit with the most weight, gives it every finding that suspects it, and repeats.
void assignGreedily(std::vector<Suspected>& all, const Timeline& timeline)
{
    // Whole numbers, so that taking a finding's weight away again leaves no rounding to decide a tie.
    constexpr qint64 unit = 1 << 24;
    std::vector<qint64> weights(timeline.commits.size());
    const auto weigh = [&](const Suspected& each, int sign) {
        const auto range = std::span(timeline.commits).subspan(each.lastGood + 1, each.firstBad - each.lastGood);
        const qint64 share = unit / std::ranges::count_if(range, &TimelineCommit::formsSteps);
        for (int commit = each.lastGood + 1; commit <= each.firstBad; ++commit)
            weights[commit] += timeline.commits[commit].formsSteps() ? sign * share : 0;
        weights[each.finding.commit] += sign * unit;
    };
    std::vector<Suspected*> waiting;
    for (Suspected& each : all)
        weigh(*waiting.emplace_back(&each), 1);
    while (!waiting.empty()) {
        const auto commit = static_cast<int>(std::ranges::max_element(weights) - weights.begin());
        std::erase_if(waiting, [&](Suspected* each) {
            if (!each->suspects(commit))
                return false;
            each->commit = commit;
            weigh(*each, -1);
            return true;
        });
    }
}

/// A rarely used machine's step suspects many commits. It belongs where its benchmark moved on other machines too.
void joinCompanions(std::vector<Suspected>& all)
{
    QHash<size_t, int> counts;
    for (const Suspected& each : all)
        ++counts[each.companionKey(each.commit)];
    for (Suspected& each : all) {
        if (counts[each.companionKey(each.commit)] > 1)
            continue;
        for (int commit = each.lastGood + 1; commit <= each.firstBad; ++commit) {
            if (commit != each.commit && counts.value(each.companionKey(commit)) > 0) {
                --counts[each.companionKey(each.commit)];
                ++counts[each.companionKey(commit)];
                each.commit = commit;
                break;
            }
        }
    }
}

void addByCommit(std::vector<Event>& events, Kind kind, std::vector<Finding> findings)
{
    const Timeline& timeline = findings.front().history->timeline;
    std::vector<Suspected> all = withSuspects(std::move(findings));
    assignGreedily(all, timeline);
    joinCompanions(all);
    std::map<int, Event> byCommit;
    for (Suspected& each : all) {
        Event& event =
            byCommit.try_emplace(each.commit, Event{kind, each.commit, each.lastGood, each.firstBad}).first->second;
        event.lastGood = std::max(event.lastGood, each.lastGood);
        event.firstBad = std::min(event.firstBad, each.firstBad);
        event.findings.push_back(std::move(each.finding));
    }
    for (auto& [commit, event] : byCommit)
        events.push_back(std::move(event));
}

/// No commit is to blame for a drift, so those of a family go together.
void addDrifts(std::vector<Event>& events, std::vector<Finding> findings)
{
    std::map<QString, Event> byFamily;
    for (Finding& each : findings) {
        Event& event =
            byFamily.try_emplace(stemOf(each.series->benchmark.text()), Event{Kind::Drift, 0, each.lastGood()})
                .first->second;
        event.lastGood = std::min(event.lastGood, each.lastGood());
        event.commit = event.firstBad = std::max(event.firstBad, each.firstBad());
        event.findings.push_back(std::move(each));
    }
    for (auto& [family, event] : byFamily)
        events.push_back(std::move(event));
}

} // namespace

std::vector<Event> takeEvents(std::vector<Finding>& findings)
{
    std::map<Kind, std::vector<Finding>> byKind;
    for (Finding& finding : std::exchange(findings, {})) {
        const bool counts = finding.kind == Kind::Failing || finding.kind == Kind::Gone ||
                            (finding.kind != Kind::Steady && finding.isBeyondThreshold());
        (counts ? byKind[finding.kind] : findings).push_back(std::move(finding));
    }
    std::vector<Event> events;
    for (auto& [kind, ofKind] : byKind) {
        if (kind == Kind::Drift)
            addDrifts(events, std::move(ofKind));
        else
            addByCommit(events, kind, std::move(ofKind));
    }
    return events;
}

} // namespace benchlens
