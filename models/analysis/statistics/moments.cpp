#include "analysis/statistics/moments.h"

#include <boost/math/distributions/students_t.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace benchlens {
namespace {

// Boost computes in long double unless told not to, at several times the cost.
using Policy = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
using Student = boost::math::students_t_distribution<double, Policy>;

struct Spread {
    double standardError;
    double degreesOfFreedom;
};

std::optional<Spread> spreadOfDifference(const Moments& base, const Moments& other)
{
    if (base.count < 2 || other.count < 2)
        return {};
    const double baseShare = base.variance / base.count;
    const double sum = baseShare + other.variance / other.count;
    if (!std::isnormal(sum))
        return {};
    const double part = baseShare / sum;
    return Spread{std::sqrt(sum), 1 / (part * part / (base.count - 1) + (1 - part) * (1 - part) / (other.count - 1))};
}

} // namespace

Moments momentsOf(std::span<const double> values)
{
    Moments moments;
    double squares = 0;
    for (const double value : values) {
        const double step = value - moments.mean;
        moments.mean += step / ++moments.count;
        squares += step * (value - moments.mean);
    }
    moments.variance = moments.count > 1 ? squares / (moments.count - 1) : 0;
    return moments;
}

Moments joined(const Moments& first, const Moments& second)
{
    if (first.count == 0 || second.count == 0)
        return first.count == 0 ? second : first;
    const double count = first.count + second.count;
    const double step = second.mean - first.mean;
    const double squares = first.variance * (first.count - 1) + second.variance * (second.count - 1) +
                           step * step * first.count * second.count / count;
    return {count, first.mean + step * second.count / count, squares / (count - 1)};
}

Moments logMoments(double count, double mean, double deviation)
{
    const double variance = std::log1p(deviation / mean * (deviation / mean));
    return {count, std::log(mean) - variance / 2, variance};
}

std::optional<double> welchTest(const Moments& base, const Moments& other)
{
    const std::optional<Spread> spread = spreadOfDifference(base, other);
    if (!spread)
        return {};
    return studentTail((other.mean - base.mean) / spread->standardError, spread->degreesOfFreedom);
}

std::optional<Interval> welchInterval(const Moments& base, const Moments& other)
{
    const std::optional<Spread> spread = spreadOfDifference(base, other);
    if (!spread)
        return {};
    const double margin = studentBound(spread->degreesOfFreedom) * spread->standardError;
    return Interval{other.mean - base.mean - margin, other.mean - base.mean + margin};
}

double studentTail(double t, double degreesOfFreedom)
{
    return std::isnan(t) ? 1 : 2 * cdf(Student(degreesOfFreedom), -std::min(std::abs(t), 1e100));
}

double studentBound(double degreesOfFreedom, double bothTails)
{
    return quantile(Student(degreesOfFreedom), 1 - bothTails / 2);
}

double studentBound(double degreesOfFreedom)
{
    return studentBound(degreesOfFreedom, significanceLevel);
}

} // namespace benchlens
