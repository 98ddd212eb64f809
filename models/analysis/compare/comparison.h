#pragma once

#include "analysis/benchmark_names.h"
#include "analysis/metric_settings.h"
#include "analysis/pooling.h"
#include "analysis/side.h"
#include "analysis/statistics/interval.h"
#include "base/cancellation.h"

#include <array>
#include <map>

namespace benchlens {

/// People see Inconclusive for some rows that programs know as Same; see ComparisonRow::shownVerdict().
enum class Verdict : std::uint8_t { Failed, Worse, Changed, Unsure, Removed, Better, Added, Inconclusive, Same };

inline constexpr std::array allVerdicts = {Verdict::Failed, Verdict::Worse,        Verdict::Changed,
                                           Verdict::Unsure, Verdict::Removed,      Verdict::Better,
                                           Verdict::Added,  Verdict::Inconclusive, Verdict::Same};

/// "worse", as JSON gives it.
const char* verdictKey(Verdict verdict);

enum class Test : std::uint8_t { None, Rank, Welch, Constant, History };

/// "mann-whitney", as JSON gives it; empty for none.
const char* testKey(Test test);

/// One metric of one benchmark, on two sides.
/// What the tests take for one independent value.
enum class Basis : std::uint8_t { Samples, Processes, Runs };

struct ComparisonRow {
    Name suite;
    Name benchmark;
    Name baseBenchmark; ///< differs under a name rule
    Name metric;
    Unit unit;
    bool isPrimary = false;
    bool isExact = false;
    bool needsSuite = false; ///< another suite has a benchmark of this name
    bool baseHasError = false;
    Direction direction = Direction::Unknown;
    double threshold = 0;

    PooledMetric base;
    PooledMetric other;
    QString error;   ///< the other side's
    QString absence; ///< the error or the reason for skipping that left a side without a value

    std::optional<double> ratio;
    std::optional<Interval> interval;
    std::optional<double> p; ///< of the rank test; of Welch's for aggregates
    std::optional<double> q; ///< the corrected value of `test`
    Test test = Test::None;
    double pastNoise = 0; ///< the deviation of logs that Test::History used
    int testedRows = 0;   ///< how many rows the correction was for
    Basis basis = Basis::Samples;
    bool isContradicted = false; ///< a test finds a shift the other way than the medians do
    Verdict verdict = Verdict::Same;

    bool isMatched() const { return !base.isEmpty() && !other.isEmpty(); }
    /// In the same way: by an error, or outside its bounds.
    bool failsInBaseToo() const;
    Lean lean() const;
    /// How many values the tests had of that side.
    int testedCount(const PooledMetric& side) const;
    /// The benchmark's name, with its suite or its old name where those are needed.
    QString label() const;
    /// Rising from the worst row to the least interesting.
    double rank() const;
    /// Within the threshold, though a larger change is not ruled out.
    bool mayHideChange() const;
    /// Inconclusive for Same, where the interval reaches beyond twice the threshold, and beyond 10%.
    Verdict shownVerdict() const;
};

struct Notice {
    enum class Kind : std::uint8_t { Remark, Warning, Machines };

    Kind kind = Kind::Remark;
    QString text;
};

struct Comparison {
    Side base;
    Side other;
    std::vector<ComparisonRow> rows; ///< every metric, worst first
    std::vector<Name> metrics;
    std::vector<Notice> notices;
    bool lacksOwnLevel = false; ///< the other side ran on another machine class, which the history does not have
};

using ComparisonPtr = std::shared_ptr<const Comparison>;

struct History;

struct CompareOptions {
    MetricSettings metrics;
    NameRules names;
    /// Its noise judges the rows that have a single sample on a side. It needs every metric.
    std::shared_ptr<const History> history;

    Cancellation cancellation;
};

Comparison compare(const Side& base, const Side& other, const CompareOptions& options = {});

/// Each later side against the first.
std::vector<ComparisonPtr> compareEach(const std::vector<Side>& sides, const CompareOptions& options);

} // namespace benchlens
