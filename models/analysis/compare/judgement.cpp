#include "analysis/compare/judgement.h"

#include "analysis/statistics/false_discovery.h"
#include "analysis/statistics/moments.h"
#include "analysis/statistics/rank_test.h"
#include "results/order_statistics.h"

#include <QtConcurrentMap>

#include <algorithm>
#include <cmath>

namespace benchlens {
namespace {

/// One test's result for a row.
struct TestOutcome {
    ComparisonRow* row;
    double p;
    bool agreesWithMedians;
};

/// The findings that are corrected together: one test over one metric.
struct Families {
    QHash<Name, std::vector<TestOutcome>> rank;
    QHash<Name, std::vector<TestOutcome>> welch;
    QHash<Name, std::vector<TestOutcome>> history;

    void append(const Families& more)
    {
        for (const auto test : {&Families::rank, &Families::welch, &Families::history}) {
            for (const auto& [metric, results] : (more.*test).asKeyValueRange())
                std::ranges::copy(results, std::back_inserter((this->*test)[metric]));
        }
    }
};

bool isPositive(double value)
{
    return value > 0 && std::isfinite(value);
}

/// The values that one side is tested on.
class TestedValues
{
public:
    TestedValues(const PooledMetric& pool, Basis basis)
        : m_values(basis == Basis::Samples                                    ? pool.samples
                   : basis == Basis::Processes && !pool.processValues.empty() ? pool.processValues
                                                                              : pool.runMedians)
    {
        if (basis == Basis::Samples)
            m_summaries = pool.summaries;
        if (std::ranges::all_of(m_values, isPositive)) {
            m_logs.resize(m_values.size());
            std::ranges::transform(m_values, m_logs.begin(), [](double value) { return std::log(value); });
        }
    }

    bool hasAllSamples() const { return m_summaries.empty(); }
    std::span<const double> values() const { return m_values; }
    /// Empty unless every value is positive.
    std::span<const double> logs() const { return m_logs; }

