#pragma once

#include "analysis/statistics/interval.h"

#include <optional>
#include <span>

namespace benchlens {

struct RankTest {
    double p = 1;
    double lean = 0; ///< positive where `other` tends to rank above `base`
};

/// The two-sided Mann-Whitney test on sorted samples. Exact, ties included, up to about 30 samples a side.
RankTest rankTest(std::span<const double> base, std::span<const double> other);

/// The Hodges-Lehmann interval for `other - base`, on sorted finite samples; nothing where they are too few.
std::optional<Interval> shiftInterval(std::span<const double> base, std::span<const double> other);

/// The fewest samples a side with which the test can reach `p` at all.
int fewestSamplesForRankTest(double p);

} // namespace benchlens
