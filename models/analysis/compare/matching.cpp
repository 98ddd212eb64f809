#include "analysis/compare/matching.h"

#include "base/text.h"

#include <QSet>

#include <algorithm>
#include <numeric>

namespace benchlens {
namespace {

struct Pair {
    PooledBenchmark* base = nullptr;
    PooledBenchmark* other = nullptr;
    bool needsSuite = false;
};

/// The name under which each base benchmark looks for its partner.
std::vector<Name> soughtNames(std::span<const PooledBenchmark> base, std::span<const NameRule> rules,
                              QStringList& warnings)
{
    std::vector<Name> names;
    std::vector<bool> isUsed(rules.size());
    for (const PooledBenchmark& benchmark : base) {
        names.push_back(benchmark.name);
        for (size_t i = 0; i < rules.size(); ++i) {
            if (const std::optional<QString> renamed = rules[i].renamed(benchmark.name.text())) {
                names.back() = Name(*renamed);
                isUsed[i] = true;
                break;
            }
        }
    }
    for (size_t i = 0; i < rules.size(); ++i) {
        if (!isUsed[i])
            warnings.append(Tr::tr("The rule '%1' fits no benchmark of the base.").arg(rules[i].text()));
    }
    return names;
}

void addCollisions(QSet<Name>& colliding, std::span<const PooledBenchmark> benchmarks, const auto& nameAt)
{
    QHash<Name, Name> suites;
    for (size_t i = 0; i < benchmarks.size(); ++i) {
        if (suites.value(nameAt(i), benchmarks[i].suite) != benchmarks[i].suite)
            colliding.insert(nameAt(i));
        suites.insert(nameAt(i), benchmarks[i].suite);
    }
}

std::vector<Pair> pairUp(std::span<PooledBenchmark> base, std::span<const Name> sought,
                         std::span<PooledBenchmark> other)
{
    QSet<Name> colliding;
    addCollisions(colliding, base, [&](size_t i) { return sought[i]; });
    addCollisions(colliding, other, [&](size_t i) { return other[i].name; });
    const auto keyOf = [&](Name suite, Name name) {
        return std::pair(colliding.contains(name) ? suite : Name(), name);
    };

    QHash<std::pair<Name, Name>, PooledBenchmark*> unclaimed;
    for (PooledBenchmark& benchmark : other)
        unclaimed.insert(keyOf(benchmark.suite, benchmark.name), &benchmark);

    // A renamed benchmark chooses first, as the base may also hold one that has the new name already.
    std::vector<Pair> pairs(base.size());
    for (const bool takesRenamed : {true, false}) {
        for (size_t i = 0; i < base.size(); ++i) {
            if ((sought[i] != base[i].name) == takesRenamed)
                pairs[i] = {&base[i], unclaimed.take(keyOf(base[i].suite, sought[i])), colliding.contains(sought[i])};
        }
    }
    for (PooledBenchmark& benchmark : other) {
        if (unclaimed.contains(keyOf(benchmark.suite, benchmark.name)))
            pairs.push_back({nullptr, &benchmark, colliding.contains(benchmark.name)});
    }
    return pairs;
}

/// What all the rows of a pair share.
ComparisonRow commonRow(const Pair& pair)
{
    const PooledBenchmark& named = pair.other ? *pair.other : *pair.base;
    ComparisonRow row{.suite = named.suite, .benchmark = named.name};
    row.baseBenchmark = pair.base ? pair.base->name : named.name;
    row.needsSuite = pair.needsSuite;
    row.baseHasError = pair.base && !pair.base->detail.error.isEmpty();
    row.error = pair.other ? pair.other->detail.error : QString();
    for (const PooledBenchmark* side : {pair.base, pair.other}) {
        if (!side || !side->metrics.empty())
            continue;
        if (side == pair.base && !side->detail.error.isEmpty())
            row.absence = Tr::tr("The base failed: %1").arg(side->detail.error);
        else if (!side->detail.skipReason.isEmpty())
            row.absence = (side == pair.base ? Tr::tr("The base skipped it: %1") : Tr::tr("Skipped: %1"))
                              .arg(side->detail.skipReason);
    }
    return row;
}

void addRows(Matching& matching, const Pair& pair)
{
    const ComparisonRow common = commonRow(pair);
    const PooledMetric* primaryPool = pair.base ? pair.base->primary() : nullptr;
    if (!primaryPool && pair.other)
        primaryPool = pair.other->primary();
    const Name primary = primaryPool ? primaryPool->metric : wallTimeName();

    std::vector<ComparisonRow>& rows = matching.rows;
    const auto addRow = [&](Name metric, Unit unit) -> ComparisonRow& {
        ComparisonRow& row = rows.emplace_back(common);
        row.metric = metric;
        row.unit = unit;
        row.isPrimary = metric == primary;
        return row;
    };
    QHash<Name, size_t> places; // of the base's first row of that metric
    for (PooledMetric& pool : pair.base ? std::span(pair.base->metrics) : std::span<PooledMetric>()) {
        places.insert(pool.metric, places.value(pool.metric, rows.size()));
        ComparisonRow& row = addRow(pool.metric, pool.unit());
        row.base = std::move(pool);
    }
    const size_t baseEnd = rows.size();
    for (PooledMetric& pool : pair.other ? std::span(pair.other->metrics) : std::span<PooledMetric>()) {
        const size_t first = places.value(pool.metric, baseEnd);
        size_t place = first;
        while (place < baseEnd && (rows[place].metric != pool.metric || !pool.convertTo(rows[place].unit)))
            ++place;
        ComparisonRow& row = place < baseEnd ? rows[place] : addRow(pool.metric, pool.unit());
        if (place == baseEnd && first < baseEnd) {
            matching.warnings.append(Tr::tr("The base gives %1 in %2, and the other side in %3. These units cannot be "
                                            "converted, so the values are not compared.")
                                         .arg(pool.metric.text(), rows[first].unit.describe(), pool.unit().describe()));
            row.absence = rows[first].absence = Tr::tr("The unit changed.");
        }
        const MetricMeaning& before = row.base.meaning;
        if (before.isDirectionDeclared && pool.meaning.isDirectionDeclared && before.better != pool.meaning.better)
            matching.warnings.append(Tr::tr("The sides disagree on whether %1 is better lower or higher. The other "
                                            "side's word counts, unless you set the direction.")
                                         .arg(pool.metric.text()));
        row.other = std::move(pool);
    }
    // A benchmark without any value still has a verdict, unless both sides merely list it.
    if (!primaryPool && (!common.error.isEmpty() || !pair.base || !pair.other))
        addRow(primary, Unit::seconds()).verdict = pair.other ? Verdict::Added : Verdict::Removed;
}

} // namespace

Matching matchRows(std::vector<PooledBenchmark> base, std::vector<PooledBenchmark> other, const CompareOptions& options)
{
    Matching matching;
    if (const std::optional<NameRule>& rule = options.names.pairing) {
        std::erase_if(base, [&](const PooledBenchmark& each) { return !rule->renamed(each.name.text()); });
        std::erase_if(other, [&](const PooledBenchmark& each) { return !rule->produces(each.name.text()); });
    }
    const std::vector<Name> sought = soughtNames(base, options.names.rules(), matching.warnings);
    matching.rows.reserve(std::transform_reduce(base.begin(), base.end(), size_t{0}, std::plus(),
                                                [](const PooledBenchmark& each) { return each.metrics.size(); }));
    for (const Pair& pair : pairUp(base, sought, other))
        addRows(matching, pair);
    matching.warnings.removeDuplicates();
    return matching;
}

} // namespace benchlens
