#include "analysis/statistics/false_discovery.h"

#include <algorithm>
#include <numeric>

namespace benchlens {

std::vector<double> benjaminiHochberg(std::span<const double> probabilities)
{
    std::vector<size_t> order(probabilities.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](size_t index) { return probabilities[index]; });
    std::vector<double> corrected(order.size());
    double lowest = 1;
    for (size_t rank = order.size(); rank > 0; --rank) {
        const size_t index = order[rank - 1];
        lowest = std::min(lowest, probabilities[index] * static_cast<double>(order.size()) / static_cast<double>(rank));
        corrected[index] = lowest;
    }
    return corrected;
}

} // namespace benchlens
