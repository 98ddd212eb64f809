#include "items/charts/small_charts.h"

#include "analysis/events/causes.h"
#include "base/text.h"
#include "items/tables/history_table.h"
#include "results/order_statistics.h"

#include <algorithm>

namespace benchlens {
namespace {

/// Each series counts from its own level before the event, so that machines of any speed can share the chart.
std::vector<ChartPoint> lineAround(const Series& series, const Interval& keys, int lastGood)
{
    std::vector<ChartPoint> line;
    std::vector<double> earlier;
    for (auto point = std::ranges::lower_bound(series.points, keys.low, {}, &HistoryPoint::commit);
         point != series.points.end() && point->commit <= keys.high; ++point) {
        line.push_back({static_cast<double>(point->commit), point->value});
        if (point->commit <= lastGood)
            earlier.push_back(point->value);
    }
    if (earlier.empty())
        return {};
    const double level = median(std::span(earlier).last(std::min<size_t>(7, earlier.size())));
    const bool takesLogs = std::ranges::min(line, {}, &ChartPoint::value).value > 0;
    const double size =
        std::abs(std::ranges::max(line, {}, [](const ChartPoint& each) { return std::abs(each.value); }).value);
    for (ChartPoint& point : line)
        point.value = takesLogs ? std::log(point.value / level) : size > 0 ? (point.value - level) / size : 0;
    return line;
}

QString captionOf(const Finding& finding)
{
    const Unit unit = finding.series->unit;
    const QString levels = std::isnan(finding.after) ? QString()
                                                     : Tr::tr("%1 → %2").arg(formatValue(finding.start(), unit),
                                                                             formatValue(finding.after, unit));
    const bool isUndone = finding.step && finding.step->revertedAt;
    return joinedCaption({levels,
                          finding.series->isMuted ? Tr::tr("muted")
                          : isUndone              ? Tr::tr("undone later")
                                                  : QString(),
                          finding.track().shortVariant,
                          finding.track().machineClass.isUnknown() ? QString() : finding.track().machine});
}

} // namespace

std::pair<int, int> commitsAround(const Finding& finding)
{
    constexpr std::ptrdiff_t reach = 25;
    const HistoryPoints& points = finding.series->points;
    if (points.empty())
        return {finding.commit, finding.commit};
    const auto indexOf = [&](int commit) {
        return std::ranges::lower_bound(points, commit, {}, &HistoryPoint::commit) - points.begin();
    };
    return {points[std::max<std::ptrdiff_t>(0, indexOf(finding.lastGood()) - reach)].commit,
            std::max(finding.firstBad(),
                     points[std::min(std::ssize(points) - 1, indexOf(finding.firstBad()) + reach)].commit)};
}

std::vector<SmallChart> smallCharts(const Event& event)
{
    const Siblings siblings(event.history());
    QSet<const Series*> drawn;
    std::vector<SmallChart> charts;
    for (const Finding& finding : event.findings) {
        if (drawn.contains(finding.series))
            continue;
        const auto [first, last] = commitsAround(finding);
        SmallChart chart{static_cast<size_t>(&finding - event.findings.data()), rowNameOf(finding),
                         finding.wholeChangeText(), captionOf(finding), toneOf(finding)};
        chart.keys = {first - 0.5, last + 0.5};
        chart.suspects = {event.lastGood + 0.5, event.firstBad + 0.5};
        for (const Series* series : siblings.of(*finding.series)) {
            drawn.insert(series);
            (series == finding.series ? chart.line : chart.others.emplace_back()) =
                lineAround(*series, chart.keys, event.lastGood);
        }
        // Never narrower than this, or noise would look as dramatic as a step.
        chart.values = {-0.1, 0.1};
        for (const ChartPoint& point : chart.line)
            chart.values = {std::min(chart.values.low, point.value), std::max(chart.values.high, point.value)};
        charts.push_back(std::move(chart));
    }
    return charts;
}

} // namespace benchlens
