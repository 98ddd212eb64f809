#include "items/charts/chart_table.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace benchlens {
namespace {

QJsonValue placeOf(const Chart& chart, double key)
{
    // A side's marks stand a little off their row, and a step between two commits, of which it is the later one's.
    const int nearest = static_cast<int>(std::floor(std::clamp(key, -1e9, 1e9) + 0.5));
    if (!chart.rows.empty())
        return chart.rows[std::clamp<int>(nearest, 0, std::ssize(chart.rows) - 1)].label;
    if (chart.keyAxis.scale == ChartAxis::Scale::Items)
        return chart.keyAxis.itemLabel(nearest);
    return chart.keyAxis.scale == ChartAxis::Scale::Date ? QJsonValue(formatTime(key)) : QJsonValue(key);
}

Table cellsTable(const HeatMap& map)
{
    const ItemAccess of(map.cells);
    return {.rowCount = of.count(),
            .data = {{"row", of(&HeatMap::Cell::row)},
                     {"column", of(&HeatMap::Cell::column)},
                     {"value", of(&HeatMap::Cell::value)}}};
}

using PointLine = std::array<QJsonValue, 8>;

void addPoints(std::vector<PointLine>& lines, const Chart& chart)
{
    constexpr std::array marks = {"bar", "dot", "sample", "box", "line", "level", "mark", "band", "guide", "ring"};
    if (const std::optional<ValueGrid>& grid = chart.grid) {
        for (int cell = 0; cell < std::ssize(grid->values); ++cell) {
            if (!std::isnan(grid->values[cell]))
                lines.push_back({chart.valueAxis.itemLabel(cell / grid->columns),
                                 "cell",
                                 chart.keyAxis.itemLabel(cell % grid->columns),
                                 grid->values[cell],
                                 {},
                                 {},
                                 grid->unit.label.text(),
                                 chart.title});
        }
    }
    const QString unit = chart.valueAxis.scale == ChartAxis::Scale::Ratio ? "ratio" : chart.valueAxis.unit.label.text();
    for (const ChartSeries& series : chart.series) {
        // Samples and levels go by the legend's name for their colour.
        const auto named = std::ranges::find_if(chart.series, [&](const ChartSeries& other) {
            return !other.name.isEmpty() && other.ink.tone == series.ink.tone && other.ink.colour == series.ink.colour;
        });
        const QString name = series.name.isEmpty() && named != chart.series.end() ? named->name : series.name;
        const bool hasValues = series.kind != ChartSeries::Kind::Marks;
        for (const ChartPoint& point : series.points) {
            if (!hasValues || !std::isnan(point.value))
                lines.push_back({name, marks.at(static_cast<size_t>(series.kind)), placeOf(chart, point.key),
                                 hasValues ? point.value : QJsonValue(), nullIfNaN(point.low), nullIfNaN(point.high),
                                 hasValues ? unit : QString(), chart.title});
        }
    }
}

} // namespace

Table chartTable(const Chart& chart)
{
    if (chart.map)
        return cellsTable(*chart.map);
    std::vector<PointLine> lines;
    for (const Chart& pane : chart.panes())
        addPoints(lines, pane);
    const ItemAccess of(std::move(lines));
    Table table{.rowCount = of.count()};
    for (const char* key : {"series", "mark", "at", "value", "low", "high", "unit", "panel"})
        table.data.push_back({key, of([place = table.data.size()](const PointLine& line) { return line.at(place); })});
    if (chart.panels.empty())
        table.data.pop_back();
    return table;
}

} // namespace benchlens
