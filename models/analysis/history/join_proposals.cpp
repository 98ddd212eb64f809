#include "analysis/history/join_proposals.h"

#include "base/text.h"

#include <algorithm>
#include <climits>
#include <map>
#include <set>

namespace benchlens {
namespace {

/// From its first measured commit to its last.
struct Lifetime {
    Name name;
    int first = INT_MAX;
    int last = -1;
    std::vector<const Series*> series;

    void include(Name own, const Series& each)
    {
        name = own;
        first = std::min(first, each.points.front().commit);
        last = std::max(last, each.points.back().commit);
        series.push_back(&each);
    }
};

struct SuiteLifetime : Lifetime {
    std::map<QString, Lifetime> benchmarks;
};

void addProposal(std::vector<JoinProposal>& proposals, const QString& from, const QString& to, bool isOfSuite,
                 int commit)
{
    const std::optional<NameRule> rule =
        NameRule::parse(from + (from.contains(u'=') || to.contains(u'=') ? "=>" : "=") + to);
    const auto isSame = [&](const JoinProposal& each) { return each.rule.text() == rule->text(); };
    if (rule && rule->renamed(from) == to && std::ranges::none_of(proposals, isSame))
        proposals.push_back({*rule, isOfSuite, commit});
}

void proposeSuites(const std::map<QString, SuiteLifetime>& suites, std::vector<JoinProposal>& proposals)
{
    constexpr int widestGap = 5; // the first runs under a new name often fail
    for (const auto& [oldName, old] : suites) {
        std::vector<const SuiteLifetime*> twins;
        for (const auto& [newName, next] : suites) {
            if (next.first <= old.last || next.first > old.last + widestGap)
                continue;
            const auto shared =
                std::ranges::count_if(old.benchmarks, [&benchmarks = next.benchmarks](const auto& each) {
                    return benchmarks.contains(each.first);
                });
            const auto remaining = std::ranges::count_if(
                old.benchmarks, [last = old.last](const auto& each) { return each.second.last == last; });
            if (2 * shared >= remaining)
                twins.push_back(&next);
        }
        if (twins.size() == 1)
            addProposal(proposals, oldName, twins.front()->name.text(), true, twins.front()->first);
    }
}

/// The share of the longer name that the two have in common at their ends.
double likenessOf(const QString& one, const QString& other)
{
    const auto start = std::ranges::mismatch(one, other).in1 - one.begin();
    const auto end =
        std::mismatch(one.rbegin(), one.rend() - start, other.rbegin(), other.rend() - start).first - one.rbegin();
    return static_cast<double>(start + end) / static_cast<double>(std::max(one.size(), other.size()));
}

/// Other numbers in a name, or another level, mean other work.
bool mayBeTwins(const Lifetime& old, const Lifetime& next)
{
    const auto withoutDigits = [](QString name) { return name.removeIf(isDigit); };
    if (withoutDigits(old.name.text()) == withoutDigits(next.name.text()))
        return false;
    return std::ranges::any_of(old.series, [&](const Series* before) {
        return std::ranges::any_of(next.series, [&](const Series* after) {
            const double level = after->steps.empty() ? after->lastLevel : after->steps.front().before;
            return before->track == after->track && before->metric == after->metric &&
                   !differBeyond(before->lastLevel, level, 0.5);
        });
    });
}

/// The one candidate whose name is clearly the nearest; null if there is none.
const Lifetime* nearestByName(const Lifetime& own, const std::vector<const Lifetime*>& candidates)
{
    const auto likeness = [&](const Lifetime* each) { return likenessOf(own.name.text(), each->name.text()); };
    const Lifetime* best = std::ranges::max(candidates, {}, likeness);
    return std::ranges::count(candidates, likeness(best), likeness) == 1 ? best : nullptr;
}

void proposePair(const SuiteLifetime& suite, const Lifetime& old, const Lifetime& next,
                 std::vector<JoinProposal>& proposals)
{
    const QString oldStem = stemOf(old.name.text());
    const QString newStem = stemOf(next.name.text());
    const bool stemGoesOn = std::ranges::any_of(suite.benchmarks, [&](const auto& each) {
        return each.second.last > old.last && stemOf(each.first) == oldStem;
    });
    const std::optional<NameRule> byStem = NameRule::parse(oldStem + "=>" + newStem);
    const bool isWholeFamily = !stemGoesOn && byStem && byStem->renamed(old.name.text()) == next.name.text();
    addProposal(proposals, isWholeFamily ? oldStem : old.name.text(), isWholeFamily ? newStem : next.name.text(), false,
                next.first);
}

void proposeBenchmarks(const SuiteLifetime& suite, std::vector<JoinProposal>& proposals)
{
    constexpr size_t mostPairs = 250'000;
    std::map<int, std::vector<const Lifetime*>> ending;
    std::map<int, std::vector<const Lifetime*>> beginning;
    for (const auto& [name, each] : suite.benchmarks) {
        ending[each.last].push_back(&each);
        beginning[each.first].push_back(&each);
    }
    for (const auto& [last, ended] : ending) {
        const auto next = beginning.upper_bound(last);
        if (next == beginning.end() || next->first > last + 2 || ended.size() * next->second.size() > mostPairs)
            continue;
        const bool isOnlyPair = ended.size() == 1 && next->second.size() == 1;
        for (const Lifetime* old : ended) {
            const Lifetime* twin = nearestByName(*old, next->second);
            if (twin && nearestByName(*twin, ended) == old && mayBeTwins(*old, *twin) &&
                (isOnlyPair || likenessOf(old->name.text(), twin->name.text()) >= 0.5))
                proposePair(suite, *old, *twin, proposals);
        }
    }
}

} // namespace

QString JoinProposal::describe(const History& history) const
{
    return (isOfSuite ? Tr::tr("A suite seems to have been renamed at %1: %2")
                      : Tr::tr("A benchmark seems to have been renamed at %1: %2"))
        .arg(history.timeline.commits[commit].label(), rule.text());
}

std::vector<JoinProposal> proposeJoins(const History& history)
{
    std::map<QString, SuiteLifetime> suites;
    for (const Series& series : history.series) {
        if (series.points.empty())
            continue;
        const Name name = history.trackOf(series).suite;
        SuiteLifetime& suite = suites[name.text()];
        suite.include(name, series);
        suite.benchmarks[series.benchmark.text()].include(series.benchmark, series);
    }
    std::vector<JoinProposal> proposals;
    proposeSuites(suites, proposals);
    for (const auto& [name, suite] : suites)
        proposeBenchmarks(suite, proposals);
    return proposals;
}

} // namespace benchlens
