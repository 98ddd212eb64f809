#include "analysis/steps/segmentation.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

namespace benchlens {
namespace {

/// Times the log of the length: about twice the Schwarz criterion, since real noise has heavy tails.
constexpr double penaltyFactor = 4.4;
constexpr double levelsPerDeviation = 3;
/// Levels share this many slots, so the range of the values costs nothing. Two that meet in a slot are hundreds of
/// deviations apart, and the older is forgotten.
constexpr size_t levelSlots = 1024;
/// The noise and the fit depend on each other, and have settled by then.
constexpr int refits = 3;

/// The best fit so far among those that end on one level.
struct Path {
    std::int64_t level = std::numeric_limits<std::int64_t>::min();
    double gain = 0; ///< over calling every point a spike
    int start = 0;   ///< of its last stretch
};

/// A point adds to the gain only of the levels near it, so only those are visited.
std::vector<Path> bestPathsByEnd(std::span<const double> values, const Noise& noise)
{
    const double spacing = noise.deviation / levelsPerDeviation;
    const double penalty = stepPenalty(values.size(), noise) / (spacing * spacing);
    constexpr double reach = spikeDeviations * levelsPerDeviation;
    std::vector<Path> paths(levelSlots);
    std::vector<Path> bestByEnd(values.size());
    Path best;
    for (size_t i = 0; i < values.size(); ++i) {
        const double place = values[i] / spacing;
        const double restart = best.gain - penalty;
        const auto lowest = static_cast<std::int64_t>(std::ceil(place - reach));
        for (std::int64_t level = lowest; level < lowest + static_cast<int>(2 * reach); ++level) {
            Path& path = paths[static_cast<size_t>(level) % levelSlots];
            if (path.level != level && restart <= 0)
                path = {level, 0, 0};
            else if (path.level != level || path.gain < restart)
                path = {level, restart, static_cast<int>(i)};
            const double residual = place - static_cast<double>(level);
            path.gain += reach * reach - residual * residual;
            if (path.gain > best.gain)
                best = path;
        }
        bestByEnd[i] = best;
    }
    return bestByEnd;
}

void fitLevels(std::span<const double> values, Segmentation& fit)
{
    const std::vector<Path> paths = bestPathsByEnd(values, fit.noise);
    const double limit = spikeDeviations * fit.noise.deviation;
    fit.steps.clear();
    for (int end = static_cast<int>(values.size()); end > 0; end = paths[end - 1].start) {
        const Path& path = paths[end - 1];
        const double level = static_cast<double>(path.level) * fit.noise.deviation / levelsPerDeviation;
        double offsets = 0;
        int near = 0;
        for (int i = path.start; i < end; ++i) {
            if (std::abs(values[i] - level) < limit) {
                offsets += values[i] - level;
                ++near;
            }
        }
        std::fill(fit.fitted.begin() + path.start, fit.fitted.begin() + end, level + offsets / std::max(near, 1));
        if (path.start > 0)
            fit.steps.push_back(path.start);
    }
    std::ranges::reverse(fit.steps);
}

} // namespace

double stepPenalty(size_t points, const Noise& noise)
{
    return penaltyFactor * std::log(points) * noise.inflation() * noise.deviation * noise.deviation;
}

Segmentation segmented(std::span<const double> values, double floor)
{
    Segmentation fit;
    fit.fitted.resize(values.size());
    fit.noise.deviation = std::max(floor, neighbourDeviation(values));
    for (int round = 0; round < refits; ++round) {
        const std::vector<int> before = fit.steps;
        fitLevels(values, fit);
        fit.noise = residualNoise(values, fit.fitted, fit.noise.deviation, floor);
        if (round > 0 && fit.steps == before)
            break;
    }
    return fit;
}

} // namespace benchlens
