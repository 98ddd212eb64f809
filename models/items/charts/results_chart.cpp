#include "items/charts/results_chart.h"

#include "base/text.h"
#include "items/charts/sample_series.h"

#include <algorithm>
#include <cmath>

namespace benchlens {
namespace {

Name commonestMetric(const std::vector<ResultRow>& rows)
{
    QHash<Name, int> counts;
    Name commonest;
    for (const ResultRow& row : rows) {
        if (const int count = ++counts[row.pool->metric]; count > counts.value(commonest))
            commonest = row.pool->metric;
    }
    return counts.value(wallTimeName()) == counts.value(commonest) ? wallTimeName() : commonest;
}

} // namespace

Chart resultsChart(const Results& results, std::vector<ResultRow> rows, int mostRows, const PooledMetric* current)
{
    std::erase_if(rows, [](const ResultRow& row) { return !row.pool; });
    const Name metric = current ? current->metric : commonestMetric(rows);
    std::erase_if(rows, [&](const ResultRow& row) { return row.pool->metric != metric; });
    if (rows.empty())
        return {.emptyText = Tr::tr("No benchmark here has a value to draw.")};

    const size_t total = rows.size();
    const Unit unit = current ? current->unit() : rows.front().pool->unit();
    const bool hasOtherUnits = std::erase_if(rows, [&](const ResultRow& row) { return row.pool->unit() != unit; }) > 0;
    if (rows.empty())
        return {.emptyText = Tr::tr("No benchmark here has a value to draw.")};
    if (std::ssize(rows) > mostRows) {
        const auto size = [](const ResultRow& row) {
            return std::isnan(row.pool->value()) ? -HUGE_VAL : row.pool->value();
        };
        std::ranges::stable_sort(rows, std::greater(), size);
        const auto kept = std::ranges::find(rows, current, &ResultRow::pool);
        if (kept != rows.end() && kept - rows.begin() >= mostRows)
            rows[mostRows - 1] = *kept;
        rows.resize(mostRows);
    }

    Chart chart{.title = results.side.name, .valueAxis = {metric.text(), rows.front().pool->unit()}};
    ChartSeries medians{.ink = {.colour = results.side.colour}};
    SampleSeries samples({}, results.side.colour, 0.4);
    std::vector<double> values;
    for (const ResultRow& row : rows) {
        const auto key = static_cast<double>(chart.rows.size());
        if (row.pool == current)
            chart.highlightedRow = static_cast<int>(key);
        const QString value = formatValue(row.pool->value(), row.pool->unit());
        chart.rows.push_back({row.name, row.pool->outOfBounds ? Tr::tr("%1, out of bounds").arg(value) : value});
        if (!std::isfinite(row.pool->value()))
            continue;
        values.push_back(row.pool->value());
        medians.points.push_back({key, row.pool->value()});
        medians.texts.append(row.name + u'\n' + describeSamples(*row.pool));
        if (row.pool->samples.size() > 1)
            samples.add(row.name, *row.pool, key);
    }
    chart.valueAxis.isLog = needsLogScale(values);
    medians.kind = ChartSeries::Kind::Bars;
    chart.series.push_back(std::move(medians));
    std::move(samples).appendTo(chart, false);

    const bool hasSamples = !chart.series.back().points.empty();
    chart.subtitle = joinedCaption(
        {hasSamples ? Tr::tr("Median %1, and each sample").arg(metric.text()) : metric.text(),
         hasOtherUnits
             ? Tr::tr("only the %1 of %2 that are in %3").arg(asText(rows.size()), asText(total), unit.describe())
             : shareShown(Tr::tr("the %1 largest of %2"), rows.size(), total)});
    return chart;
}

} // namespace benchlens
