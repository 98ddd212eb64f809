#include "analysis/steps/long_search.h"

#include "analysis/steps/abruptness.h"
#include "analysis/steps/noise_density.h"
#include "analysis/steps/segmentation.h"
#include "analysis/steps/suspects.h"
#include "analysis/steps/trend.h"

#include <cmath>
#include <functional>
#include <map>
#include <numeric>

namespace benchlens {
namespace {

/// In deviations. Smaller shifts come and go in real noise, and nobody could name their commit.
constexpr double leastJump = 1.35;
/// The deviations over which the size of a step is expected to spread, both directions together.
constexpr double jumpRange = 40;
/// In deviations: how far apart the levels lie, and how far they reach beyond the values.
constexpr double levelSpacing = 0.25;
constexpr double levelReach = 0.75;
/// Beyond this the levels are spaced more widely, which bounds the cost of a point.
constexpr size_t mostLevels = 400;
/// The posterior is taken a window at a time, which bounds memory and lets flat windows be skipped. The margins give
/// enough points to know the level on either side.
constexpr size_t windowPoints = 320;
constexpr size_t windowMargin = 48;
/// Wander shows in the means of blocks of this many points.
constexpr size_t blockPoints = 8;
/// The variance of block means often exceeds its expectation by this factor by chance alone.
constexpr double blockTolerance = 1.1;
/// Residuals far under the assumed noise are the rounding of an exact series' levels, not wander.
constexpr double leastVariance = 0.25;
/// A step is reported when it is clearly more likely than not.
constexpr double leastConfidence = 0.7;
/// The second round learns the noise about the levels that the first found.
constexpr int rounds = 2;
/// It passes over a window in which the first expected fewer steps than this, unless the noise has proved smaller.
constexpr double hopelessSteps = 0.1;
constexpr double similarNoise = 0.9;

/// The part of a residual that the next point inherits; a spike leaves no more than any large residual.
double carried(double residual, double correlation)
{
    return correlation * std::clamp(residual, -spikeDeviations, spikeDeviations);
}

/// What a point is worth where means of blocks vary more than independent points would make them.
double pointWeight(std::span<const double> innovations)
{
    const auto ordinary = [&](size_t i) { return std::abs(innovations[i]) < outlierDeviations ? innovations[i] : 0; };
    double squares = 0;
    double blockSquares = 0;
    double block = 0;
    for (size_t i = 0; i < innovations.size(); ++i) {
        const double innovation = ordinary(i);
        squares += innovation * innovation;
        block += innovation;
        if (i >= blockPoints)
            block -= ordinary(i - blockPoints);
        blockSquares += block * block / blockPoints;
    }
    squares = std::max(squares, leastVariance * static_cast<double>(innovations.size()));
    return blockSquares > blockTolerance * squares ? blockTolerance * squares / blockSquares : 1;
}

/// A series and its fit so far, in deviations.
struct Standardised {
    std::vector<double> values;
    std::vector<double> fitted;
    double correlation = 0;
};

NoiseDensity densityOf(const Standardised& series, double leastWidth)
{
    std::vector<double> innovations(series.values.size());
    double previous = 0;
    for (size_t i = 0; i < innovations.size(); ++i) {
        const double residual = series.values[i] - series.fitted[i];
        innovations[i] = residual - carried(previous, series.correlation);
        previous = residual;
    }
    NoiseDensity density(innovations, leastWidth);
    if (const double weight = pointWeight(innovations); weight < 1)
        density.temper(weight);
    return density;
}

/// A level lasts two points, so it lies near some median of three, or at an end.
std::vector<double> levelsFor(std::span<const double> values)
{
    std::vector<double> centres(values.begin(), values.end());
    for (size_t i = 1; i + 1 < values.size(); ++i) {
        const auto [low, high] = std::minmax(values[i - 1], values[i + 1]);
        centres[i] = std::clamp(values[i], low, high);
    }
    std::ranges::sort(centres);
    std::vector<double> levels = levelsNear(centres, levelSpacing, levelReach);
    for (int coarseness = 2; levels.size() > mostLevels; coarseness *= 2)
        levels = levelsNear(centres, levelSpacing * coarseness, levelReach / coarseness);
    return levels;
}

LevelChain chainFor(const Standardised& series, const NoiseDensity& density, size_t first, size_t count)
{
    LevelChain chain;
    chain.levels = levelsFor(std::span(series.values).subspan(first, count));
    chain.leastJump = leastJump;
    const size_t levels = chain.levels.size();
    chain.staying.resize(count * levels);
    chain.arriving.resize(count * levels);
    for (size_t i = first; i < first + count; ++i) {
        const size_t row = (i - first) * levels;
        const size_t before = i > 0 ? i - 1 : 0;
        const double previous = series.values[before];
        const double correlation = i > 0 ? series.correlation : 0;
        // The level before a jump is taken from the fit so far; pairs of levels would cost their square.
        const double arrival = series.values[i] - carried(previous - series.fitted[before], correlation);
        for (size_t level = 0; level < levels; ++level) {
            const double height = chain.levels[level];
            chain.staying[row + level] = density(series.values[i] - height - carried(previous - height, correlation));
            chain.arriving[row + level] = density(arrival - height);
        }
    }
    return chain;
}

/// Gives each stretch between steps the median of its points' levels.
void flatten(Segmentation& fit)
{
    auto first = fit.fitted.begin();
    for (size_t stretch = 0; stretch <= fit.steps.size(); ++stretch) {
        const auto end = stretch < fit.steps.size() ? fit.fitted.begin() + fit.steps[stretch] : fit.fitted.end();
        std::fill(first, end, valueAtRank({first, end}, 0.5));
        first = end;
    }
}

/// One round of the posterior, which starts from `fit` and improves it. `quietAt` has, for each window, the deviation
/// at which it showed no sign of a step.
std::vector<DetectedStep> refine(std::span<const double> values, double floor, LoneEnds loneEnds, Segmentation& fit,
                                 std::map<size_t, double>& quietAt)
{
    const size_t points = values.size();
    const double deviation = fit.noise.deviation;
    Standardised series{{values.begin(), values.end()}, fit.fitted, fit.noise.correlation};
    for (size_t i = 0; i < points; ++i) {
        series.values[i] /= deviation;
        series.fitted[i] /= deviation;
    }
    const NoiseDensity density = densityOf(series, 2 * floor / deviation);
    const double stepRate = static_cast<double>(fit.steps.size() + 1) / static_cast<double>(points);

    StepChances chances(points);
    for (size_t core = 0; core < points; core += windowPoints) {
        const size_t first = core - std::min(core, windowMargin);
        const size_t end = std::min(points, core + windowPoints + windowMargin);
        if (points > windowPoints && isPlainlyFlat(values.subspan(first, end - first), deviation))
            continue;
        if (quietAt.contains(core) && deviation >= similarNoise * quietAt[core])
            continue;
        LevelChain chain = chainFor(series, density, first, end - first);
        chain.jumpChance = stepRate * levelSpacing / jumpRange;
        chain.loneEnds.last = loneEnds.last && end == points;
        const ChainPosterior posterior = posteriorOf(chain);
        if (std::transform_reduce(posterior.chances.rise.begin(), posterior.chances.rise.end(),
                                  posterior.chances.fall.begin(), 0.0, std::plus(), std::plus()) < hopelessSteps)
            quietAt[core] = deviation;
        for (size_t i = core; i < std::min(points, core + windowPoints); ++i) {
            chances.rise[i] = posterior.chances.rise[i - first];
            chances.fall[i] = posterior.chances.fall[i - first];
            fit.fitted[i] = posterior.meanLevels[i - first] * deviation;
        }
    }

    std::vector<DetectedStep> steps = stepsFrom(chances, leastConfidence);
    fit.steps.resize(steps.size());
    std::ranges::transform(steps, fit.steps.begin(), &DetectedStep::index);
    flatten(fit);
    fit.noise = residualNoise(values, fit.fitted, deviation, floor);
    return steps;
}

} // namespace

Detection searchLongHistory(std::span<const double> values, LoneEnds loneEnds)
{
    const double floor = noiseFloor(values);
    if (!loneEnds.last && isPlainlyFlat(values, std::max(floor, neighbourDeviation(values))))
        return {};

    Segmentation fit = segmented(values, floor);
    Detection detection;
    std::vector<double> level(values.begin(), values.end());
    const std::optional<Trend> trend = trendOf(values, fit, floor);
    if (trend) {
        detection.drift = trend->drift;
        std::ranges::transform(values, trend->offsets, level.begin(), std::minus());
        fit = segmented(level, floor);
    }
    std::map<size_t, double> quietAt;
    for (int round = 0; round < rounds; ++round)
        detection.steps = refine(level, floor, loneEnds, fit, quietAt);
    if (trend)
        detection.steps = abruptSteps(detection.steps, values, *trend, fit);
    return detection;
}

} // namespace benchlens
