#include "analysis/steps/run_noise.h"

#include "analysis/steps/noise.h"

#include <algorithm>
#include <cmath>

namespace benchlens {
namespace {

/// Runs of one commit share a build and often a machine, so commits may differ by more than their runs do. This is
/// the weight of that case, which falls in proportion to the excess.
constexpr double sharedLuckWeight = 0.3;
/// However many runs there are, they do not fix the points' noise more closely than this many would.
constexpr double mostFreedom = 10;
/// Times the upper quartile of the distances between runs; beyond it lies a spike, which a median ignores.
constexpr double spikeQuartiles = 2.5;

/// The variance of a median, for runs of variance 1.
double medianVariance(int runs)
{
    return (runs > 2 ? 1.4 : 1.0) / std::max(runs, 1);
}

} // namespace

RunNoise::RunNoise(const SeriesValues& series)
    : m_extraVariances(series.points.size())
{
    std::vector<double> distances;
    size_t first = 0;
    for (const int count : series.runCounts) {
        for (int run = 1; run < count; ++run)
            distances.push_back(std::abs(series.runs[first + run] - series.runs[first + run - 1]));
        first += count;
    }
    if (distances.empty())
        return;

    // Where few commits have several runs, only the other commits can show that one of those runs is a spike.
    std::vector<double> acrossCommits;
    for (size_t run = 1; run < series.runs.size(); ++run)
        acrossCommits.push_back(std::abs(series.runs[run] - series.runs[run - 1]));
    const double quartile = valueAtRank(distances, 0.75);
    const double limit = quartile > 0 ? spikeQuartiles * std::min(quartile, valueAtRank(acrossCommits, 0.75))
                                      : std::ranges::max(distances);
    double variance = 0;
    for (const double distance : distances)
        variance += std::pow(std::min(distance, limit), 2) / 2 / static_cast<double>(distances.size());
    const double least = medianVariance(std::ranges::max(series.runCounts));
    m_freedom = std::min(mostFreedom, static_cast<double>(distances.size()));
    m_deviation = std::max(roundingNoise, std::sqrt(variance * least));
    for (size_t point = 0; point < m_extraVariances.size(); ++point)
        m_extraVariances[point] = variance * (medianVariance(series.runCounts[point]) - least);
}

double RunNoise::deviationAt(size_t point, double least) const
{
    return std::sqrt(least * least + m_extraVariances[point]);
}

double RunNoise::logPrior(double deviation) const
{
    if (!isKnown())
        return 0;
    const double ratio = m_deviation / deviation;
    const double fromRuns = m_freedom * (std::log(ratio) + (1 - ratio * ratio) / 2); // the chi-squared likelihood
    return ratio < 1 ? std::max(fromRuns, std::log(sharedLuckWeight * ratio)) : fromRuns;
}

} // namespace benchlens
