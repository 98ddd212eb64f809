#include "analysis/steps/detection.h"

#include "analysis/steps/long_search.h"
#include "analysis/steps/noise.h"
#include "analysis/steps/short_search.h"
#include "analysis/steps/suspects.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace benchlens {
namespace {

/// Up to this many points cannot show the shape of their own noise.
constexpr size_t longestShortHistory = 30;

/// Logs where every value is positive, since noise grows with the level; else shares of the largest magnitude.
/// Either way no square of a value can overflow.
class Scale
{
public:
    explicit Scale(const SeriesValues& series)
    {
        for (const std::span<const double> values : {series.points, series.runs}) {
            for (const double value : values) {
                m_takesLogs = m_takesLogs && value > 0;
                m_largest = std::max(m_largest, std::abs(value));
            }
        }
    }

    std::vector<double> applied(std::span<const double> values) const
    {
        const double largestLog = std::log(m_largest);
        std::vector<double> scaled(values.size());
        std::ranges::transform(values, scaled.begin(), [&](double value) {
            return m_takesLogs ? std::log(value) - largestLog : value / m_largest;
        });
        return scaled;
    }

    double undone(double scaled) const
    {
        constexpr double most = std::numeric_limits<double>::max();
        return std::clamp(m_takesLogs ? std::exp(scaled + std::log(m_largest)) : scaled * m_largest, -most, most);
    }

private:
    bool m_takesLogs = true;
    double m_largest = std::numeric_limits<double>::denorm_min();
};

bool hasRuns(const SeriesValues& series)
{
    return series.runCounts.size() == series.points.size() &&
           std::ranges::all_of(series.runCounts, [](int count) { return count > 0; }) &&
           std::accumulate(series.runCounts.begin(), series.runCounts.end(), size_t{0}) == series.runs.size();
}

/// Whether a commit has several runs, and each is nearer to the commit's own point than to its neighbour's.
bool runsAgree(std::span<const double> runs, double point, double neighbour)
{
    return runs.size() > 1 &&
           std::ranges::all_of(runs, [&](double run) { return std::abs(run - point) < std::abs(run - neighbour); });
}

LoneEnds loneEndsOf(const SeriesValues& series)
{
    if (series.runs.empty())
        return {};
    const std::span<const double> points = series.points;
    return {runsAgree(series.runs.first(series.runCounts.front()), points[0], points[1]),
            runsAgree(series.runs.last(series.runCounts.back()), points.back(), points[points.size() - 2])};
}

} // namespace

Detection detectSteps(const SeriesValues& series)
{
    if (series.points.size() < 2)
        return {};
    const Scale scale(series);
    const std::vector<double> points = scale.applied(series.points);
    if (const auto [lowest, highest] = std::ranges::minmax(points); highest - lowest <= roundingNoise)
        return {};
    const std::vector<double> runs = hasRuns(series) ? scale.applied(series.runs) : std::vector<double>();
    const SeriesValues scaled{points, runs, runs.empty() ? std::span<const int>() : series.runCounts};

    Detection detection = points.size() <= longestShortHistory ? searchShortHistory(scaled, loneEndsOf(scaled))
                                                               : searchLongHistory(points, loneEndsOf(scaled));
    narrowCleanJumps(points, detection.steps);
    if (detection.drift) {
        detection.drift->from = scale.undone(detection.drift->from);
        detection.drift->to = scale.undone(detection.drift->to);
    }
    return detection;
}

} // namespace benchlens
