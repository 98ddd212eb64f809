#include "analysis/events/causes.h"

#include "base/text.h"
#include "results/order_statistics.h"

#include <algorithm>
#include <climits>
#include <map>

namespace benchlens {
namespace {

struct Tally {
    int moved = 0;
    int stayed = 0;
};

/// How much of the finding's change another series shows across the event; nothing if it has too few points there.
std::optional<double> shareMoved(const Series& other, const Finding& finding, const Event& event)
{
    constexpr std::ptrdiff_t mostPoints = 7;
    constexpr qsizetype fewestPoints = 2;
    // Only while the finding's own levels last, or an undone change would seem to have left the other series alone.
    const Series& own = *finding.series;
    const Step* step = finding.step;
    const int from = step == own.steps.data() ? 0 : own.points[std::prev(step)->index].commit;
    const int until = step == &own.steps.back() ? INT_MAX : own.points[std::next(step)->index - 1].commit;
    const auto after = [&](int commit) {
        return std::ranges::upper_bound(other.points, commit, {}, &HistoryPoint::commit);
    };
    const auto levelOf = [](auto first, auto last) {
        std::vector<double> values;
        std::transform(first, last, std::back_inserter(values), std::mem_fn(&HistoryPoint::value));
        return median(values);
    };
    const auto beforeEnd = after(event.lastGood);
    const auto afterStart = after(event.firstBad - 1);
    const auto beforeCount = std::min(mostPoints, beforeEnd - after(from - 1));
    const auto afterCount = std::min(mostPoints, after(until) - afterStart);
    if (std::min(beforeCount, afterCount) < fewestPoints)
        return {};
    const auto ratio =
        ratioOf(levelOf(beforeEnd - beforeCount, beforeEnd), levelOf(afterStart, afterStart + afterCount));
    const auto ownRatio = ratioOf(finding.before, finding.after);
    if (!ratio || !ownRatio)
        return {};
    // Code costs one machine more than another, so a change of several thresholds counts in full.
    const double full = std::min(std::abs(std::log(*ownRatio)), 4 * std::log1p(std::max(own.threshold, 0.05)));
    return std::log(*ratio) / std::copysign(full, std::log(*ownRatio));
}

void sortOut(const std::map<QString, Tally>& tallies, QStringList& moved, QStringList& stayed)
{
    for (const auto& [name, tally] : tallies) {
        if (!name.isEmpty() && tally.moved + tally.stayed > 0)
            (2 * tally.moved >= tally.stayed && tally.moved > 0 ? moved : stayed).append(name);
    }
}

Witnesses witnessesOf(const Event& event, const Siblings& siblings)
{
    std::map<QString, Tally> machines;
    std::map<QString, Tally> variants;
    QSet<const Series*> tallied;
    for (const Finding& finding : event.findings) {
        tallied.insert(finding.series);
        ++machines[finding.track().machine].moved;
        ++variants[finding.track().variant].moved;
    }
    for (const Finding& finding : event.findings) {
        for (const Series* other : siblings.of(*finding.series)) {
            const Track& track = event.history().trackOf(*other);
            // With both another machine and another variant, it could not say which of them matters.
            const bool isSameVariant = track.variant == finding.track().variant;
            if (tallied.contains(other) || (!isSameVariant && track.machine != finding.track().machine))
                continue;
            if (const std::optional<double> share = shareMoved(*other, finding, event)) {
                tallied.insert(other);
                Tally& tally = isSameVariant ? machines[track.machine] : variants[track.variant];
                tally.moved += *share >= 0.5;
                tally.stayed += *share < 0.25;
            }
        }
    }
    Witnesses witnesses;
    sortOut(machines, witnesses.machinesMoved, witnesses.machinesStayed);
    sortOut(variants, witnesses.variantsMoved, witnesses.variantsStayed);
    return witnesses;
}

/// Whether one benchmark moved the same way on two machine classes. Unrelated steps share a commit by chance.
bool movedOnSeveralMachines(const Event& event, const Siblings& siblings)
{
    const auto echoes = [&](const Finding& finding) {
        return std::ranges::any_of(siblings.of(*finding.series), [&](const Series* other) {
            const QString& machine = event.history().trackOf(*other).machine;
            return machine != finding.track().machine && event.witnesses.machinesMoved.contains(machine) &&
                   shareMoved(*other, finding, event) >= 0.5;
        });
    };
    return 3 * std::ranges::count_if(event.findings, echoes) >= std::ssize(event.findings);
}

/// Whether most of what some suite measures on a machine moved.
bool isBroad(const Event& event, const std::vector<int>& seriesByTrack)
{
    std::map<int, int> moved;
    for (const Finding& finding : event.findings)
        ++moved[finding.series->track];
    return std::ranges::any_of(moved, [&](const auto& each) { return 2 * each.second > seriesByTrack[each.first]; });
}

/// Whether two families hold most of the steps. Names that differ only in numbers count as one family.
bool areRelated(const Event& event)
{
    QHash<QString, qsizetype> counts;
    for (const Finding& finding : event.findings)
        ++counts[stemOf(finding.series->benchmark.text()).removeIf(isDigit)];
    QList<qsizetype> sizes = counts.values();
    std::ranges::sort(sizes, std::greater());
    return 4 * (sizes.value(0) + sizes.value(1)) >= 3 * std::ssize(event.findings);
}

Cause causeOf(const Event& event, const Siblings& siblings, const std::vector<int>& seriesByTrack)
{
    const Witnesses& seen = event.witnesses;
    const auto holdsForHalf = [&](const auto& test) {
        return 2 * std::ranges::count_if(event.findings, test) >= std::ssize(event.findings);
    };
    if (holdsForHalf([](const Finding& each) { return !each.step->setupChange.isEmpty(); }))
        return Cause::Setup;
    if (seen.machinesMoved.size() > 1)
        return movedOnSeveralMachines(event, siblings) ? Cause::Code : Cause::Unknown;
    const bool isEverywhere = seen.variantsStayed.isEmpty();
    const bool isWidespread = !areRelated(event) || (event.families().size() >= 3 && isBroad(event, seriesByTrack));
    if (!seen.machinesStayed.isEmpty())
        return isEverywhere && (isWidespread || event.families().size() >= 3) ? Cause::Machine : Cause::Unknown;

    // No other machine measured it, so only the extent and the course of the change can speak.
    const auto isBeyond = [](double share) {
        return [share](const Finding& each) { return differBeyond(each.start(), each.after, share); };
    };
    if (!isEverywhere || !isWidespread)
        return holdsForHalf(isBeyond(0.1)) ? Cause::Code : Cause::Unknown;
    if (holdsForHalf([](const Finding& each) { return each.step->revertedAt || each.step->isRevert; }))
        return isBroad(event, seriesByTrack) ? Cause::Machine : Cause::Unknown;
    return holdsForHalf(isBeyond(0.2)) && !isBroad(event, seriesByTrack) ? Cause::Code : Cause::Unknown;
}

} // namespace

Siblings::Siblings(const History& history)
    : m_history(history)
{
    for (const Series& series : history.series)
        m_series[keyOf(series)].push_back(&series);
}

Siblings::Key Siblings::keyOf(const Series& series) const
{
    return {{m_history.trackOf(series).suite, series.benchmark}, {series.metric, series.unit.label}};
}

const std::vector<const Series*>& Siblings::of(const Series& series) const
{
    return *m_series.constFind(keyOf(series));
}

void findCauses(std::span<Event> events, const History& history)
{
    const Siblings siblings(history);
    std::vector<int> seriesByTrack(history.tracks.size());
    for (const Series& series : history.series)
        ++seriesByTrack[series.track];
    for (Event& event : events) {
        if (event.kind != Finding::Kind::Step)
            continue;
        event.witnesses = witnessesOf(event, siblings);
        event.cause = causeOf(event, siblings, seriesByTrack);
    }
}

} // namespace benchlens
