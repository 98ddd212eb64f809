#include "results/measurements.h"

#include "base/secrets.h"
#include "base/text.h"
#include "results/measurements_builder.h"
#include "results/metric_meaning.h"
#include "results/order_statistics.h"

#include <algorithm>
#include <cmath>

namespace benchlens {

QString Bounds::describe(Unit unit) const
{
    if (min && max)
        return Tr::tr("%1 to %2").arg(formatValue(*min, unit), formatValue(*max, unit));
    if (min)
        return Tr::tr("at least %1").arg(formatValue(*min, unit));
    return max ? Tr::tr("at most %1").arg(formatValue(*max, unit)) : QString();
}

Summary Summary::joinedWith(const Summary& other) const
{
    const double size = std::max(1, count);
    const double otherSize = std::max(1, other.count);
    const double centre = mean.value_or(median.value_or(notANumber));
    const double otherCentre = other.mean.value_or(other.median.value_or(notANumber));
    const double total = size + otherSize;
    Summary both{.count = static_cast<int>(std::min(total, 1e9)),
                 .mean = (size * centre + otherSize * otherCentre) / total,
                 .isOneSample = isOneSample || other.isOneSample};
    if (deviation && other.deviation) {
        const double within = (size - 1) * std::pow(*deviation, 2) + (otherSize - 1) * std::pow(*other.deviation, 2);
        const double between = size * otherSize / total * std::pow(centre - otherCentre, 2);
        both.deviation = std::sqrt((within + between) / (total - 1));
    }
    return both;
}

void Summary::multiplyBy(double factor)
{
    for (std::optional<double>* statistic : {&mean, &median, &deviation, &lowerQuartile, &upperQuartile}) {
        if (*statistic)
            **statistic *= factor;
    }
}

QString describe(ReadingNote note)
{
    switch (note) {
    case ReadingNote::TimeInMicroseconds:
        return Tr::tr("The file gives wall_time in microseconds, as its extra us_per_example shows.");
    case ReadingNote::TotalWithoutIterations:
        return Tr::tr("The time was not divided, since the entry gives no iteration count.");
    case ReadingNote::NoIterations:
        return Tr::tr("The time is not finite, since the benchmark ran no iterations.");
    case ReadingNote::OnlyOtherAggregates:
        return Tr::tr("The file has neither its repetitions nor their mean or median.");
    case ReadingNote::NameRegisteredTwice:
        return Tr::tr("Another benchmark of this file has the same name; a number keeps them apart.");
    case ReadingNote::ProcessesPooled:
        return Tr::tr("The file joins the rows of several processes, which pool as reruns.");
    case ReadingNote::ProcessesApart:
        break;
    }
    return Tr::tr("The file joins the rows of several processes; a number keeps them apart.");
}

FamilyMember memberOf(Name benchmark, const BenchmarkDetail& detail, NameParser parser)
{
    return detail.member ? *detail.member : parser ? parser(benchmark.text()) : FamilyMember{benchmark.text()};
}

FamilyMember Measurements::memberOf(const Benchmark& benchmark) const
{
    return benchlens::memberOf(benchmark.name, detail(benchmark), m_nameParser);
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

void Measurements::setMeaning(const Metric& metric, const MetricMeaning& meaning)
{
    const auto place = std::ranges::find(m_meanings, meaning) - m_meanings.begin();
    if (place == std::ssize(m_meanings))
        m_meanings.push_back(meaning);
    m_metrics[&metric - m_metrics.constData()].meaning = static_cast<std::uint32_t>(place);
}

void Measurements::shareWithLastRun()
{
    const auto share = []<class Item>(QList<Item>& items) {
        thread_local QList<Item> last;
        if (last != items)
            last = items;
        items = last;
    };
    share(m_benchmarks);
    share(m_metrics);
}

void Measurements::keepBenchmarks(const std::function<bool(Name)>& isWanted)
{
    m_benchmarks.removeIf([&](const Benchmark& benchmark) { return !isWanted(benchmark.name); });
}

Measurements Measurements::outline() const
{
    std::vector<Benchmark> few;
    QSet<Name> seen;
    for (const Benchmark& benchmark : m_benchmarks) {
        const qsizetype seenBefore = seen.size();
        for (const Metric& metric : metrics(benchmark))
            seen.insert(metric.name);
        if (seen.size() > seenBefore || &benchmark == &m_benchmarks.front() || &benchmark == &m_benchmarks.back())
            few.push_back(benchmark);
    }
    MeasurementsBuilder builder(m_nameParser);
    builder.appendSome(*this, few);
    return std::move(builder).finish();
}

void Measurements::summariseBeyond(size_t mostSamples)
{
    for (Metric& metric : m_metrics) {
        if (metric.sampleCount <= mostSamples)
            continue;
        MetricDetail summarised = detail(metric);
        summarised.summary = Summary{.count = count(metric), .median = value(metric)};
        metric.sampleCount = 0;
        metric.detail = static_cast<std::int32_t>(m_metricDetails.size());
        m_metricDetails.push_back(std::move(summarised));
    }
}

bool Measurements::convertToNewestConvention()
{
    bool isChanged = false;
    for (const Metric& metric : std::as_const(m_metrics)) {
        if (detail(metric).toNewestConvention == 1)
            continue;
        isChanged = true;
        MetricDetail& converted = m_metricDetails[metric.detail];
        const double factor = std::exchange(converted.toNewestConvention, 1);
        for (double& sample : std::span(m_samples).subspan(metric.firstSample, metric.sampleCount))
            sample *= factor;
        for (double& mean : converted.processMeans)
            mean *= factor;
        if (converted.summary)
            converted.summary->multiplyBy(factor);
    }
    return isChanged;
}

/// Libraries store the numbers in this order, so it must not change.
void Measurements::forEachNumber(const auto& visit)
{
    for (Benchmark& benchmark : m_benchmarks) {
        auto iterations = static_cast<double>(benchmark.iterations);
        visit(iterations);
        benchmark.iterations = iterations > 0 && iterations < 0x1p63 ? static_cast<std::int64_t>(iterations) : 0;
        for (const Metric& metric : metrics(benchmark)) {
            std::ranges::for_each(std::span(m_samples).subspan(metric.firstSample, metric.sampleCount), visit);
            if (metric.detail < 0)
                continue;
            MetricDetail& own = m_metricDetails[metric.detail];
            std::ranges::for_each(own.processMeans, visit);
            for (const auto statistic : {&Summary::mean, &Summary::median, &Summary::deviation, &Summary::lowerQuartile,
                                         &Summary::upperQuartile}) {
                if (own.summary && *own.summary.*statistic)
                    visit(*(*own.summary.*statistic));
            }
        }
    }
}

std::vector<double> Measurements::takeNumbers()
{
    std::vector<double> numbers;
    numbers.reserve(m_benchmarks.size() + m_samples.size());
    forEachNumber([&](double& number) { numbers.push_back(std::exchange(number, 0)); });
    return numbers;
}

bool Measurements::putNumbers(std::span<const double> numbers)
{
    size_t count = 0;
    forEachNumber([&](double& number) { number = count++ < numbers.size() ? numbers[count - 1] : 0; });
    return count == numbers.size();
}

void Measurements::maskAttributes()
{
    for (BenchmarkDetail& each : m_benchmarkDetails) {
        for (Attribute& attribute : each.attributes)
            attribute.value = masked(attribute.key.text(), attribute.value);
    }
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
