#include "analysis/steps/noise_density.h"

#include "analysis/steps/noise.h"

#include <cmath>
#include <numbers>
#include <utility>

namespace benchlens {
namespace {

/// A kernel widens until it covers this many residuals, so that a rare spike says little about the next one's size.
constexpr double kernelNeighbours = 8;
/// The half-width of the narrowest kernel, for a single residual; it shrinks with the fifth root of their number.
constexpr double kernelWidth = 2;
/// As if this many more residuals were normal, which steadies the shape of a short series.
constexpr double normalResiduals = 10;
/// As if this many more came from a heavy tail: a series without a spike so far may still have one.
constexpr double tailResiduals = 1;
/// The range over which residuals beyond the bins are taken to spread, and how many are assumed unseen.
constexpr double farRange = 30;
constexpr double farResiduals = 0.1;
/// Outliers in a row count for this much each: they may be a level that the first fit missed.
constexpr double burstWeight = 0.3;

} // namespace

NoiseDensity::NoiseDensity(std::span<const double> residuals, double leastWidth)
{
    // Outliers at the very end may be a new level, and must not vouch for themselves as noise.
    while (residuals.size() > 1 && std::abs(residuals.back()) > spikeDeviations)
        residuals = residuals.first(residuals.size() - 1);
    Bins counts{};
    for (size_t i = 0; i < residuals.size(); ++i) {
        const double residual = residuals[i];
        const auto joins = [&](size_t other) {
            return other < residuals.size() && std::abs(residuals[other] - residual) < std::abs(residual) / 2;
        };
        const bool isBurst = std::abs(residual) > spikeDeviations && (joins(i - 1) || joins(i + 1));
        const double bin = std::clamp(residual * binsPerDeviation + middle + 0.5, 0.0, lastBin);
        counts[static_cast<int>(bin)] += isBurst ? burstWeight : 1;
    }
    const auto count = static_cast<double>(residuals.size());
    const double farBelow = (std::exchange(counts.front(), 0) + farResiduals) / farRange;
    const double farAbove = (std::exchange(counts.back(), 0) + farResiduals) / farRange;
    addKernels(counts, std::max(leastWidth, kernelWidth * std::pow(count, -0.2)));

    const double normalPeak = 1 / std::sqrt(2 * std::numbers::pi);
    for (int bin = 0; bin <= 2 * middle; ++bin) {
        const double residual = (bin - middle) / binsPerDeviation;
        const double normal = normalPeak * std::exp(-residual * residual / 2);
        const double cauchy = std::numbers::inv_pi / (1 + residual * residual);
        m_bins[bin] += normalResiduals * normal + tailResiduals * cauchy + (bin < middle ? farBelow : farAbove);
        m_bins[bin] /= count + normalResiduals + tailResiduals;
    }
}

void NoiseDensity::temper(double weight)
{
    for (double& density : m_bins)
        density = std::pow(density, weight);
}

void NoiseDensity::addKernels(const Bins& counts, double leastWidth)
{
    const auto countAt = [&](int bin) { return bin >= 0 && bin <= 2 * middle ? counts[bin] : 0; };
    for (int bin = 0; bin <= 2 * middle; ++bin) {
        if (counts[bin] == 0)
            continue;
        // However lonely a residual is, its kernel reaches no further than to the centre.
        int reach = 0;
        for (double covered = counts[bin]; covered < kernelNeighbours && reach < std::abs(bin - middle);) {
            ++reach;
            covered += countAt(bin - reach) + countAt(bin + reach);
        }
        const double width = std::max<double>(reach, leastWidth * binsPerDeviation);
        const double peak = counts[bin] * binsPerDeviation / width * 15 / 16; // of the biweight kernel
        const int last = std::min(2 * middle, bin + static_cast<int>(width));
        for (int other = std::max(0, bin - static_cast<int>(width)); other <= last; ++other) {
            const double offset = (other - bin) / width;
            m_bins[other] += peak * (1 - offset * offset) * (1 - offset * offset);
        }
    }
}

} // namespace benchlens
