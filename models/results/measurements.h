#pragma once

#include "base/name.h"
#include "results/benchmark_family.h"
#include "results/metric_meaning.h"
#include "results/units.h"

#include <QStringList>

#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace benchlens {

/// The range in which a metric passes, as its writer declared it.
struct Bounds {
    std::optional<double> min;
    std::optional<double> max;

    bool isSet() const { return min || max; }
    /// NaN is outside any bound.
    bool admits(double value) const { return (!min || value >= *min) && (!max || value <= *max); }
    /// "0 to 0.100", "at most 2".
    QString describe(Unit unit) const;

    friend bool operator==(const Bounds&, const Bounds&) = default;
};

/// What is left of a metric in a file that holds aggregates only.
struct Summary {
    int count = 0; ///< 0 where the file does not say
    std::optional<double> mean;
    std::optional<double> median;
    std::optional<double> deviation;
    std::optional<double> lowerQuartile;
    std::optional<double> upperQuartile;
    bool isOneSample = false; ///< what it counts is not independent, as the requests in one queue are not

    /// Of the samples of both. Their median cannot be known.
    Summary joinedWith(const Summary& other) const;
    void multiplyBy(double factor);

    friend bool operator==(const Summary&, const Summary&) = default;
};

struct MetricDetail {
    Bounds bounds;
    bool outOfBounds = false;
    std::optional<Summary> summary;
    std::vector<double> processMeans; ///< where the samples come from several processes that the file tells apart
    double toNewestConvention = 1;    ///< the factor that gives what the writer's newest version would report

    friend bool operator==(const MetricDetail&, const MetricDetail&) = default;
};

/// A text that came with a benchmark: a label, a string extra, a complexity fit.
struct Attribute {
    Name key;
    QString value;

    friend bool operator==(const Attribute&, const Attribute&) = default;
};

/// How a benchmark's numbers were read, where that is not obvious.
enum class ReadingNote : std::uint8_t {
    TimeInMicroseconds,
    TotalWithoutIterations,
    NoIterations,
    OnlyOtherAggregates,
    NameRegisteredTwice,
    ProcessesPooled,
    ProcessesApart,
};

QString describe(ReadingNote note);

struct BenchmarkDetail {
    QString error;
    QString skipReason;
    std::vector<Attribute> attributes;
    std::vector<ReadingNote> notes;
    std::optional<FamilyMember> member; ///< set where the writer gives it apart from the name

    friend bool operator==(const BenchmarkDetail&, const BenchmarkDetail&) = default;
};

/// From the detail if it says, or else from the name.
FamilyMember memberOf(Name benchmark, const BenchmarkDetail& detail, NameParser parser);

/// There are millions of these two, so what few of them have lies apart, in the details.
struct Metric {
    Name name;
    std::uint32_t firstSample = 0;
    std::uint32_t sampleCount = 0;
    std::int32_t detail = -1;
    std::uint32_t meaning = 0; ///< see Measurements::meaning()

    friend bool operator==(const Metric&, const Metric&) = default;
};

struct Benchmark {
    Name name;
    std::int64_t iterations = 0; ///< 0 where not given
    std::uint32_t firstMetric = 0;
    std::uint32_t metricCount = 0;
    std::int32_t detail = -1;

    friend bool operator==(const Benchmark&, const Benchmark&) = default;
};

/// The benchmarks of one run, in three flat arrays. Made by MeasurementsBuilder.
class Measurements
{
public:
    std::span<const Benchmark> benchmarks() const { return m_benchmarks; }
    std::span<const Metric> metrics(const Benchmark& benchmark) const;
    std::span<const double> samples(const Metric& metric) const;
    const BenchmarkDetail& detail(const Benchmark& benchmark) const;
    const MetricDetail& detail(const Metric& metric) const;
    const MetricMeaning& meaning(const Metric& metric) const { return m_meanings[metric.meaning]; }
    FamilyMember memberOf(const Benchmark& benchmark) const;
    /// Null where names hold no parameters.
    NameParser nameParser() const { return m_nameParser; }

    const Benchmark* find(Name benchmark) const;
    const Metric* find(const Benchmark& benchmark, Name metric) const;
    /// `wall_time`, or else the first metric; null for a benchmark without any.
    const Metric* primary(const Benchmark& benchmark) const;

    /// The median of the samples; for aggregates only, the reported median or mean.
    double value(const Metric& metric) const;
    /// How many samples were taken, whether or not the file kept them.
    int count(const Metric& metric) const;

    /// For a reader that can tell only from all the samples.
    void setMeaning(const Metric& metric, const MetricMeaning& meaning);
    /// The runs of a suite mostly have the same benchmarks and metrics. This shares those arrays with the last run
    /// that this thread called it for, if they are equal.
    void shareWithLastRun();
    void keepBenchmarks(const std::function<bool(Name)>& isWanted);
    /// The first and the last benchmark, and enough others to have each metric.
    Measurements outline() const;
    /// Keeps only the count and the median of each metric that has more samples than that.
    void summariseBeyond(size_t mostSamples);
    /// Applies each metric's `toNewestConvention`. False if that changes nothing.
    bool convertToNewestConvention();

    /// Equal for equal names and numbers, in whatever order the benchmarks stand.
    size_t fingerprint() const;

    /// Gives the iteration counts, samples and statistics, and leaves zeros. What is left is the same for most runs.
    std::vector<double> takeNumbers();
    /// The reverse. False if there are too many or too few.
    bool putNumbers(std::span<const double> numbers);
    void maskAttributes();

    friend bool operator==(const Measurements&, const Measurements&) = default;

private:
    friend class MeasurementsBuilder;

    void forEachNumber(const auto& visit);

    QList<Benchmark> m_benchmarks;
    QList<Metric> m_metrics;
    std::vector<double> m_samples;
    std::vector<BenchmarkDetail> m_benchmarkDetails;
    std::vector<MetricDetail> m_metricDetails;
    std::vector<MetricMeaning> m_meanings; ///< each distinct one once
    NameParser m_nameParser = nullptr;
};

} // namespace benchlens
