#include "analysis/steps/abruptness.h"

#include "analysis/steps/lines.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace benchlens {
namespace {

/// The points on each side that a line is fitted to: few enough for a curve to be straight over them.
constexpr int sidePoints = 20;
/// Fewer points give no usable slope, and take the trend's.
constexpr int leastSlopePoints = 5;
/// The gap between the two lines must exceed both this many standard errors, and this share of the step.
constexpr double leastGapErrors = 2.5;
constexpr double leastGapShare = 0.5;

/// Where the points of one side put the series at the step.
struct Edge {
    double value = 0;
    double variance = 0; ///< for noise of variance 1
};

Edge edgeOf(std::span<const double> calm, std::span<const double> offsets, double place)
{
    const std::array cuts{0, static_cast<int>(calm.size())};
    const Line line = linesBetween(calm, cuts).front();
    const double distance = place - line.middle();
    if (line.count < leastSlopePoints) {
        const double slope = (offsets.back() - offsets.front()) / std::max(1, line.count - 1);
        return {line.mean + slope * distance, 1.0 / line.count};
    }
    return {line.mean + line.products / line.placeSquares() * distance,
            1.0 / line.count + distance * distance / line.placeSquares()};
}

} // namespace

std::vector<DetectedStep> abruptSteps(std::span<const DetectedStep> steps, std::span<const double> values,
                                      const Trend& trend, const Segmentation& levels)
{
    const double deviation = levels.noise.deviation;
    std::vector<double> calm(values.size());
    for (size_t i = 0; i < values.size(); ++i) {
        const double fitted = levels.fitted[i] + trend.offsets[i];
        calm[i] = std::clamp(values[i], fitted - spikeDeviations * deviation, fitted + spikeDeviations * deviation);
    }
    const auto edge = [&](int first, int end, int step) {
        return edgeOf(std::span(calm).subspan(first, end - first), std::span(trend.offsets).subspan(first, end - first),
                      step - 0.5 - first);
    };

    std::vector<DetectedStep> abrupt;
    for (size_t i = 0; i < steps.size(); ++i) {
        const int index = steps[i].index;
        const int first = std::max(index - sidePoints, i > 0 ? steps[i - 1].index : 0);
        const int end =
            std::min(index + sidePoints, i + 1 < steps.size() ? steps[i + 1].index : static_cast<int>(values.size()));
        const Edge before = edge(first, index, index);
        const Edge after = edge(index, end, index);
        const double size = levels.fitted[index] - levels.fitted[index - 1];
        const double gap = size > 0 ? after.value - before.value : before.value - after.value;
        const double error = deviation * std::sqrt(before.variance + after.variance);
        const bool isOnLevelGround = trend.offsets[first] == trend.offsets[end - 1];
        if (isOnLevelGround || gap > std::max(leastGapErrors * error, leastGapShare * std::abs(size)))
            abrupt.push_back(steps[i]);
    }
    return abrupt;
}

} // namespace benchlens
