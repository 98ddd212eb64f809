#pragma once

#include "results/measurements_builder.h"

#include <QSet>

#include <string_view>

#include <map>

namespace benchlens {

/// One element of Google Benchmark's `benchmarks` list. The texts point into the document being read.
struct GoogleRow {
    std::string_view name;
    std::string_view runName;
    std::string_view runType;
    std::string_view aggregateName;
    std::string_view label;
    std::string_view bigO;
    std::string_view message;
    bool hasError = false;
    bool isSkipped = false;
    bool isFit = false; ///< a `_BigO` or `_RMS` row
    std::int64_t family = -1;
    std::int64_t iterations = 0;
    std::int64_t repetitions = 0;
    double unitsPerSecond = 1e9; ///< the oldest files name no unit, and mean nanoseconds
    std::optional<double> realTime;
    std::optional<double> cpuTime;
    std::optional<double> realCoefficient;
    std::optional<double> rms;
    std::vector<std::pair<std::string_view, double>> counters;
};

/// Sorts rows into benchmarks: repetitions are samples, and aggregates count only where no samples are.
class GoogleRows
{
public:
    void add(const GoogleRow& row);
    Measurements finish() &&;

private:
    using BenchmarkId = MeasurementsBuilder::BenchmarkId;

    struct Aggregate {
        BenchmarkId benchmark;
        Name metric;
        std::optional<double> Summary::* statistic;
        double value;
        int count;
    };

    BenchmarkId benchmarkOf(std::string_view name, std::int64_t family);
    void addIteration(const GoogleRow& row, BenchmarkId benchmark);
    void addAggregate(const GoogleRow& row, std::string_view statistic, BenchmarkId benchmark);
    void addFit(const GoogleRow& row);
    void addSuffixedRows();
    void numberNamesakesByFamily();

    MeasurementsBuilder m_builder;
    QHash<Name, std::map<std::int64_t, BenchmarkId>> m_namesakes; ///< family and benchmark, by written name
    QHash<BenchmarkId, int> m_untypedRowCounts;
    std::vector<Aggregate> m_aggregates;
    QHash<Name, QString> m_fits;                                      ///< by family name
    std::vector<std::pair<std::string_view, BenchmarkId>> m_families; ///< each benchmark's name up to its first slash
    std::vector<GoogleRow> m_suffixedRows; ///< rows of old files, where only the name marks an aggregate
    std::string_view m_lastName;
    std::int64_t m_lastFamily = -1;
    BenchmarkId m_lastBenchmark = -1;
};

} // namespace benchlens
