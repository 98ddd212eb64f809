#pragma once

#include <span>
#include <vector>

namespace benchlens {

/// A residual counts for no more than this many deviations, so that a spike cannot pass for a level or a trend.
inline constexpr double spikeDeviations = 3;

/// Beyond this a residual says nothing about the ordinary noise: it is a spike, or a level that the fit has missed.
inline constexpr double outlierDeviations = 4;

/// Below this, scaled values differ only by the rounding of doubles.
inline constexpr double roundingNoise = 1e-13;

struct Noise {
    double deviation = 0;
    double correlation = 0; ///< of neighbouring residuals; never negative

    /// How many times more the mean of a long stretch varies than that of independent points.
    double inflation() const { return (1 + correlation) / (1 - correlation); }
};

/// The value at that rank, in linear time. `values` must not be empty.
double valueAtRank(std::vector<double> values, double fraction);

/// The least deviation worth assuming: about half a coarse timer's tick, else far below the smallest change.
double noiseFloor(std::span<const double> values);

/// The deviation that the differences of neighbours show, which steps hardly touch. Needs two values.
double neighbourDeviation(std::span<const double> values);

/// The noise of `values` about `fitted`. `deviation` is the estimate so far, which says what is a spike.
Noise residualNoise(std::span<const double> values, std::span<const double> fitted, double deviation, double floor);

/// Whether no stretch of the values strays from the rest by enough to be worth a search. Cheap.
bool isPlainlyFlat(std::span<const double> values, double deviation);

} // namespace benchlens
