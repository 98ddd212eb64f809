#include "results/order_statistics.h"

#include "results/units.h"

#include <algorithm>
#include <array>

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
    if (samples.size() < 2)
        return quantileOfSorted(samples, 0.5);
    const auto isLess = [](double left, double right) { return sampleLess(left, right); };
    std::vector<double> values(samples.begin(), samples.end());
    const auto upper = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, upper, isLess);
    if (values.size() % 2 == 1)
        return *upper;
    return quantileOfSorted(std::array{*std::max_element(values.begin(), upper, isLess), *upper}, 0.5);
}

} // namespace benchlens
