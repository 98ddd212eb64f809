#pragma once

#include "formats/google/parameters.h"
#include "formats/google/row_owners.h"
#include "formats/google/thread_conventions.h"

#include <QSet>

namespace benchlens {

/// Sorts rows into benchmarks: repetitions are samples, and aggregates count only where no samples are.
class GoogleRows
{
public:
    void add(const GoogleRow& row);
    void finish(Run& run, ThreadConvention convention, std::vector<Problem>& problems) &&;

private:
    using BenchmarkId = MeasurementsBuilder::BenchmarkId;

    struct Aggregate {
        BenchmarkId benchmark;
        Name metric;
        std::string_view statistic;
        double value;
        int count;
    };

    struct Fit {
        std::string_view name;
        QString text;
    };

    struct ThreadedMetric {
        BenchmarkId benchmark;
        Name metric;
        MetricMeaning meaning;
    };

    void addIteration(const GoogleRow& row, BenchmarkId benchmark);
    void addTypedAggregate(const GoogleRow& row);
    void addAggregate(const GoogleRow& row, std::string_view statistic, BenchmarkId benchmark);
    void addFit(const GoogleRow& row);
    void addSuffixedRows();
    void storeAggregates();
    void storeFits();
    void noteThreads(BenchmarkId benchmark, Name metric, const MetricMeaning& meaning);

    MeasurementsBuilder m_builder{parseGoogleName};
    RowOwners m_owners{m_builder};
    QHash<BenchmarkId, int> m_untypedRowCounts;
    std::vector<Aggregate> m_aggregates;
    /// By family index and the name up to its first slash, since old files have no index.
    std::map<std::pair<std::int64_t, std::string_view>, std::vector<Fit>> m_fits;
    std::vector<GoogleRow> m_suffixedRows; ///< rows of old files, where only the name marks an aggregate
    std::vector<ThreadedMetric> m_threadedMetrics;
};

} // namespace benchlens
