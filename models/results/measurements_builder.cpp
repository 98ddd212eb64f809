#include "results/measurements_builder.h"

#include "base/secrets.h"

namespace benchlens {

MeasurementsBuilder::BenchmarkId MeasurementsBuilder::benchmark(Name name)
{
    const auto found = m_benchmarkIds.constFind(name);
    if (found != m_benchmarkIds.cend())
        return *found;
    const auto id = static_cast<BenchmarkId>(m_result.m_benchmarks.size());
    m_benchmarkIds.insert(name, id);
    m_result.m_benchmarks.push_back({.name = name});
    m_hasSamples.push_back(false);
    return id;
}

void MeasurementsBuilder::rename(BenchmarkId benchmark, Name name)
{
    m_result.m_benchmarks[benchmark].name = name;
    m_benchmarkIds.insert(name, benchmark);
}

int MeasurementsBuilder::metricId(BenchmarkId benchmark, Name metric, Unit unit)
{
    const auto found = m_metricIds.constFind({benchmark, metric});
    if (found != m_metricIds.cend())
        return *found;
    const auto id = static_cast<int>(m_result.m_metrics.size());
    m_metricIds.insert({benchmark, metric}, id);
    m_result.m_metrics.push_back({.name = metric, .unit = unit});
    m_metricOwners.push_back(benchmark);
    ++m_result.m_benchmarks[benchmark].metricCount;
    return id;
}

BenchmarkDetail& MeasurementsBuilder::benchmarkDetail(BenchmarkId benchmark)
{
    std::int32_t& index = m_result.m_benchmarks[benchmark].detail;
    if (index < 0) {
        index = static_cast<std::int32_t>(m_result.m_benchmarkDetails.size());
        m_result.m_benchmarkDetails.emplace_back();
    }
    return m_result.m_benchmarkDetails[index];
}

MetricDetail& MeasurementsBuilder::metricDetail(int metric)
{
    std::int32_t& index = m_result.m_metrics[metric].detail;
    if (index < 0) {
        index = static_cast<std::int32_t>(m_result.m_metricDetails.size());
        m_result.m_metricDetails.emplace_back();
    }
    return m_result.m_metricDetails[index];
}

void MeasurementsBuilder::addSample(BenchmarkId benchmark, Name metric, Unit unit, double value, const Bounds& bounds)
{
    const int id = metricId(benchmark, metric, unit);
    m_samples.emplace_back(id, value);
    m_hasSamples[benchmark] = true;
    ++m_result.m_metrics[id].sampleCount;
    recordBounds(id, bounds, !bounds.admits(value));
}

void MeasurementsBuilder::recordBounds(int metric, const Bounds& bounds, bool areBroken)
{
    if (!bounds.isSet())
        return;
    // Repetitions may declare different bounds: keep the ones that were broken.
    if (MetricDetail& detail = metricDetail(metric); !detail.outOfBounds) {
        detail.bounds = bounds;
        detail.outOfBounds = areBroken;
    }
}

Summary& MeasurementsBuilder::summary(BenchmarkId benchmark, Name metric, Unit unit)
{
    std::optional<Summary>& summary = metricDetail(metricId(benchmark, metric, unit)).summary;
    return summary ? *summary : summary.emplace();
}

void MeasurementsBuilder::setConversion(BenchmarkId benchmark, Name metric, Unit unit, double toNewestConvention)
{
    if (toNewestConvention != 1)
        metricDetail(metricId(benchmark, metric, unit)).toNewestConvention = toNewestConvention;
}

void MeasurementsBuilder::setIterations(BenchmarkId benchmark, std::int64_t iterations)
{
    if (iterations > 0)
        m_result.m_benchmarks[benchmark].iterations = iterations;
}

void MeasurementsBuilder::setError(BenchmarkId benchmark, const QString& error)
{
    // An error travels into every table and report, so it is masked once, here. The field tree has the original.
    benchmarkDetail(benchmark).error = maskedText(error);
}

void MeasurementsBuilder::setSkipped(BenchmarkId benchmark, const QString& reason)
{
    benchmarkDetail(benchmark).skipReason = maskedText(reason);
}

void MeasurementsBuilder::addAttribute(BenchmarkId benchmark, Attribute attribute)
{
    const auto found = m_attributeValues.constFind({benchmark, attribute.key});
    if (found != m_attributeValues.cend() && *found == attribute.value)
        return;
    m_attributeValues.insert({benchmark, attribute.key}, attribute.value);
    benchmarkDetail(benchmark).attributes.push_back(attribute);
}

void MeasurementsBuilder::addNote(BenchmarkId benchmark, const QString& note)
{
    if (QStringList& notes = benchmarkDetail(benchmark).notes; !notes.contains(note))
        notes.append(note);
}

void MeasurementsBuilder::append(const Measurements& other, const QHash<Name, Name>& newNames)
{
    for (const Benchmark& source : other.benchmarks()) {
        const BenchmarkId id = benchmark(newNames.value(source.name, source.name));
        setIterations(id, source.iterations);
        const BenchmarkDetail& detail = other.detail(source);
        if (!detail.error.isEmpty())
            setError(id, detail.error);
        if (!detail.skipReason.isEmpty())
            setSkipped(id, detail.skipReason);
        for (const Attribute& attribute : detail.attributes)
            addAttribute(id, attribute);
        for (const QString& note : detail.notes)
            addNote(id, note);
        for (const Metric& metric : other.metrics(source)) {
            for (const double sample : other.samples(metric))
                addSample(id, metric.name, metric.unit, sample);
            // The verdict is copied, since each sample was judged by bounds of its own.
            const MetricDetail& known = other.detail(metric);
            recordBounds(metricId(id, metric.name, metric.unit), known.bounds, known.outOfBounds);
            setConversion(id, metric.name, metric.unit, known.toNewestConvention);
            if (known.summary) {
                std::optional<Summary>& own = metricDetail(metricId(id, metric.name, metric.unit)).summary;
                own = own ? own->joinedWith(*known.summary) : *known.summary;
            }
        }
    }
}

Measurements MeasurementsBuilder::finish() &&
{
    // Two counting sorts: metrics by benchmark, then samples by metric.
    std::vector<std::uint32_t> nextMetric;
    std::uint32_t offset = 0;
    for (Benchmark& entry : m_result.m_benchmarks) {
        nextMetric.push_back(entry.firstMetric = offset);
        offset += entry.metricCount;
    }
    std::vector<Metric> metrics(m_result.m_metrics.size());
    std::vector<std::uint32_t> nextSample(metrics.size());
    offset = 0;
    for (size_t id = 0; id < metrics.size(); ++id) {
        Metric& metric = metrics[nextMetric[m_metricOwners[id]]++] = m_result.m_metrics[id];
        nextSample[id] = metric.firstSample = offset;
        offset += metric.sampleCount;
    }
    m_result.m_metrics = std::move(metrics);
    m_result.m_samples.resize(m_samples.size());
    for (const auto& [id, value] : m_samples)
        m_result.m_samples[nextSample[id]++] = value;
    m_result.m_benchmarks.shrink_to_fit();
    return std::move(m_result);
}

} // namespace benchlens
