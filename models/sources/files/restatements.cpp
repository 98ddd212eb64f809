#include "sources/files/restatements.h"

namespace benchlens {
namespace {

constexpr double printedRounding = 0.006;

/// The first benchmark with a finite value, and that value.
std::pair<Name, double> firstValueOf(const Measurements& measurements)
{
    for (const Benchmark& benchmark : measurements.benchmarks()) {
        if (const Metric* primary = measurements.primary(benchmark);
            primary && std::isfinite(measurements.value(*primary)))
            return {benchmark.name, measurements.value(*primary)};
    }
    return {};
}

bool restates(const Run& printed, const Run& original)
{
    const auto contradict = []<class Value>(const Value& one, const Value& other) {
        return one != Value() && other != Value() && one != other;
    };
    if ((printed.startTime && original.startTime && std::abs(*printed.startTime - *original.startTime) > 2) ||
        contradict(printed.commit.id, original.commit.id))
        return false;
    QHash<Name, const Benchmark*> known;
    for (const Benchmark& benchmark : original.measurements.benchmarks())
        known.insert(benchmark.name, &benchmark);
    // A printout may list a custom statistic as a benchmark, so not every row must be found.
    qsizetype agreeing = 0;
    for (const Benchmark& own : printed.measurements.benchmarks()) {
        const Metric* metric = printed.measurements.primary(own);
        const Benchmark* same = known.value(own.name);
        const Metric* other = metric && same ? original.measurements.find(*same, metric->name) : nullptr;
        if (!other)
            continue;
        const double value = original.measurements.value(*other);
        if (std::abs(printed.measurements.value(*metric) - value) > printedRounding * std::abs(value) ||
            printed.measurements.count(*metric) != original.measurements.count(*other) ||
            contradict(own.iterations, same->iterations))
            return false;
        ++agreeing;
    }
    return 2 * agreeing >= known.size();
}

} // namespace

void KnownRuns::add(const RunPtr& run)
{
    if (const auto [benchmark, value] = firstValueOf(run->measurements); !benchmark.isEmpty())
        m_byFirstValue[benchmark].emplace(value, run);
}

bool KnownRuns::holdsSameAs(const Run& run) const
{
    const auto [benchmark, value] = firstValueOf(run.measurements);
    const auto alike = m_byFirstValue.constFind(benchmark);
    const double reach = 2 * printedRounding * std::abs(value);
    return alike != m_byFirstValue.cend() &&
           std::any_of(alike->lower_bound(value - reach), alike->upper_bound(value + reach),
                       [&](const auto& each) { return restates(run, *each.second); });
}

} // namespace benchlens
