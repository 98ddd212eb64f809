#include "results/measurements_builder.h"

#include "base/limits.h"
#include "base/secrets.h"

#include <algorithm>
#include <numeric>

namespace benchlens {

MeasurementsBuilder::MeasurementsBuilder(NameParser parser)
{
    m_result.m_nameParser = parser;
    // Room for a typical file, which would otherwise grow each of these many times over.
    constexpr size_t benchmarks = 64;
    constexpr size_t metrics = 256;
    m_benchmarks.reserve(benchmarks);
    m_firstMetricIds.reserve(benchmarks);
    m_metrics.reserve(metrics);
    m_metricOwners.reserve(metrics);
    m_samples.reserve(metrics);
}

MeasurementsBuilder::BenchmarkId MeasurementsBuilder::benchmark(Name name)
{
    const auto found = m_benchmarkIds.constFind(name);
    if (found != m_benchmarkIds.cend())
        return *found;
    const auto id = static_cast<BenchmarkId>(m_benchmarks.size());
    measurementLimit.check(id + 1);
    m_benchmarkIds.insert(name, id);
    m_benchmarks.push_back({.name = name});
    m_hasSamples.push_back(false);
    m_firstMetricIds.emplace_back();
    return id;
}

void MeasurementsBuilder::rename(BenchmarkId benchmark, Name name)
{
    m_benchmarks[benchmark].name = name;
    m_benchmarkIds.insert(name, benchmark);
}

std::uint32_t MeasurementsBuilder::placeOf(const MetricMeaning& meaning)
{
    const auto first =
        std::span(m_result.m_meanings).first(std::min<size_t>(m_result.m_meanings.size(), mostSearchedMetrics));
    if (const auto found = std::ranges::find(first, meaning); found != first.end())
        return static_cast<std::uint32_t>(found - first.begin());
    const std::pair key(meaning.unit.label, static_cast<int>(meaning.unit.dimension) * 16 +
                                                static_cast<int>(meaning.better) * 4 + (meaning.isExact ? 2 : 0) +
                                                (meaning.isDirectionDeclared ? 1 : 0));
    if (const auto found = m_meaningPlaces.constFind(key); found != m_meaningPlaces.cend())
        return *found;
    m_result.m_meanings.push_back(meaning);
    return *m_meaningPlaces.insert(key, static_cast<std::uint32_t>(m_result.m_meanings.size() - 1));
}

int MeasurementsBuilder::findMetric(BenchmarkId benchmark, Name metric) const
{
    const std::uint32_t count = m_benchmarks[benchmark].metricCount;
    for (const int id : std::span(m_firstMetricIds[benchmark]).first(std::min(count, mostSearchedMetrics))) {
        if (m_metrics[id].name == metric)
            return id;
    }
    return m_laterMetricIds.value({benchmark, metric}, -1);
}

int MeasurementsBuilder::metricId(BenchmarkId benchmark, Name metric, const MetricMeaning& meaning)
{
    if (const int found = findMetric(benchmark, metric); found >= 0) {
        Metric& known = m_metrics[found];
        if (m_result.meaning(known) == meaning)
            return found;
        MetricMeaning both = m_result.meaning(known);
        if (both.unit != meaning.unit) {
            const QString unit = meaning.unit.label.isEmpty() ? QString("no unit") : meaning.unit.label.text();
            return metricId(benchmark, Name(metric.text() + " (" + unit + u')'), meaning);
        }
        both.include(meaning);
        known.meaning = placeOf(both);
        return found;
    }
    const auto id = static_cast<int>(m_metrics.size());
    measurementLimit.check(id + 1);
    if (const std::uint32_t place = m_benchmarks[benchmark].metricCount; place < mostSearchedMetrics)
        m_firstMetricIds[benchmark].at(place) = id;
    else
        m_laterMetricIds.insert({benchmark, metric}, id);
    m_metrics.push_back({.name = metric, .meaning = placeOf(meaning)});
    m_metricOwners.push_back(benchmark);
    ++m_benchmarks[benchmark].metricCount;
    return id;
}

BenchmarkDetail& MeasurementsBuilder::benchmarkDetail(BenchmarkId benchmark)
{
    std::int32_t& index = m_benchmarks[benchmark].detail;
    if (index < 0) {
        index = static_cast<std::int32_t>(m_result.m_benchmarkDetails.size());
        m_result.m_benchmarkDetails.emplace_back();
    }
    return m_result.m_benchmarkDetails[index];
}

MetricDetail& MeasurementsBuilder::metricDetail(int metric)
{
    std::int32_t& index = m_metrics[metric].detail;
    if (index < 0) {
        index = static_cast<std::int32_t>(m_result.m_metricDetails.size());
        m_result.m_metricDetails.emplace_back();
    }
    return m_result.m_metricDetails[index];
}

void MeasurementsBuilder::addSample(BenchmarkId benchmark, Name metric, const MetricMeaning& meaning, double value,
                                    const Bounds& bounds)
{
    const int id = metricId(benchmark, metric, meaning);
    m_samples.emplace_back(id, value);
    m_hasSamples[benchmark] = true;
    ++m_metrics[id].sampleCount;
    recordBounds(id, bounds, !bounds.admits(value));
}

void MeasurementsBuilder::addSamples(BenchmarkId benchmark, Name metric, const MetricMeaning& meaning,
                                     std::span<const double> values)
{
    if (values.empty())
        return;
    const int id = metricId(benchmark, metric, meaning);
    for (const double value : values)
        m_samples.emplace_back(id, value);
    m_hasSamples[benchmark] = true;
    m_metrics[id].sampleCount += static_cast<std::uint32_t>(values.size());
}

void MeasurementsBuilder::addProcess(BenchmarkId benchmark, Name metric, const MetricMeaning& meaning,
                                     std::span<const double> values)
{
    addSamples(benchmark, metric, meaning, values);
    if (!values.empty())
        metricDetail(metricId(benchmark, metric, meaning))
            .processMeans.push_back(std::accumulate(values.begin(), values.end(), 0.0) /
                                    static_cast<double>(values.size()));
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

Summary& MeasurementsBuilder::summary(BenchmarkId benchmark, Name metric, const MetricMeaning& meaning)
{
    std::optional<Summary>& summary = metricDetail(metricId(benchmark, metric, meaning)).summary;
    return summary ? *summary : summary.emplace();
}

void MeasurementsBuilder::setConversion(BenchmarkId benchmark, Name metric, const MetricMeaning& meaning,
                                        double toNewestConvention)
{
    if (toNewestConvention != 1)
        metricDetail(metricId(benchmark, metric, meaning)).toNewestConvention = toNewestConvention;
}

void MeasurementsBuilder::setDetail(BenchmarkId benchmark, Name metric, const MetricMeaning& meaning,
                                    MetricDetail detail)
{
    metricDetail(metricId(benchmark, metric, meaning)) = std::move(detail);
}

void MeasurementsBuilder::setIterations(BenchmarkId benchmark, std::int64_t iterations)
{
    if (iterations > 0)
        m_benchmarks[benchmark].iterations = iterations;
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

void MeasurementsBuilder::setMember(BenchmarkId benchmark, FamilyMember member)
{
    benchmarkDetail(benchmark).member = std::move(member);
}

void MeasurementsBuilder::addAttribute(BenchmarkId benchmark, Attribute attribute)
{
    const auto found = m_attributeValues.constFind({benchmark, attribute.key});
    if (found != m_attributeValues.cend() && *found == attribute.value)
        return;
    fieldLimit.check(++m_attributeCount);
    m_attributeValues.insert({benchmark, attribute.key}, attribute.value);
    benchmarkDetail(benchmark).attributes.push_back(std::move(attribute));
}

void MeasurementsBuilder::addNote(BenchmarkId benchmark, ReadingNote note)
{
    if (std::vector<ReadingNote>& notes = benchmarkDetail(benchmark).notes; std::ranges::count(notes, note) == 0)
        notes.push_back(note);
}

void MeasurementsBuilder::append(const Measurements& other, const QHash<Name, Name>& newNames)
{
    appendSome(other, other.benchmarks(), newNames);
}

void MeasurementsBuilder::appendSome(const Measurements& other, std::span<const Benchmark> benchmarks,
                                     const QHash<Name, Name>& newNames)
{
    if (m_benchmarks.empty())
        m_result.m_nameParser = other.nameParser();
    for (const Benchmark& source : benchmarks) {
        const BenchmarkId id = benchmark(newNames.value(source.name, source.name));
        setIterations(id, source.iterations);
        const BenchmarkDetail& detail = other.detail(source);
        if (!detail.error.isEmpty())
            setError(id, detail.error);
        if (!detail.skipReason.isEmpty())
            setSkipped(id, detail.skipReason);
        for (const Attribute& attribute : detail.attributes)
            addAttribute(id, attribute);
        if (detail.member || other.nameParser() != m_result.m_nameParser)
            setMember(id, other.memberOf(source));
        for (const ReadingNote note : detail.notes)
            addNote(id, note);
        for (const Metric& metric : other.metrics(source)) {
            for (const double sample : other.samples(metric))
                addSample(id, metric.name, other.meaning(metric), sample);
            // The verdict is copied, since each sample was judged by bounds of its own.
            const MetricDetail& known = other.detail(metric);
            recordBounds(metricId(id, metric.name, other.meaning(metric)), known.bounds, known.outOfBounds);
            setConversion(id, metric.name, other.meaning(metric), known.toNewestConvention);
            for (const double mean : known.processMeans)
                metricDetail(metricId(id, metric.name, other.meaning(metric))).processMeans.push_back(mean);
            if (known.summary) {
                std::optional<Summary>& own = metricDetail(metricId(id, metric.name, other.meaning(metric))).summary;
                own = own ? own->joinedWith(*known.summary) : *known.summary;
            }
        }
    }
}

Measurements MeasurementsBuilder::finish() &&
{
    // Two counting sorts: metrics by benchmark, then samples by metric.
    std::vector<std::uint32_t> nextMetric;
    nextMetric.reserve(m_benchmarks.size());
    std::uint32_t offset = 0;
    for (Benchmark& entry : m_benchmarks) {
        nextMetric.push_back(entry.firstMetric = offset);
        offset += entry.metricCount;
    }
    // QList's constructors crash where memory runs out, while resize() throws.
    QList<Metric> metrics;
    metrics.resize(std::ssize(m_metrics));
    std::vector<std::uint32_t> nextSample(m_metrics.size());
    offset = 0;
    for (size_t id = 0; id < m_metrics.size(); ++id) {
        Metric& metric = metrics[nextMetric[m_metricOwners[id]]++] = m_metrics[id];
        nextSample[id] = metric.firstSample = offset;
        offset += metric.sampleCount;
    }
    m_result.m_metrics = std::move(metrics);
    m_result.m_samples.resize(m_samples.size());
    for (const auto& [id, value] : m_samples)
        m_result.m_samples[nextSample[id]++] = value;
    for (MetricDetail& detail : m_result.m_metricDetails) {
        if (detail.processMeans.size() == 1) // like any other file of one process
            detail.processMeans.clear();
    }
    m_result.m_benchmarks.resize(std::ssize(m_benchmarks));
    std::ranges::copy(m_benchmarks, m_result.m_benchmarks.begin());
    return std::move(m_result);
}

} // namespace benchlens
