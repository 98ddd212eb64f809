#include "analysis/steps/short_search.h"

#include "analysis/steps/noise.h"
#include "analysis/steps/run_noise.h"
#include "analysis/steps/suspects.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace benchlens {
namespace {

/// The deviations that are tried lie this factor apart, unless that would make too many.
constexpr double deviationFactor = 1.35;
constexpr int mostDeviations = 24;
/// In deviations.
constexpr double shortLevelSpacing = 0.5;
constexpr double shortLevelReach = 1.5;
constexpr double leastShortJump = 2;
/// The chance of a step at one commit, over the sizes that the series' range allows.
constexpr double usualStepChance = 0.02;
/// Over the whole series, where repeated runs can vouch for a step among very few commits.
constexpr double fewCommitsStepChance = 0.15;
/// The chance that a point is a spike, and that a point at an end is one although its runs agree.
constexpr double spikeChance = 0.02;
constexpr double agreedSpikeChance = 0.0005;
/// The chance that a flat series wanders, each point inheriting this share of the last one's noise.
constexpr double wanderChance = 0.2;
constexpr double wanderCorrelation = 0.6;
constexpr double driftChance = 0.01;
/// Fewer points cannot tell a drift or a wander from a step.
constexpr size_t shortestDrift = 6;
/// Higher than for a long history, since the shape of the noise is assumed and not learnt.
constexpr double leastShortConfidence = 0.8;
constexpr double leastDriftConfidence = 0.9;
/// Most hypotheses weigh less than this, and where they would put a step is not worked out.
constexpr double leastWeight = 1e-6;

constexpr double rootTwoPi = std::numbers::sqrt2 / std::numbers::inv_sqrtpi;

/// One size of noise, with or without a slope.
struct Hypothesis {
    LevelChain chain;
    double logWeight = 0;
    bool drifts = false;
};

struct ShortSeries {
    std::vector<double> values;
    double range = 0;
    RunNoise runNoise;
    LoneEnds loneEnds;
    double stepChance = 0;
};

Hypothesis hypothesisFor(const ShortSeries& series, double deviation)
{
    std::vector<double> sorted = series.values;
    std::ranges::sort(sorted);
    LevelChain chain;
    chain.levels = levelsNear(sorted, shortLevelSpacing * deviation, shortLevelReach * deviation);
    chain.leastJump = leastShortJump * deviation;
    chain.loneEnds = series.loneEnds;
    const double spread = 2 * (series.range + leastShortJump * deviation); // of steps and spikes, either way
    chain.jumpChance = series.stepChance * shortLevelSpacing * deviation / spread;

    const size_t count = series.values.size();
    chain.staying.resize(count * chain.levels.size());
    for (size_t i = 0; i < count; ++i) {
        const bool isAgreed = (i == 0 && series.loneEnds.first) || (i + 1 == count && series.loneEnds.last);
        const double spike = (isAgreed ? agreedSpikeChance : spikeChance) / spread;
        const double perWidth = 1 / series.runNoise.deviationAt(i, deviation);
        const double peak = perWidth / rootTwoPi;
        double* likelihood = &chain.staying[i * chain.levels.size()];
        for (const double level : chain.levels) {
            const double score = (series.values[i] - level) * perWidth;
            *likelihood++ = spike + (std::abs(score) < 8 ? peak * std::exp(-score * score / 2) : 0);
        }
    }
    const double logWeight =
        logEvidenceOf(chain) + std::log(shortLevelSpacing * deviation) + series.runNoise.logPrior(deviation);
    return {std::move(chain), logWeight};
}

/// From well under the closest neighbours' distance, or the runs' noise, up to the whole range.
std::vector<double> deviationsFor(const ShortSeries& series, double floor)
{
    std::vector<double> distances;
    for (size_t i = 1; i < series.values.size(); ++i)
        distances.push_back(std::abs(series.values[i] - series.values[i - 1]));
    double least = valueAtRank(distances, 0.25) / 3;
    if (series.runNoise.isKnown())
        least = series.runNoise.deviation() / 3;
    least = std::max(least, floor);
    const double most = std::max(series.range, 4 * least);
    const double factor = std::max(deviationFactor, std::pow(most / least, 1.0 / mostDeviations));
    std::vector<double> deviations{least};
    while (deviations.back() < most)
        deviations.push_back(deviations.back() * factor);
    return deviations;
}

/// The median slope between points a few apart, of which a step spoils only a minority.
double slopeOf(std::span<const double> values)
{
    std::vector<double> slopes;
    const size_t longest = std::max<size_t>(2, values.size() / 4);
    for (size_t lag = longest / 2; lag <= longest; ++lag) {
        for (size_t i = lag; i < values.size(); ++i)
            slopes.push_back((values[i] - values[i - lag]) / static_cast<double>(lag));
    }
    return valueAtRank(std::move(slopes), 0.5);
}

/// Takes from each point what it would have inherited. No step is allowed for: this is the rival of all steps.
ShortSeries withoutWander(ShortSeries series)
{
    double previous = valueAtRank(series.values, 0.5);
    for (double& value : series.values) {
        const double inherited = wanderCorrelation * previous;
        previous = value;
        value -= inherited;
    }
    series.stepChance = 0;
    return series;
}

std::vector<Hypothesis> hypothesesFor(ShortSeries series, double slope, double floor)
{
    std::vector<Hypothesis> hypotheses;
    for (const double deviation : deviationsFor(series, floor))
        hypotheses.push_back(hypothesisFor(series, deviation));
    if (series.values.size() >= shortestDrift) {
        const ShortSeries steadied = withoutWander(series);
        for (const double deviation : deviationsFor(steadied, floor))
            hypotheses.emplace_back(hypothesisFor(steadied, deviation)).logWeight +=
                std::log(wanderChance / (1 - wanderCorrelation));
    }
    if (slope == 0)
        return hypotheses;

    const auto count = static_cast<double>(series.values.size());
    for (size_t i = 0; i < series.values.size(); ++i)
        series.values[i] -= slope * static_cast<double>(i);
    for (const double deviation : deviationsFor(series, floor)) {
        Hypothesis& hypothesis = hypotheses.emplace_back(hypothesisFor(series, deviation));
        hypothesis.drifts = true;
        // Of all the changes that a drift might make, only those within the fitted one's error count.
        const double error = rootTwoPi * deviation * std::sqrt(12 / count);
        hypothesis.logWeight += std::log(driftChance * error / (2 * series.range + error));
    }
    return hypotheses;
}

} // namespace

