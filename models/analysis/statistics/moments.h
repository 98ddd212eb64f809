#pragma once

#include "analysis/statistics/interval.h"

#include <optional>
#include <span>

namespace benchlens {

struct Moments {
    double count = 0;
    double mean = 0;
    double variance = 0; ///< of a sample, so over `count - 1`
};

Moments momentsOf(std::span<const double> values);

Moments joined(const Moments& first, const Moments& second);

/// The moments that the logs of log-normal samples have, given the samples' own.
Moments logMoments(double count, double mean, double deviation);

/// Welch's two-sided test. Nothing without two samples a side, or where neither side varies.
std::optional<double> welchTest(const Moments& base, const Moments& other);

/// For `other.mean - base.mean`, on the same terms.
std::optional<Interval> welchInterval(const Moments& base, const Moments& other);

/// The two-sided tail of Student's t distribution.
double studentTail(double t, double degreesOfFreedom);

/// The t that bounds an interval.
double studentBound(double degreesOfFreedom);
/// The same with this share of the distribution outside it.
double studentBound(double degreesOfFreedom, double bothTails);

} // namespace benchlens
