#pragma once

#include "results/measurements.h"

#include <QHash>

#include <array>

namespace benchlens {

/// Collects samples in whatever order a file gives them. Benchmarks and metrics keep the order of first mention.
class MeasurementsBuilder
{
public:
    using BenchmarkId = int;

    explicit MeasurementsBuilder(NameParser parser = nullptr);

    /// Finds or adds the benchmark.
    BenchmarkId benchmark(Name name);
    bool contains(Name name) const { return m_benchmarkIds.contains(name); }
    Name nameOf(BenchmarkId benchmark) const { return m_benchmarks[benchmark].name; }
    /// The caller sees to it that no two are left with one name.
    void rename(BenchmarkId benchmark, Name name);

    /// Samples in a second unit become a metric of their own, with that unit behind its name.
    void addSample(BenchmarkId benchmark, Name metric, const MetricMeaning& meaning, double value,
                   const Bounds& bounds = {});
    void addSamples(BenchmarkId benchmark, Name metric, const MetricMeaning& meaning, std::span<const double> values);
    /// The samples of one process, in a file that tells its processes apart.
    void addProcess(BenchmarkId benchmark, Name metric, const MetricMeaning& meaning, std::span<const double> values);
    Summary& summary(BenchmarkId benchmark, Name metric, const MetricMeaning& meaning);
    bool hasSamples(BenchmarkId benchmark) const { return m_hasSamples[benchmark]; }

    void setConversion(BenchmarkId benchmark, Name metric, const MetricMeaning& meaning, double toNewestConvention);
    void setDetail(BenchmarkId benchmark, Name metric, const MetricMeaning& meaning, MetricDetail detail);
    void setIterations(BenchmarkId benchmark, std::int64_t iterations);
    void setError(BenchmarkId benchmark, const QString& error);
    void setSkipped(BenchmarkId benchmark, const QString& reason);
    void setMember(BenchmarkId benchmark, FamilyMember member);
    void addAttribute(BenchmarkId benchmark, Attribute attribute);
    void addNote(BenchmarkId benchmark, ReadingNote note);

    /// Adds everything that `other` holds, under the `newNames` where it has any; samples of one name pool.
    void append(const Measurements& other, const QHash<Name, Name>& newNames = {});
    void appendSome(const Measurements& other, std::span<const Benchmark> benchmarks,
                    const QHash<Name, Name>& newNames = {});

    Measurements finish() &&;

private:
    int metricId(BenchmarkId benchmark, Name metric, const MetricMeaning& meaning);
    /// -1 if the benchmark has none of that name.
    int findMetric(BenchmarkId benchmark, Name metric) const;
    std::uint32_t placeOf(const MetricMeaning& meaning);
    BenchmarkDetail& benchmarkDetail(BenchmarkId benchmark);
    MetricDetail& metricDetail(int metric);
    void recordBounds(int metric, const Bounds& bounds, bool areBroken);

    Measurements m_result; ///< gets its benchmarks, metrics and samples in finish()
    std::vector<Benchmark> m_benchmarks;
    std::vector<Metric> m_metrics; ///< in order of first mention
    QHash<Name, BenchmarkId> m_benchmarkIds;
    /// Searching the few metrics that most benchmarks have is faster than hashing them.
    static constexpr std::uint32_t mostSearchedMetrics = 8;
    std::vector<std::array<int, mostSearchedMetrics>> m_firstMetricIds; ///< by benchmark
    QHash<std::pair<BenchmarkId, Name>, int> m_laterMetricIds;
    QHash<std::pair<BenchmarkId, Name>, QString> m_attributeValues;
    QHash<std::pair<Name, int>, std::uint32_t> m_meaningPlaces; ///< by label, and the other members packed
    std::vector<BenchmarkId> m_metricOwners;
    qint64 m_attributeCount = 0;
    std::vector<bool> m_hasSamples;
    std::vector<std::pair<int, double>> m_samples;
};

} // namespace benchlens
