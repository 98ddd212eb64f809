#include "analysis/statistics/rank_test.h"

#include "results/order_statistics.h"

#include <boost/math/distributions/normal.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <numeric>
#include <vector>

namespace benchlens {
namespace {

/// The sizes of the groups of equal values, in rising order of value.
using Ties = std::vector<int>;

bool isSmall(double n, double m)
{
    return std::min(n, m) * (n + m) <= 1900;
}

/// How many ways there are to pick `picked` samples with each sum of doubled midranks, which are whole numbers.
std::vector<double> countRankSums(const Ties& ties, int picked)
{
    const int total = std::reduce(ties.begin(), ties.end());
    std::vector ways(picked + 1, std::vector<double>(size_t{2} * picked * total + 1));
    std::vector<int> highest(picked + 1, -1);
    ways[0][0] = 1;
    highest[0] = 0;
    int seen = 0;
    for (const int size : ties) {
        const int rank = 2 * seen + size + 1;
        for (int i = 0; i < size; ++i, ++seen) {
            const int fewestUseful = std::max(1, picked - (total - seen - 1));
            for (int k = std::min(picked, seen + 1); k >= fewestUseful; --k) {
                for (int sum = k * (k - 1); sum <= highest[k - 1]; ++sum)
                    ways[k][sum + rank] += ways[k - 1][sum];
                highest[k] = highest[k - 1] + rank;
            }
        }
    }
    return std::move(ways[picked]);
}

/// The rows of a comparison nearly all share their sizes, and have no ties.
const std::vector<double>& rankSumCounts(const Ties& ties, int picked)
{
    thread_local std::map<std::pair<int, Ties>, std::vector<double>> known;
    if (known.size() > 500)
        known.clear();
    const auto [place, isNew] = known.try_emplace({picked, ties});
    if (isNew)
        place->second = countRankSums(ties, picked);
    return place->second;
}

double exactP(const Ties& ties, int picked, std::int64_t doubledRankSum)
{
    const std::vector<double>& counts = rankSumCounts(ties, picked);
    const auto observed = counts.begin() + doubledRankSum;
    const double below = std::reduce(counts.begin(), observed);
    const double above = std::reduce(observed + 1, counts.end());
    return std::min(1.0, 2 * (std::min(below, above) + *observed) / (below + above + *observed));
}

double approximateP(const Ties& ties, double n, double m, double distanceFromMean)
{
    double tied = 0;
    for (const double size : ties)
        tied += size * size * size - size;
    const double variance = n * m / 12 * (n + m + 1 - tied / ((n + m) * (n + m - 1)));
    if (variance <= 0)
        return 1;
    return std::min(1.0, std::erfc((distanceFromMean - 0.5) / std::sqrt(variance) / std::numbers::sqrt2));
}

/// How many of the pairwise differences lie outside the interval at each end; negative if even none is too many.
double differencesToTrim(int n, int m)
{
    static const double normalBound = boost::math::quantile(boost::math::normal(), 1 - significanceLevel / 2);
    if (!isSmall(n, m))
        return std::floor(0.5 * n * m - 0.5 - normalBound * std::sqrt(1.0 * n * m * (n + m + 1) / 12));
    const int picked = std::min(n, m);
    const Ties none(n + m, 1);
    const std::vector<double>& counts = rankSumCounts(none, picked);
    const double allowed = significanceLevel / 2 * std::reduce(counts.begin(), counts.end());
    double tail = 0;
    int u = 0;
    while ((tail += counts[picked * (picked + 1) + 2 * u]) <= allowed)
        ++u;
    return u - 1;
}

/// Bisects for the difference of that rank, since there can be too many differences to list.
double nthDifference(std::span<const double> base, std::span<const double> other, double rank)
{
    double low = other.front() - base.back();
    double high = other.back() - base.front();
    for (int round = 0; round < 48; ++round) {
        const double middle = std::midpoint(low, high);
        double atMost = 0;
        size_t end = 0;
        for (const double value : base) {
            while (end < other.size() && other[end] - value <= middle)
                ++end;
            atMost += static_cast<double>(end);
        }
        (atMost > rank ? high : low) = middle;
    }
    return high;
}

} // namespace

RankTest rankTest(std::span<const double> base, std::span<const double> other)
{
    const std::int64_t n = std::ssize(base);
    const std::int64_t m = std::ssize(other);
    Ties ties;
    std::int64_t otherSum = 0;
    for (std::int64_t i = 0, j = 0; i < n || j < m;) {
        const double value = j == m || (i < n && sampleLess(base[i], other[j])) ? base[i] : other[j];
        const std::int64_t before = i + j;
        const std::int64_t otherBefore = j;
        while (i < n && sampleEqual(base[i], value))
            ++i;
        while (j < m && sampleEqual(other[j], value))
            ++j;
        ties.push_back(static_cast<int>(i + j - before));
        otherSum += (j - otherBefore) * (before + i + j + 1);
    }
    const double lean = static_cast<double>(otherSum - m * (n + m + 1)) / 2;
    if (!isSmall(n, m))
        return {approximateP(ties, n, m, std::abs(lean)), lean};
    const std::int64_t baseSum = (n + m) * (n + m + 1) - otherSum;
    return {exactP(ties, std::min(n, m), m <= n ? otherSum : baseSum), lean};
}

std::optional<Interval> shiftInterval(std::span<const double> base, std::span<const double> other)
{
    const double trimmed = differencesToTrim(std::ssize(base), std::ssize(other));
    if (trimmed < 0)
        return {};
    const double last = static_cast<double>(base.size() * other.size()) - 1;
    if (last < 1000) {
        std::vector<double> all;
        all.reserve(base.size() * other.size());
        for (const double from : base)
            std::ranges::transform(other, std::back_inserter(all), [from](double to) { return to - from; });
        const auto low = all.begin() + static_cast<std::ptrdiff_t>(trimmed);
        const auto high = all.begin() + static_cast<std::ptrdiff_t>(last - trimmed);
        std::nth_element(all.begin(), low, all.end());
        const double lowest = *low;
        std::nth_element(low, high, all.end());
        return Interval{lowest, *high};
    }
    return Interval{nthDifference(base, other, trimmed), nthDifference(base, other, last - trimmed)};
}

int fewestSamplesForRankTest(double p)
{
    int n = 1;
    for (double arrangements = 2; 2 / arrangements > p; ++n)
        arrangements *= (4.0 * n + 2) / (n + 1);
    return n;
}

} // namespace benchlens