    std::optional<Moments> momentsOfLogs() const
    {
        if (m_logs.size() != m_values.size())
            return {};
        Moments moments = momentsOf(m_logs);
        for (const Summary& summary : m_summaries) {
            if (summary.count < 2 || !isPositive(summary.mean.value_or(0)) || !summary.deviation)
                return {};
            moments = joined(moments, logMoments(summary.count, *summary.mean, *summary.deviation));
        }
        return moments;
    }

private:
    std::span<const double> m_values;
    std::span<const Summary> m_summaries;
    std::vector<double> m_logs;
};

bool isConstant(const PooledMetric& pool)
{
    return pool.count >= 2 && sampleEqual(pool.runMedians.front(), pool.runMedians.back()) &&
           (pool.samples.empty() || sampleEqual(pool.samples.front(), pool.samples.back())) &&
           std::ranges::all_of(pool.summaries, [](const Summary& summary) { return summary.deviation == 0; });
}

void setInterval(ComparisonRow& row, const std::optional<Interval>& logShift)
{
    // The interval is for the typical shift, which now and then misses the ratio of the medians.
    if (row.ratio && logShift)
        row.interval = {std::min(*row.ratio, std::exp(logShift->low)), std::max(*row.ratio, std::exp(logShift->high))};
}

void measure(ComparisonRow& row, Families& families)
{
    if (row.base.runMedians.size() >= 3 && row.other.runMedians.size() >= 3)
        row.basis = Basis::Runs;
    else if (!row.base.processValues.empty() || !row.other.processValues.empty())
        row.basis = Basis::Processes;
    // One run with most of the samples would set the value, against all that the test sees.
    for (PooledMetric* pool : {&row.base, &row.other}) {
        if (row.basis == Basis::Runs && pool->hasUnequalRuns)
            pool->median = quantileOfSorted(pool->runMedians, 0.5);
    }
    const double baseValue = row.base.value();
    const double otherValue = row.other.value();
    if (isPositive(baseValue) && isPositive(otherValue / baseValue) &&
        row.base.notFiniteCount + row.other.notFiniteCount == 0)
        row.ratio = otherValue / baseValue;
    const bool rose = sampleLess(baseValue, otherValue);

    const TestedValues base(row.base, row.basis);
    const TestedValues other(row.other, row.basis);
    std::optional<RankTest> ranks;
    if (base.hasAllSamples() && other.hasAllSamples() && base.values().size() + other.values().size() > 2) {
        ranks = rankTest(base.values(), other.values());
        row.p = ranks->p;
    }
    // Equal times and rates come from a coarse timer, and are not free of noise.
    if (row.isExact && isConstant(row.base) && isConstant(row.other)) {
        row.test = Test::Constant;
        setInterval(row, Interval{std::log(row.ratio.value_or(1)), std::log(row.ratio.value_or(1))});
        return;
    }
    if (ranks)
        families.rank[row.metric].push_back({&row, ranks->p, (ranks->lean > 0) == rose});
    if (ranks && !base.logs().empty() && !other.logs().empty())
        setInterval(row, shiftInterval(base.logs(), other.logs()));

    const std::optional<Moments> baseMoments = base.momentsOfLogs();
    const std::optional<Moments> otherMoments = other.momentsOfLogs();
    if (const auto p = baseMoments && otherMoments ? welchTest(*baseMoments, *otherMoments) : std::nullopt) {
        families.welch[row.metric].push_back({&row, *p, (otherMoments->mean > baseMoments->mean) == rose});
        row.p = row.p.value_or(*p);
        if (!row.interval)
            setInterval(row, welchInterval(*baseMoments, *otherMoments));
    }
}

void measureByPast(ComparisonRow& row, const PastNoise& past, Families& families)
{
    const std::optional<Scatter> noise = past.of(row.suite, row.baseBenchmark, row.metric);
    if (!noise || (noise->deviation == 0 && !row.isExact))
        return;
    row.pastNoise = noise->deviation;
    const double error = noise->deviation * std::sqrt(1.0 / static_cast<double>(row.base.runMedians.size()) +
                                                      1.0 / static_cast<double>(row.other.runMedians.size()));
    const double shift = std::log(*row.ratio);
    // Timings have heavier tails than a long history's degrees of freedom would allow for.
    const int freedom = std::min(10, noise->degreesOfFreedom);
    const double p = studentTail(shift / error, freedom);
    families.history[row.metric].push_back({&row, p, true});
    row.p = row.p.value_or(p);
    setInterval(row, Interval{shift - studentBound(freedom) * error, shift + studentBound(freedom) * error});
}

/// The rank test speaks for a row if it suffices; otherwise the test that came nearer does.
void correct(std::span<const TestOutcome> findings, Test test)
{
    std::vector<double> probabilities(findings.size());
    std::ranges::transform(findings, probabilities.begin(), &TestOutcome::p);
    const std::vector<double> corrected = benjaminiHochberg(probabilities);
    for (size_t i = 0; i < findings.size(); ++i) {
        ComparisonRow& row = *findings[i].row;
        const bool contradicts = !findings[i].agreesWithMedians && corrected[i] <= significanceLevel;
        const double q = contradicts ? 1 : corrected[i];
        row.isContradicted |= contradicts;
        if (!row.q || (*row.q > significanceLevel && q < *row.q)) {
            row.q = q;
            row.test = test;
            row.testedRows = static_cast<int>(findings.size());
        }
    }
}

Verdict verdictOf(const ComparisonRow& row)
{
    if (!row.error.isEmpty() || row.other.outOfBounds)
        return Verdict::Failed;
    if (row.base.isEmpty() && row.other.isEmpty())
        return row.verdict;
    if (!row.isMatched())
        return row.base.isEmpty() ? Verdict::Added : Verdict::Removed;
    if (!differBeyond(row.base.value(), row.other.value(), row.threshold))
        return Verdict::Same;
    if (row.test != Test::Constant && row.q.value_or(1) > significanceLevel)
        return Verdict::Unsure;
    const Lean lean = row.lean();
    return lean == Lean::Worse ? Verdict::Worse : lean == Lean::Better ? Verdict::Better : Verdict::Changed;
}

/// The lowest and highest sample; for aggregates, two deviations around the mean, or a box plot's whiskers.
Interval extentOf(const PooledMetric& pool)
{
    std::vector<double> ends = pool.runMedians;
    if (!pool.samples.empty())
        ends.insert(ends.end(), {pool.samples.front(), pool.samples.back()});
    for (const Summary& summary : pool.summaries) {
        if (summary.isOneSample)
            continue;
        if (summary.mean && summary.deviation)
            ends.insert(ends.end(), {*summary.mean - 2 * *summary.deviation, *summary.mean + 2 * *summary.deviation});
        if (summary.lowerQuartile && summary.upperQuartile && !summary.deviation) {
            const double whisker = 1.5 * (*summary.upperQuartile - *summary.lowerQuartile);
            ends.insert(ends.end(), {*summary.lowerQuartile - whisker, *summary.upperQuartile + whisker});
        }
    }
    const auto [low, high] = std::ranges::minmax(ends, sampleLess);
    return {low, high};
}

} // namespace

void judge(std::span<ComparisonRow> rows, const MetricSettings& settings, const std::optional<PastNoise>& pastNoise,
           const Cancellation& cancellation)
{
    std::vector<std::span<ComparisonRow>> batches;
    for (size_t first = 0; first < rows.size(); first += batches.back().size())
        batches.push_back(rows.subspan(first, std::min<size_t>(500, rows.size() - first)));
    const auto measureBatch = [&](std::span<ComparisonRow> batch) {
        Families families;
        for (ComparisonRow& row : cancellation.isRequested() ? std::span<ComparisonRow>() : batch) {
            MetricMeaning meaning = row.base.isEmpty() ? row.other.meaning : row.base.meaning;
            if (row.isMatched())
                meaning.include(row.other.meaning);
            row.direction = settings.directionOf(row.metric, meaning);
            row.isExact = meaning.isExact;
            row.threshold = settings.thresholdOf(row.metric);
            if (row.isMatched())
                measure(row, families);
            if (pastNoise && row.ratio && row.test == Test::None &&
                std::min(row.testedCount(row.base), row.testedCount(row.other)) == 1)
                measureByPast(row, *pastNoise, families);
        }
        return families;
    };
    Families families;
    for (const Families& part : batches.size() == 1 // which takes less time than waking a thread
                                    ? std::vector{measureBatch(batches.front())}
                                    : QtConcurrent::blockingMapped<std::vector<Families>>(batches, measureBatch))
        families.append(part);
    cancellation.throwIfRequested();
    for (const std::vector<TestOutcome>& family : std::as_const(families.rank))
        correct(family, Test::Rank);
    for (const std::vector<TestOutcome>& family : std::as_const(families.welch))
        correct(family, Test::Welch);
    for (const std::vector<TestOutcome>& family : std::as_const(families.history))
        correct(family, Test::History);
    for (ComparisonRow& row : rows)
        row.verdict = verdictOf(row);
}

std::optional<int> samplesToSettle(const ComparisonRow& row)
{
    // As if this were the only row that changed, which is when the correction is at its strictest.
    const double needed = significanceLevel / std::max(1, row.testedRows);
    std::optional<Moments> base = TestedValues(row.base, row.basis).momentsOfLogs();
    std::optional<Moments> other = TestedValues(row.other, row.basis).momentsOfLogs();
    if (!base || !other || !welchTest(*base, *other))
        return fewestSamplesForRankTest(needed);
    for (int count = static_cast<int>(std::min(base->count, other->count)) + 1; count <= 1000; ++count) {
        base->count = std::max<double>(base->count, count);
        other->count = std::max<double>(other->count, count);
        if (welchTest(*base, *other) <= needed)
            return count;
    }
    return {};
}

bool isWorseInEverySample(const ComparisonRow& row)
{
    if (row.lean() != Lean::Worse)
        return false;
    const Interval base = extentOf(row.base);
    const Interval other = extentOf(row.other);
    const bool wantsLower = row.direction == Direction::Lower;
    const double worstBase = wantsLower ? base.high : base.low;
    const double bestOther = wantsLower ? other.low : other.high;
    return leanOf(worstBase, bestOther, row.direction) == Lean::Worse &&
           differBeyond(worstBase, bestOther, row.threshold);
}

bool tripsThoughUnsure(const ComparisonRow& row)
{
    return row.verdict == Verdict::Unsure && row.test != Test::History && isWorseInEverySample(row);
}

} // namespace benchlens
