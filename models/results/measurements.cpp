#include "results/measurements.h"

#include "results/metric_meaning.h"
#include "results/order_statistics.h"
#include "results/text.h"

#include <algorithm>
#include <cmath>

namespace benchlens {

QString Bounds::describe(Unit unit) const
{
    if (min && max)
        return phrase("%1 to %2", formatValue(*min, unit), formatValue(*max, unit));
    if (min)
        return phrase("at least %1", formatValue(*min, unit));
    return max ? phrase("at most %1", formatValue(*max, unit)) : QString();
}

std::span<const Metric> Measurements::metrics(const Benchmark& benchmark) const
{
    return std::span(m_metrics).subspan(benchmark.firstMetric, benchmark.metricCount);
}

std::span<const double> Measurements::samples(const Metric& metric) const
{
    return std::span(m_samples).subspan(metric.firstSample, metric.sampleCount);
}

const BenchmarkDetail& Measurements::detail(const Benchmark& benchmark) const
{
    static const BenchmarkDetail none;
    return benchmark.detail < 0 ? none : m_benchmarkDetails[benchmark.detail];
}

const MetricDetail& Measurements::detail(const Metric& metric) const
{
    static const MetricDetail none;
    return metric.detail < 0 ? none : m_metricDetails[metric.detail];
}

const Benchmark* Measurements::find(Name benchmark) const
{
    const auto found = std::ranges::find(m_benchmarks, benchmark, &Benchmark::name);
    return found == m_benchmarks.end() ? nullptr : &*found;
}

const Metric* Measurements::find(const Benchmark& benchmark, Name metric) const
{
    const auto all = metrics(benchmark);
    const auto found = std::ranges::find(all, metric, &Metric::name);
    return found == all.end() ? nullptr : &*found;
}

const Metric* Measurements::primary(const Benchmark& benchmark) const
{
    if (const Metric* wallTime = find(benchmark, wallTimeName()))
        return wallTime;
    return benchmark.metricCount == 0 ? nullptr : &m_metrics[benchmark.firstMetric];
}

double Measurements::value(const Metric& metric) const
{
    if (const auto& summary = detail(metric).summary; summary && metric.sampleCount == 0)
        return summary->median.value_or(summary->mean.value_or(notANumber));
    return median(samples(metric));
}

int Measurements::count(const Metric& metric) const
{
    const auto& summary = detail(metric).summary;
    return summary && metric.sampleCount == 0 ? std::max(1, summary->count) : static_cast<int>(metric.sampleCount);
}

size_t Measurements::fingerprint() const
{
    size_t sum = 0;
    for (const Benchmark& benchmark : m_benchmarks) {
        sum += qHashMulti(1, benchmark.name, detail(benchmark).error);
        for (const Metric& metric : metrics(benchmark)) {
            size_t hash = qHashMulti(2, benchmark.name, metric.name);
            if (metric.sampleCount == 0)
                hash = qHash(value(metric), hash);
            // NaN has many bit patterns, and encodings do not keep them.
            for (const double sample : samples(metric))
                hash = qHashMulti(hash, std::isnan(sample) ? notANumber : sample);
            sum += hash;
        }
    }
    return sum;
}

} // namespace benchlens
