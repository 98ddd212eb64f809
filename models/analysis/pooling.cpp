#include "analysis/pooling.h"

#include "analysis/statistics/moments.h"
#include "base/text.h"
#include "results/metric_meaning.h"
#include "results/order_statistics.h"

#include <QSet>

#include <algorithm>

namespace benchlens {
namespace {

bool holdsTime(const Measurements& measurements)
{
    return std::ranges::any_of(measurements.benchmarks(), [&](const Benchmark& benchmark) {
        return std::ranges::any_of(measurements.metrics(benchmark), [&](const Metric& metric) {
            return measurements.meaning(metric).unit.dimension == Dimension::Time;
        });
    });
}

/// For the run whose median was added last.
void addProcesses(PooledMetric& pool, const MetricDetail& detail)
{
    if (pool.processValues.empty()) {
        if (detail.processMeans.empty() && !(detail.summary && detail.summary->isOneSample))
            return;
        pool.processValues.assign(pool.runMedians.begin(), pool.runMedians.end() - 1);
    }
    if (detail.processMeans.empty())
        pool.processValues.push_back(pool.runMedians.back());
    pool.processValues.insert(pool.processValues.end(), detail.processMeans.begin(), detail.processMeans.end());
}

void add(BenchmarkDetail& all, const BenchmarkDetail& detail)
{
    if (all.error.isEmpty())
        all.error = detail.error;
    if (all.skipReason.isEmpty())
        all.skipReason = detail.skipReason;
    if (all.attributes.empty())
        all.attributes = detail.attributes;
    if (!all.member)
        all.member = detail.member;
    if (all.notes.empty())
        all.notes = detail.notes;
}

} // namespace

void PooledMetric::add(const Measurements& measurements, const Metric& measured)
{
    const std::span<const double> more = measurements.samples(measured);
    const MetricDetail& detail = measurements.detail(measured);
    const Unit firstUnit = unit();
    convertTo(measurements.meaning(measured).unit);
    meaning.include(measurements.meaning(measured));
    const auto added = samples.insert(samples.end(), more.begin(), more.end());
    std::sort(added, samples.end(), [](double left, double right) { return sampleLess(left, right); });
    hasUnequalRuns |= count != measurements.count(measured) * std::ssize(runMedians);
    runMedians.push_back(more.empty() ? measurements.value(measured) : quantileOfSorted({added, samples.end()}, 0.5));
    addProcesses(*this, detail);
    if (more.empty() && detail.summary)
        summaries.push_back(*detail.summary);
    count += measurements.count(measured);
    if (detail.bounds.isSet() && !outOfBounds)
        bounds = detail.bounds;
    outOfBounds |= detail.outOfBounds;
    convertTo(firstUnit);
}

void PooledMetric::finish()
{
    for (std::vector<double>* values : {&samples, &runMedians, &processValues})
        std::ranges::sort(*values, [](double left, double right) { return sampleLess(left, right); });
    median = quantileOfSorted(summaries.empty() ? samples : runMedians, 0.5);
    notFiniteCount = static_cast<int>(std::ranges::count_if(samples, [](double each) { return !std::isfinite(each); }));
}

bool PooledMetric::convertTo(Unit target)
{
    if (unit() == target)
        return true;
    const std::optional<double> factor = factorBetween(unit(), target);
    if (!factor)
        return false;
    meaning.unit = target;
    multiplyBy(*factor);
    return true;
}

void PooledMetric::multiplyBy(double factor)
{
    median *= factor;
    for (std::vector<double>* values : {&samples, &runMedians, &processValues}) {
        for (double& value : *values)
            value *= factor;
    }
    for (Summary& summary : summaries)
        summary.multiplyBy(factor);
    for (std::optional<double>* bound : {&bounds.min, &bounds.max}) {
        if (*bound)
            **bound *= factor;
    }
}

std::optional<double> PooledMetric::spread() const
{
    Moments moments = momentsOf(samples);
    for (const Summary& summary : summaries) {
        if (!summary.mean || !summary.deviation)
            return {};
        moments = joined(moments, {std::max(2.0, 1.0 * summary.count), *summary.mean, std::pow(*summary.deviation, 2)});
    }
    const double share = std::sqrt(moments.variance) / std::abs(moments.mean);
    return moments.count > 1 && std::isfinite(share) ? std::optional(share) : std::nullopt;
}

const PooledMetric* PooledBenchmark::find(Name metric) const
{
    const auto found = std::ranges::find(metrics, metric, &PooledMetric::metric);
    return found == metrics.end() ? nullptr : &*found;
}

const PooledMetric* PooledBenchmark::primary() const
{
    const PooledMetric* wallTime = find(wallTimeName());
    return wallTime || metrics.empty() ? wallTime : &metrics.front();
}

Runs withoutCopies(const Runs& runs)
{
    if (runs.size() < 2)
        return runs;
    Runs distinct;
    QSet<std::pair<size_t, double>> seen;
    for (const RunPtr& run : runs) {
        // Two true repetitions can agree in every count, but never in a time.
        const bool canTell = run->startTime || holdsTime(run->measurements);
        // Start times are whole seconds, so the duration tells quick runs apart.
        const std::pair identity(qHashMulti(run->measurements.fingerprint(), run->duration, run->variant()),
                                 run->startTime.value_or(0));
        if (!canTell || !seen.contains(identity))
            distinct.push_back(run);
        seen.insert(identity);
    }
    return distinct;
}

bool hasSeveralNamedVariants(const Runs& runs)
{
    return std::ranges::any_of(runs, [&](const RunPtr& run) { return run->variant() != runs.front()->variant(); });
}

std::vector<PooledBenchmark> pooled(const Runs& runs, bool keepsVariantsApart)
{
    std::vector<PooledBenchmark> all;
    QHash<std::pair<Name, Name>, size_t> benchmarkPlaces;
    QHash<std::pair<size_t, Name>, size_t> metricPlaces; // of the first pool of that name
    for (const RunPtr& run : runs) {
        const Measurements& measurements = run->measurements;
        const Name suite = keepsVariantsApart ? Name(joinedCaption({run->suite.text(), run->variant()})) : run->suite;
        all.reserve(measurements.benchmarks().size());
        for (const Benchmark& benchmark : measurements.benchmarks()) {
            const size_t place = benchmarkPlaces.value({suite, benchmark.name}, all.size());
            if (place == all.size()) {
                benchmarkPlaces.insert({suite, benchmark.name}, place);
                all.push_back({suite, benchmark.name, benchmark.iterations, {}, {}, measurements.nameParser()});
            }
            add(all[place].detail, measurements.detail(benchmark));
            std::vector<PooledMetric>& pools = all[place].metrics;
            pools.reserve(benchmark.metricCount);
            for (const Metric& metric : measurements.metrics(benchmark)) {
                const MetricMeaning& meaning = measurements.meaning(metric);
                size_t metricPlace = metricPlaces.value({place, metric.name}, pools.size());
                if (metricPlace == pools.size())
                    metricPlaces.insert({place, metric.name}, metricPlace);
                while (metricPlace < pools.size() && (pools[metricPlace].metric != metric.name ||
                                                      !factorBetween(meaning.unit, pools[metricPlace].unit())))
                    ++metricPlace;
                if (metricPlace == pools.size())
                    pools.push_back({metric.name, meaning});
                pools[metricPlace].add(measurements, metric);
            }
        }
    }
    for (PooledBenchmark& benchmark : all)
        std::ranges::for_each(benchmark.metrics, &PooledMetric::finish);
    return all;
}

std::vector<Name> metricsOf(std::span<const PooledBenchmark> benchmarks)
{
    std::vector<Name> metrics;
    QSet<Name> seen;
    for (const PooledBenchmark& benchmark : benchmarks) {
        for (const PooledMetric& pool : benchmark.metrics) {
            if (!seen.contains(pool.metric))
                metrics.insert(pool.metric == wallTimeName() ? metrics.begin() : metrics.end(),
                               *seen.insert(pool.metric));
        }
    }
    return metrics;
}

} // namespace benchlens
