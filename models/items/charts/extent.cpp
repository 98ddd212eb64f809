#include "items/charts/extent.h"

#include <algorithm>
#include <cmath>

namespace benchlens {
namespace {

/// Grows along an axis, in the axis' own scale.
class Extent
{
public:
    explicit Extent(bool isLog)
        : m_isLog(isLog)
    {
    }

    void include(double value, const Interval& limits = {-1e300, 1e300})
    {
        const double place = m_isLog ? std::log(value) : value;
        if (!std::isfinite(place))
            return;
        m_span.low = std::min(m_span.low, std::max(place, limits.low));
        m_span.high = std::max(m_span.high, std::min(place, limits.high));
    }

    Interval widened(double share) const
    {
        if (m_span.low > m_span.high)
            return {0, 1};
        const double width = m_span.high - m_span.low;
        const double margin = width > 1e-9 * std::abs(m_span.high) ? share * width
                              : m_isLog || m_span.high == 0        ? 0.5
                                                                   : 0.1 * std::abs(m_span.high);
        return {m_span.low - margin, m_span.high + margin};
    }

    Interval finished(double margin) const
    {
        const Interval span = widened(margin);
        return m_isLog ? Interval{std::exp(span.low), std::exp(span.high)} : span;
    }

private:
    bool m_isLog;
    Interval m_span{HUGE_VAL, -HUGE_VAL};
};

void forEachPoint(const Chart& chart, const auto& visit)
{
    for (const ChartSeries& series : chart.series) {
        if (series.kind != ChartSeries::Kind::Marks)
            std::ranges::for_each(series.points, visit);
    }
}

} // namespace

Interval keyExtent(const Chart& chart)
{
    if (!chart.rows.empty()) {
        const double margin =
            chart.rows.size() == 1 && chart.rowHeight <= 1 ? 1.2 : 0.6; // or one bar would fill the chart
        return {-margin, static_cast<double>(chart.rows.size()) - 1 + margin};
    }
    if (chart.map || chart.grid)
        return {-0.5, (chart.map ? chart.map->width() : chart.grid->columns) - 0.5};
    Extent extent(chart.keyAxis.isLog);
    for (const ChartSeries& series : chart.series) {
        const double reach = series.kind == ChartSeries::Kind::Bars || series.kind == ChartSeries::Kind::Boxes
                                 ? series.thickness / 2
                                 : 0;
        for (const ChartPoint& point : series.points) {
            extent.include(point.key - reach);
            extent.include(point.key + reach);
        }
    }
    return extent.finished(0.03);
}

Interval valueExtent(const Chart& chart)
{
    if (chart.map || chart.grid)
        return {-0.5, (chart.map ? chart.map->height() : chart.grid->rows) - 0.5};
    Extent extent(chart.valueAxis.isLog);
    forEachPoint(chart, [&](const ChartPoint& point) { extent.include(point.value); });
    for (const ChartSeries& series : chart.series) {
        if (series.kind == ChartSeries::Kind::Band) {
            extent.include(series.points.front().low);
            extent.include(series.points.front().high);
        }
    }
    const bool isRatio = chart.valueAxis.scale == ChartAxis::Scale::Ratio;
    if (isRatio) {
        extent.include(1 + std::max(0.01, chart.threshold));
        extent.include(1 / (1 + std::max(0.01, chart.threshold)));
    }
    // An interval from two samples can be enormous; it runs off the edge rather than shrink all else to nothing.
    const Interval limits = extent.widened(isRatio ? 0.5 : 1);
    forEachPoint(chart, [&](const ChartPoint& point) {
        extent.include(point.low, limits);
        extent.include(point.high, limits);
    });
    // Marks stand along the top and bottom edges, clear of the data.
    const bool hasMarks = std::ranges::count(chart.series, ChartSeries::Kind::Marks, &ChartSeries::kind) > 0;
    const bool hasBars = std::ranges::count(chart.series, ChartSeries::Kind::Bars, &ChartSeries::kind) > 0;
    if (hasBars && chart.keyAxis.scale == ChartAxis::Scale::Value && chart.rows.empty() && chart.valueAxis.isLog &&
        !isRatio) // the shortest bar must rise from somewhere
        extent.include(std::exp(extent.widened(0).low) / 2);
    if (!hasBars || isRatio || chart.valueAxis.isLog)
        return extent.finished(hasMarks ? 0.2 : 0.06);
    extent.include(0);
    return {extent.widened(0).low < 0 ? extent.finished(0.04).low : 0, extent.finished(0.04).high};
}

} // namespace benchlens
