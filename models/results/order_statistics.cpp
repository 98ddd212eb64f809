#include "results/order_statistics.h"

#include "results/units.h"

#include <algorithm>

namespace benchlens {

std::vector<double> sortedSamples(std::span<const double> samples)
{
    std::vector<double> sorted(samples.begin(), samples.end());
    std::ranges::sort(sorted, [](double left, double right) { return sampleLess(left, right); });
    return sorted;
}

double quantileOfSorted(std::span<const double> sorted, double fraction)
{
    if (sorted.empty())
        return notANumber;
    const double position = fraction * static_cast<double>(sorted.size() - 1);
    const auto below = static_cast<size_t>(position);
    const double weight = position - static_cast<double>(below);
    if (weight == 0 || sorted[below] == sorted[below + 1])
        return sorted[below];
    return sorted[below] * (1 - weight) + sorted[below + 1] * weight;
}

double median(std::span<const double> samples)
{
    return samples.size() == 1 ? samples.front() : quantileOfSorted(sortedSamples(samples), 0.5);
}

} // namespace benchlens
