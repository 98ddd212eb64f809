#pragma once

#include "results/measurements.h"

#include <QHash>

namespace benchlens {

/// Collects samples in whatever order a file gives them. Benchmarks and metrics keep the order of first mention.
class MeasurementsBuilder
{
public:
    using BenchmarkId = int;

    /// Finds or adds the benchmark.
    BenchmarkId benchmark(Name name);
    bool contains(Name name) const { return m_benchmarkIds.contains(name); }
    Name nameOf(BenchmarkId benchmark) const { return m_result.m_benchmarks[benchmark].name; }
    /// The caller sees to it that no two are left with one name.
    void rename(BenchmarkId benchmark, Name name);

    void addSample(BenchmarkId benchmark, Name metric, Unit unit, double value, const Bounds& bounds = {});
    Summary& summary(BenchmarkId benchmark, Name metric, Unit unit);
    bool hasSamples(BenchmarkId benchmark) const { return m_hasSamples[benchmark]; }

    void setConversion(BenchmarkId benchmark, Name metric, Unit unit, double toNewestConvention);
    void setIterations(BenchmarkId benchmark, std::int64_t iterations);
    void setError(BenchmarkId benchmark, const QString& error);
    void setSkipped(BenchmarkId benchmark, const QString& reason);
    void addAttribute(BenchmarkId benchmark, Attribute attribute);
    void addNote(BenchmarkId benchmark, const QString& note);

    /// Adds everything that `other` holds, under the `newNames` where it has any; samples of one name pool.
    void append(const Measurements& other, const QHash<Name, Name>& newNames = {});

    Measurements finish() &&;

private:
    int metricId(BenchmarkId benchmark, Name metric, Unit unit);
    BenchmarkDetail& benchmarkDetail(BenchmarkId benchmark);
    MetricDetail& metricDetail(int metric);
    void recordBounds(int metric, const Bounds& bounds, bool areBroken);

    Measurements m_result; ///< until finish(), its metrics stand in order of first mention
    QHash<Name, BenchmarkId> m_benchmarkIds;
    QHash<std::pair<BenchmarkId, Name>, int> m_metricIds;
    QHash<std::pair<BenchmarkId, Name>, Name> m_attributeValues;
    std::vector<BenchmarkId> m_metricOwners;
    std::vector<bool> m_hasSamples;
    std::vector<std::pair<int, double>> m_samples;
};

} // namespace benchlens
