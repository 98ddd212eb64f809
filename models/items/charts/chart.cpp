#include "items/charts/chart.h"

#include "base/text.h"

#include <algorithm>

namespace benchlens {

const HeatMap::Cell* HeatMap::cellAt(double column, double row) const
{
    const double across = (column + 0.5) / static_cast<double>(columnStep);
    const double down = (row + 0.5) / static_cast<double>(rowStep);
    if (across < 0 || across >= columns || down < 0 || down >= rows)
        return nullptr;
    return &cells[static_cast<size_t>(down) * columns + static_cast<size_t>(across)];
}

bool Chart::isAllPositive() const
{
    return !map && std::ranges::all_of(series, [](const ChartSeries& each) {
        return each.kind == ChartSeries::Kind::Marks ||
               std::ranges::none_of(each.points, [](const ChartPoint& point) { return point.value <= 0; });
    });
}

Chart chartWithin(const ChartSource& source, int mostRows, int lines)
{
    Chart chart = source(std::clamp(lines, 1, mostRows));
    const bool fits = chart.rowHeight <= 1 || chart.heightInRows() <= lines;
    return fits ? chart : source(std::max(1, static_cast<int>(lines / chart.rowHeight)));
}

ChartSource withScale(ChartSource source, std::optional<bool> isLog)
{
    return [source = std::move(source), isLog](int mostRows) {
        Chart chart = source ? source(mostRows) : Chart();
        chart.valueAxis.isLog = isLog.value_or(chart.valueAxis.isLog) && chart.isAllPositive();
        return chart;
    };
}

bool needsLogScale(std::span<const double> values)
{
    if (values.empty())
        return false;
    const auto [low, high] = std::ranges::minmax(values);
    return low > 0 && high > 30 * low;
}

QString shareShown(const QString& text, size_t shown, size_t total)
{
    return shown < total ? text.arg(asText(shown), counted(static_cast<qint64>(total), Tr::tr("row"), Tr::tr("rows")))
                         : QString();
}

QString sidesShown(size_t shown, size_t total)
{
    return shown < total ? Tr::tr("the first %1 of %2")
                               .arg(asText(shown), counted(static_cast<qint64>(total), Tr::tr("side"), Tr::tr("sides")))
                         : QString();
}

} // namespace benchlens