Detection searchShortHistory(const SeriesValues& series, LoneEnds loneEnds)
{
    const std::span<const double> points = series.points;
    const size_t count = points.size();
    const auto [lowest, highest] = std::ranges::minmax(points);
    const RunNoise runNoise(series);
    const double floor = noiseFloor(points);
    const double slope = count >= shortestDrift ? slopeOf(points) : 0;
    const double stepChance =
        std::max(usualStepChance, runNoise.isKnown() ? fewCommitsStepChance / static_cast<double>(count - 1) : 0);
    const std::vector<Hypothesis> hypotheses =
        hypothesesFor({{points.begin(), points.end()}, highest - lowest, runNoise, loneEnds, stepChance}, slope, floor);

    const Hypothesis& best = *std::ranges::max_element(hypotheses, {}, &Hypothesis::logWeight);
    double total = 0;
    for (const Hypothesis& hypothesis : hypotheses)
        total += std::exp(hypothesis.logWeight - best.logWeight);
    StepChances chances(count);
    double driftConfidence = 0;
    for (const Hypothesis& hypothesis : hypotheses) {
        const double weight = std::exp(hypothesis.logWeight - best.logWeight) / total;
        driftConfidence += hypothesis.drifts ? weight : 0;
        if (weight < leastWeight || hypothesis.chain.jumpChance == 0)
            continue;
        const StepChances own = posteriorOf(hypothesis.chain).chances;
        for (size_t i = 0; i < count; ++i) {
            chances.rise[i] += weight * own.rise[i];
            chances.fall[i] += weight * own.fall[i];
        }
    }

    Detection detection{stepsFrom(chances, leastShortConfidence), std::nullopt};
    if (best.drifts && driftConfidence >= leastDriftConfidence) {
        const std::vector<double> levels = posteriorOf(best.chain).meanLevels;
        const int last = static_cast<int>(count) - 1;
        detection.drift = Drift{0, last, levels.front(), levels.back() + slope * last};
    }
    return detection;
}

} // namespace benchlens
