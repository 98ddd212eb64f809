#pragma once

#include <cmath>
#include <span>
#include <vector>

namespace benchlens {

/// A total order on samples, with NaN last; `<` alone would break every sort that meets one.
inline bool sampleLess(double left, double right)
{
    return std::isnan(right) ? !std::isnan(left) : left < right;
}

inline bool sampleEqual(double left, double right)
{
    return left == right || (std::isnan(left) && std::isnan(right));
}

std::vector<double> sortedSamples(std::span<const double> samples);

/// Interpolates between neighbours, as NumPy does. NaN for no samples.
double quantileOfSorted(std::span<const double> sorted, double fraction);

double median(std::span<const double> samples);

} // namespace benchlens
