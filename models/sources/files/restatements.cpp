#include "sources/files/restatements.h"

namespace benchlens {
namespace {

constexpr double printedRounding = 0.006;

} // namespace

KnownRuns::Sketch KnownRuns::sketchOf(const Run& run)
{
    constexpr size_t mostResults = 8;
    const Measurements& all = run.measurements;
    Sketch sketch{run.commit.id, run.startTime};
    for (const Benchmark& benchmark : all.benchmarks()) {
        if (const Metric* primary = all.primary(benchmark); primary && std::isfinite(all.value(*primary)))
            sketch.results.push_back({benchmark.name, all.value(*primary), all.count(*primary), benchmark.iterations});
        if (sketch.results.size() == mostResults)
            break;
    }
    return sketch;
}

bool KnownRuns::Sketch::isRestatedBy(const Sketch& printed) const
{
    const auto contradict = []<class Value>(const Value& one, const Value& other) {
        return one != Value() && other != Value() && one != other;
    };
    if ((printed.startTime && startTime && std::abs(*printed.startTime - *startTime) > 2) ||
        contradict(printed.commit, commit))
        return false;
    // A printout may list a custom statistic as a benchmark, so not every row must be found.
    return std::ranges::all_of(printed.results, [&](const Result& own) {
        const auto same = std::ranges::find(results, own.benchmark, &Result::benchmark);
        return same == results.end() || (std::abs(own.value - same->value) <= printedRounding * std::abs(same->value) &&
                                         own.count == same->count && !contradict(own.iterations, same->iterations));
    });
}

void KnownRuns::add(const Run& run)
{
    if (const Sketch sketch = sketchOf(run); !sketch.results.empty())
        m_byFirstResult[sketch.results.front().benchmark].emplace(sketch.results.front().value, sketch);
}

bool KnownRuns::holdsSameAs(const Run& run) const
{
    const Sketch printed = sketchOf(run);
    const auto alike =
        printed.results.empty() ? m_byFirstResult.cend() : m_byFirstResult.constFind(printed.results.front().benchmark);
    if (alike == m_byFirstResult.cend())
        return false;
    const double value = printed.results.front().value;
    const double reach = 2 * printedRounding * std::abs(value);
    return std::any_of(alike->lower_bound(value - reach), alike->upper_bound(value + reach),
                       [&](const auto& each) { return each.second.isRestatedBy(printed); });
}

} // namespace benchlens
