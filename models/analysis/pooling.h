#pragma once

#include "results/order_statistics.h"
#include "results/run.h"

namespace benchlens {

/// What some runs measured of one metric of one benchmark.
struct PooledMetric {
    Name metric;
    MetricMeaning meaning;
    std::vector<double> samples;    ///< sorted
    std::vector<double> runMedians; ///< sorted
    /// Sorted, with a value for each process. Empty unless some run says more of its processes than that it is one.
    std::vector<double> processValues;
    std::vector<Summary> summaries; ///< of the runs that kept no samples
    int count = 0;                  ///< samples taken, whether kept or not
    Bounds bounds;
    bool outOfBounds = false;
    bool hasUnequalRuns = false; ///< some run has more samples than another
    /// These two are kept here since every table asks for them, and the samples lie elsewhere in memory.
    double median = notANumber;
    int notFiniteCount = 0;

    Unit unit() const { return meaning.unit; }
    /// False, and nothing changes, if the units cannot be converted.
    bool convertTo(Unit target);
    void multiplyBy(double factor);
    /// The units must be convertible. Call finish() after the last.
    void add(const Measurements& measurements, const Metric& measured);
    void finish();
    bool isEmpty() const { return count == 0; }
    /// The median; NaN for an empty pool.
    double value() const { return median; }
    /// The standard deviation as a share of the mean, where there is one.
    std::optional<double> spread() const;
};

struct PooledBenchmark {
    Name suite;
    Name name;
    std::int64_t iterations = 0;
    BenchmarkDetail detail;
    std::vector<PooledMetric> metrics; ///< a name is there twice if runs give it in units that cannot be converted
    NameParser nameParser = nullptr;

    FamilyMember member() const { return memberOf(name, detail, nameParser); }
    const PooledMetric* find(Name metric) const;
    /// `wall_time`, or else the first metric; null without any.
    const PooledMetric* primary() const;
};

/// Leaves out the second and later copies of a run.
Runs withoutCopies(const Runs& runs);

/// Samples of one suite, benchmark and metric join. Benchmarks keep the order of their first mention.
/// With `keepsVariantsApart`, a run's named variant counts as a part of its suite's name.
std::vector<PooledBenchmark> pooled(const Runs& runs, bool keepsVariantsApart = false);
bool hasSeveralNamedVariants(const Runs& runs);

/// `wall_time` first, the others in the order of their first mention.
std::vector<Name> metricsOf(std::span<const PooledBenchmark> benchmarks);

} // namespace benchlens
