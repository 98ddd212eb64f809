#pragma once

#include <algorithm>
#include <array>
#include <span>

namespace benchlens {

/// The shape of one series' noise, learnt from its residuals: spikes, two-speed runners and coarse timers included.
/// Everything is in deviations.
class NoiseDensity
{
public:
    /// No feature is narrower than `leastWidth`.
    NoiseDensity(std::span<const double> residuals, double leastWidth);

    /// Makes each point count for `weight` of a point.
    void temper(double weight);

    double operator()(double residual) const
    {
        return m_bins[static_cast<int>(std::clamp(residual * binsPerDeviation + middle + 0.5, 0.0, lastBin))];
    }

private:
    static constexpr double binsPerDeviation = 12;
    static constexpr int middle = 144; ///< the outermost bins stand for everything beyond 12 deviations
    static constexpr double lastBin = 2 * middle;
    using Bins = std::array<double, 2 * middle + 1>;

    void addKernels(const Bins& counts, double leastWidth);

    Bins m_bins{};
};

} // namespace benchlens
