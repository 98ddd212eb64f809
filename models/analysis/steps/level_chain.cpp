#include "analysis/steps/level_chain.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

namespace benchlens {
namespace {

/// Added to every state, it keeps the arithmetic off denormal numbers, which are slow, and totals off zero.
constexpr double negligible = 1e-100;

/// For each level, the total weight of the levels far enough below it, and above it, to jump from or to.
class JumpSums
{
public:
    explicit JumpSums(const LevelChain& chain)
        : m_fromBottom(chain.levels.size() + 1)
        , m_fromTop(chain.levels.size() + 1)
    {
        const std::vector<double>& levels = chain.levels;
        m_endBelow.reserve(levels.size());
        m_firstAbove.reserve(levels.size());
        size_t below = 0;
        size_t above = 0;
        for (const double level : levels) {
            while (levels[below] < level - chain.leastJump)
                ++below;
            while (above < levels.size() && levels[above] <= level + chain.leastJump)
                ++above;
            m_endBelow.push_back(below);
            m_firstAbove.push_back(above);
        }
    }

    /// Sums from both ends, because a difference of sums would lose the small weights.
    void load(const double* weights)
    {
        const size_t count = m_endBelow.size();
        double bottom = 0;
        double top = 0;
        for (size_t level = 0; level < count; ++level) {
            m_fromBottom[level + 1] = bottom += weights[level];
            m_fromTop[count - 1 - level] = top += weights[count - 1 - level];
        }
    }

    double below(size_t level) const { return m_fromBottom[m_endBelow[level]]; }
    double above(size_t level) const { return m_fromTop[m_firstAbove[level]]; }

private:
    std::vector<double> m_fromBottom;
    std::vector<double> m_fromTop;
    std::vector<size_t> m_endBelow;
    std::vector<size_t> m_firstAbove;
};

/// A level is fresh at its first point and settled from then on, and only a settled one can be left.
struct Forward {
    std::vector<double> settled; ///< a row for each point, not yet divided by that point's total
    std::vector<double> totals;
    double ending = 0; ///< the share of the last total that may end the chain
};

const std::vector<double>& arrivingOf(const LevelChain& chain)
{
    return chain.arriving.empty() ? chain.staying : chain.arriving;
}

Forward forwardPass(const LevelChain& chain, JumpSums& sums)
{
    const size_t count = chain.levels.size();
    const size_t points = chain.staying.size() / count;
    const std::vector<double>& arriving = arrivingOf(chain);
    Forward forward{std::vector<double>(points * count), std::vector<double>(points)};
    std::vector<double> either(arriving.begin(), arriving.begin() + static_cast<std::ptrdiff_t>(count));
    for (size_t level = 0; level < count; ++level) {
        forward.settled[level] = chain.loneEnds.first ? either[level] : 0;
        forward.totals[0] += either[level];
    }
    for (size_t point = 1; point < points; ++point) {
        const size_t row = point * count;
        const double scale = 1 / forward.totals[point - 1];
        const double jump = scale * chain.jumpChance;
        if (jump > 0)
            sums.load(&forward.settled[row - count]);
        double total = 0;
        for (size_t level = 0; level < count; ++level) {
            const double settled = scale * either[level] * chain.staying[row + level] + negligible;
            forward.settled[row + level] = settled;
            either[level] = settled + jump * (sums.below(level) + sums.above(level)) * arriving[row + level];
            total += either[level];
        }
        forward.totals[point] = total;
    }
    for (size_t level = 0; level < count; ++level)
        forward.ending += chain.loneEnds.last ? either[level] : forward.settled[(points - 1) * count + level];
    forward.ending /= forward.totals.back();
    return forward;
}

} // namespace

std::vector<double> levelsNear(std::span<const double> sortedCentres, double spacing, double reach)
{
    std::vector<double> levels;
    std::int64_t next = std::numeric_limits<std::int64_t>::min();
    for (const double centre : sortedCentres) {
        const std::int64_t last = std::llround((centre + reach) / spacing);
        for (next = std::max<std::int64_t>(next, std::llround((centre - reach) / spacing)); next <= last; ++next)
            levels.push_back(static_cast<double>(next) * spacing);
    }
    return levels;
}

double logEvidenceOf(const LevelChain& chain)
{
    JumpSums sums(chain);
    const Forward forward = forwardPass(chain, sums);
    double evidence = std::log(forward.ending);
    for (const double total : forward.totals)
        evidence += std::log(total);
    return evidence;
}

ChainPosterior posteriorOf(const LevelChain& chain)
{
    JumpSums sums(chain);
    const Forward forward = forwardPass(chain, sums);
    const size_t count = chain.levels.size();
    const size_t points = forward.totals.size();
    const std::vector<double>& arriving = arrivingOf(chain);
    ChainPosterior posterior{StepChances(points), std::vector<double>(points)};

    // The likelihood of all later points, given a settled and a fresh level at this one.
    std::vector<double> afterSettled(count, 1 / forward.ending);
    std::vector<double> afterFresh(count, chain.loneEnds.last ? 1 / forward.ending : 0);
    std::vector<double> arrivals(count);
    for (size_t point = points - 1; point > 0; --point) {
        const size_t row = point * count;
        const double scale = 1 / forward.totals[point];
        for (size_t level = 0; level < count; ++level)
            arrivals[level] = scale * chain.jumpChance * arriving[row + level] * afterFresh[level];
        sums.load(arrivals.data());
        double rise = 0;
        double fall = 0;
        double weights = 0;
        double weightedLevels = 0;
        for (size_t level = 0; level < count; ++level) {
            const double weight = forward.settled[row + level] * afterSettled[level];
            weights += weight;
            weightedLevels += weight * chain.levels[level];
            rise += forward.settled[row - count + level] * sums.above(level);
            fall += forward.settled[row - count + level] * sums.below(level);
            afterFresh[level] = scale * chain.staying[row + level] * afterSettled[level] + negligible;
            afterSettled[level] = afterFresh[level] + sums.above(level) + sums.below(level);
        }
        posterior.chances.rise[point] = rise / forward.totals[point - 1];
        posterior.chances.fall[point] = fall / forward.totals[point - 1];
        // A point that is probably fresh shares the level of the next.
        const bool isFresh = weights * scale < 0.5 && point + 1 < points;
        posterior.meanLevels[point] = isFresh ? posterior.meanLevels[point + 1] : weightedLevels / weights;
    }
    posterior.meanLevels[0] = posterior.meanLevels[1];
    return posterior;
}

} // namespace benchlens
