#include "analysis/steps/noise.h"

#include <algorithm>
#include <cmath>

namespace benchlens {
namespace {

/// The upper quartile of the distance between two standard normal values.
constexpr double neighbourQuartile = 1.627;
/// A timer that flickers by a tick then moves by about two deviations, which is no spike.
constexpr double deviationsPerTick = 0.45;
/// Any change in a series without noise is then beyond doubt.
constexpr double exactChangeDeviations = 40;
/// Fitted levels soak up some of the wander, so residuals understate it by about this share over their number.
constexpr double correlationBias = 12;
/// Nearer to 1, a level could no longer be told from the noise at all.
constexpr double mostCorrelation = 0.85;

/// Squared standard scores that call for a search. A stretch inside the series takes two steps to explain, and
/// one at its end takes one. Both lie well under what the posterior asks for.
constexpr double flatInnerScore = 22;
constexpr double flatEndScore = 10;
/// Wide enough for two neighbouring points to exceed the inner score.
constexpr double flatClipDeviations = 4;

} // namespace

double valueAtRank(std::vector<double> values, double fraction)
{
    const auto place = values.begin() + std::llround(fraction * static_cast<double>(values.size() - 1));
    std::ranges::nth_element(values, place);
    return *place;
}

double noiseFloor(std::span<const double> values)
{
    const auto [lowest, highest] = std::ranges::minmax(values);
    const double rounding = roundingNoise * std::max({1.0, -lowest, highest});
    std::vector<double> changes;
    std::vector<double> flickers; // changes that the next point takes back exactly
    changes.reserve(values.size());
    for (size_t i = 1; i < values.size(); ++i) {
        const double change = std::abs(values[i] - values[i - 1]);
        if (change <= rounding)
            continue;
        changes.push_back(change);
        if (i + 1 < values.size() && values[i + 1] == values[i - 1])
            flickers.push_back(change);
    }
    if (changes.empty())
        return rounding;
    if (!flickers.empty()) {
        // A tick is among the smallest changes; a flicker well above them is a spike.
        const double tick = valueAtRank(changes, 0.25);
        if (std::ranges::min(flickers) < 1.5 * tick)
            return deviationsPerTick * tick;
    }
    return std::max(rounding, std::ranges::min(changes) / exactChangeDeviations);
}

double neighbourDeviation(std::span<const double> values)
{
    std::vector<double> distances(values.size() - 1);
    for (size_t i = 0; i < distances.size(); ++i)
        distances[i] = std::abs(values[i + 1] - values[i]);
    return valueAtRank(std::move(distances), 0.75) / neighbourQuartile;
}

Noise residualNoise(std::span<const double> values, std::span<const double> fitted, double deviation, double floor)
{
    const double limit = spikeDeviations * deviation;
    double count = 0;
    double squares = 0;
    double products = 0;
    double previous = 0;
    for (size_t i = 0; i < values.size(); ++i) {
        if (std::abs(values[i] - fitted[i]) > outlierDeviations * deviation)
            continue;
        const double residual = std::clamp(values[i] - fitted[i], -limit, limit);
        ++count;
        squares += residual * residual;
        products += residual * previous;
        previous = residual;
    }
    if (count == 0)
        return {deviation};
    squares = std::max(squares, count * floor * floor);
    const double correlation = products / squares * (1 + correlationBias / count);
    return {std::sqrt(squares / count), std::clamp(correlation, 0.0, mostCorrelation)};
}

bool isPlainlyFlat(std::span<const double> values, double deviation)
{
    const size_t count = values.size();
    const double centre = valueAtRank({values.begin(), values.end()}, 0.5);
    const double limit = flatClipDeviations * deviation;
    std::vector<double> sums(count + 1);
    double squares = 0;
    for (size_t i = 0; i < count; ++i) {
        const double residual = std::clamp(values[i] - centre, -limit, limit);
        sums[i + 1] = sums[i] + residual;
        squares += residual * residual;
    }
    const auto total = static_cast<double>(count);
    const double mean = sums.back() / total;
    const double variance = std::clamp(squares / total - mean * mean, 0.0, deviation * deviation);

    for (size_t width = 2; width <= count * 3 / 4; width += (width + 2) / 3) {
        const auto points = static_cast<double>(width);
        const double expected = variance * points * (1 - points / total);
        const auto strays = [&](size_t first, double score) {
            const double excess = sums[first + width] - sums[first] - mean * points;
            return excess * excess > score * expected;
        };
        if (strays(0, flatEndScore) || strays(count - width, flatEndScore))
            return false;
        for (size_t first = 0; first + width <= count; first += 1 + width / 8) {
            if (strays(first, flatInnerScore))
                return false;
        }
    }
    return true;
}

} // namespace benchlens
