#include "analysis/gate/expectation.h"

#include "analysis/statistics/moments.h"
#include "results/order_statistics.h"

#include <algorithm>

namespace benchlens {
namespace {

constexpr int pointsOfNoise = 200;

/// About a running median, so that a drift or an unreported step does not count as noise.
void addResiduals(std::vector<double>& residuals, std::span<const double> stretch)
{
    constexpr size_t reach = 7;
    for (size_t i = 0; i < stretch.size(); ++i) {
        const size_t first = i - std::min(i, reach);
        residuals.push_back(stretch[i] -
                            median(stretch.subspan(first, std::min(stretch.size(), i + reach + 1) - first)));
    }
}

double medianOfLast(std::span<const double> values, size_t count)
{
    return median(values.last(std::min(count, values.size())));
}

bool mostlyRepeats(std::span<const double> values, double tolerance)
{
    size_t repeats = 0;
    for (size_t i = 1; i < values.size(); ++i)
        repeats += std::abs(values[i] - values[i - 1]) <= tolerance;
    return repeats > 0 && 3 * repeats >= 2 * (values.size() - 1);
}

/// Dips of a few commits are common, and the runs after one are no regression. A level never seen before needs fewer.
bool mayBeADip(std::span<const double> all, std::span<const double> last)
{
    const bool isNew = std::ranges::max(last) < std::ranges::min(all.first(all.size() - last.size()));
    return std::ssize(last) < (isNew ? 3 : Expectation::fewestPoints);
}

/// What one run in twenty exceeds. A few points may all lie on one side, so their typical size counts too.
double noiseOfResiduals(std::span<const double> sorted)
{
    constexpr double ofNormalNoise = 1.645 / 0.6745;
    std::vector<double> sizes(sorted.size());
    std::ranges::transform(sorted, sizes.begin(), [](double each) { return std::abs(each); });
    return std::max(quantileOfSorted(sorted, 0.95), sorted.size() < 40 ? ofNormalNoise * median(sizes) : 0);
}

} // namespace

std::optional<Expectation> Expectation::of(const Series& series, int lastCommit, bool mayBeExact)
{
    const auto end = static_cast<int>(std::ranges::upper_bound(series.points, lastCommit, {}, &HistoryPoint::commit) -
                                      series.points.begin());
    const int start = std::max(0, end - pointsOfNoise);
    const std::vector<HistoryPoint> points = series.points.slice(start, end);
    if (points.empty())
        return {};
    Expectation made;
    made.m_sign = series.direction == Direction::Higher ? -1 : 1;
    made.m_isLog = std::ranges::all_of(points, [](const HistoryPoint& point) { return point.value > 0; });
    made.m_commit = points.back().commit;
    std::vector<double> values(points.size());
    std::ranges::transform(points, values.begin(),
                           [&](const HistoryPoint& each) { return made.badnessOf(each.value); });
    const auto thresholdAt = [&](double level) {
        return made.m_isLog ? std::log1p(series.threshold) : series.threshold * std::abs(level);
    };
    made.m_last = made.m_worseLevel = made.m_betterLevel = values.back();
    made.m_threshold = thresholdAt(made.m_last);
    made.m_isExact = mayBeExact && mostlyRepeats(values, made.m_threshold / 10);
    if (made.m_isExact)
        return made;
    if (std::ssize(points) < fewestPoints)
        return {};

    std::span<const double> stretch = values;
    std::span<const double> settled; // the stretch before a gain that may be a passing dip
    for (const Step& step : series.steps) {
        if (step.index <= start || step.index >= end)
            continue;
        const std::span<const double> before = stretch.first(stretch.size() - (end - step.index));
        addResiduals(made.m_residuals, before);
        stretch = stretch.last(end - step.index);
        const bool isGain = leanOf(step.before, step.after, series.direction) == Lean::Better;
        settled = isGain && mayBeADip(values, stretch) ? before : std::span<const double>();
    }
    addResiduals(made.m_residuals, stretch);
    std::ranges::sort(made.m_residuals);
    made.m_noise = noiseOfResiduals(made.m_residuals);
    // The longer median is the steadier, and the shorter follows a change that is too young to be a step.
    std::tie(made.m_betterLevel, made.m_worseLevel) =
        std::minmax({medianOfLast(stretch, 15), medianOfLast(stretch, 5)});
    made.m_awaitsGain = !settled.empty();
    if (made.m_awaitsGain)
        made.m_worseLevel = std::max(made.m_worseLevel, medianOfLast(settled, 15));
    made.m_threshold = thresholdAt(made.m_worseLevel);
    return made;
}

double Expectation::badnessOf(double value) const
{
    return m_sign * (m_isLog ? std::log(value) : value);
}

double Expectation::valueOf(double badness) const
{
    return m_isLog ? std::exp(m_sign * badness) : m_sign * badness;
}

double Expectation::marginAt(double noiseFactor) const
{
    return m_threshold + noiseFactor * std::max(m_noise, m_leastNoise);
}

Band Expectation::band(double noiseFactor) const
{
    constexpr double rounding = 1e-12; // of logs, which must not make an unchanged value worse at a threshold of 0
    const double margin = marginAt(noiseFactor) + (m_isLog ? rounding : 0);
    // If the last commit brought a regression, every change inherits it.
    const bool isRaised = m_last > m_worseLevel + margin;
    const double limit = (isRaised ? m_last : m_worseLevel) + margin;
    const double luckyRun = m_isExact ? 0 : std::min(0.0, quantileOfSorted(m_residuals, 0.07));
    const double quarter = m_isLog ? std::log(1.25) : std::abs(m_worseLevel) / 4;
    return {valueOf(m_worseLevel),
            valueOf(limit),
            valueOf(std::min(m_betterLevel - margin, m_last < m_betterLevel - margin ? m_last - margin : HUGE_VAL)),
            valueOf(limit - luckyRun),
            m_commit,
            m_isExact,
            isRaised,
            m_awaitsGain,
            margin - m_threshold - luckyRun > quarter};
}

double Expectation::chanceBeyond(double noiseFactor) const
{
    if (m_noise <= 0)
        return 0;
    const double margin = marginAt(noiseFactor);
    const auto count = static_cast<double>(m_residuals.size());
    const auto seen = static_cast<double>(m_residuals.end() - std::ranges::upper_bound(m_residuals, margin));
    // Beyond what was seen, Student's t goes on from the noise: 1.812 is its 95th percentile at 10 degrees of freedom.
    return std::max(seen / count, studentTail(1.812 * margin / m_noise, std::min(10.0, count - 1)) / 2);
}

void Expectation::shareNoise(std::span<Expectation* const> all)
{
    constexpr size_t fewestSeries = 20;
    std::vector<Expectation*> timed;
    std::ranges::copy_if(all, std::back_inserter(timed),
                         [](const Expectation* each) { return each->m_isLog && !each->m_isExact; });
    if (timed.size() < fewestSeries)
        return;
    std::vector<double> noises(timed.size());
    std::ranges::transform(timed, noises.begin(), &Expectation::m_noise);
    const double typical = median(noises);
    for (Expectation* each : timed)
        each->m_leastNoise = typical;
}

double noiseFactorFor(std::span<const Expectation* const> all, int runs)
{
    constexpr double smallest = 0.95;
    constexpr double largest = 100;
    constexpr double falseAlarms = 0.01;
    const auto expectedAlarms = [&](double factor) {
        double sum = 0;
        for (const Expectation* each : all)
            sum += std::pow(each->chanceBeyond(factor), runs);
        return sum;
    };
    double factor = smallest;
    while (factor < largest && expectedAlarms(factor) > falseAlarms)
        factor *= 1.05;
    return factor;
}

} // namespace benchlens
