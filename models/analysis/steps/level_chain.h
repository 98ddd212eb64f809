#pragma once

#include <span>
#include <vector>

namespace benchlens {

/// Whether the first and the last point may be a level on their own. No other point may.
struct LoneEnds {
    bool first = false;
    bool last = false;
};

/// A hidden level that stays or jumps from point to point.
struct LevelChain {
    std::vector<double> levels; ///< in rising order
    /// A row of `levels.size()` for each point: its likelihood where the point before it had the same level,
    std::vector<double> staying;
    /// and where it is the first at that level. Empty where the two are the same.
    std::vector<double> arriving;
    double jumpChance = 0; ///< at one point, to one level
    double leastJump = 0;
    LoneEnds loneEnds;
};

/// For each point, the probability that it is the first at a higher level, and at a lower one.
struct StepChances {
    std::vector<double> rise;
    std::vector<double> fall;

    explicit StepChances(size_t points)
        : rise(points)
        , fall(points)
    {
    }
};

struct ChainPosterior {
    StepChances chances;
    std::vector<double> meanLevels;
};

/// The multiples of `spacing` within `reach` of some centre, in rising order: empty ranges cost nothing.
std::vector<double> levelsNear(std::span<const double> sortedCentres, double spacing, double reach);

/// The log of the likelihood of all points, with a weight of 1 for each level that the chain may start on.
double logEvidenceOf(const LevelChain& chain);

/// The forward-backward algorithm, in time linear in both the points and the levels. Likelihoods must be positive.
ChainPosterior posteriorOf(const LevelChain& chain);

} // namespace benchlens
