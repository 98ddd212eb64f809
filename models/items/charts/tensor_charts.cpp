#include "items/charts/tensor_charts.h"

#include "base/text.h"
#include "items/tensor_text.h"

namespace benchlens {
namespace {

QString valueTitle(const TensorNumbers& numbers)
{
    if (numbers.subtracted)
        return numbers.isComplex() ? "|A − B|" : "A − B";
    return numbers.isComplex() ? Tr::tr("magnitude") : Tr::tr("value");
}

ChartAxis axisOf(int axis)
{
    return {.title = axis < 0 ? QString() : Tr::tr("axis %1").arg(axis),
            .scale = ChartAxis::Scale::Items,
            .itemLabel = [axis](int place) { return axis < 0 || place < 0 ? QString() : asText(place); }};
}

qint64 dividedUp(qint64 count, qint64 divisor)
{
    return (count - 1) / divisor + 1;
}

void fillCells(HeatMap& map, const TensorNumbers& numbers, const Slice& slice)
{
    const auto include = [&](qint64 row, qint64 column, double value) {
        HeatMap::Cell& cell = map.cells[row / map.rowStep * map.columns + column / map.columnStep];
        if (std::isnan(value) || std::abs(value) > std::abs(cell.value))
            cell = {value, row, column};
    };
    for (int cell = 0; cell < map.rows * map.columns; ++cell)
        map.cells.push_back({0, cell / map.columns * map.rowStep, cell % map.columns * map.columnStep});
    // Indexes rise along both axes, so the stored elements are the start of each of the first rows.
    const qint64 stored = numbers.storedCount();
    const qint64 columns = slice.columnCount();
    const qint64 stride = slice.indexAt(0, columns > 1 ? 1 : 0) - slice.indexAt(0, 0);
    for (qint64 row = 0, rows = slice.rowCount(); row < rows && slice.indexAt(row, 0) < stored; ++row) {
        const qint64 start = slice.indexAt(row, 0);
        for (qint64 column = 0; column < columns && start + column * stride < stored; ++column)
            include(row, column, numbers.at(start + column * stride));
    }
    const auto lastOf = [](qint64 block, qint64 step, qint64 length) {
        return block * step + std::min(step, length - block * step) - 1;
    };
    for (int cell = 0; cell < std::ssize(map.cells); ++cell) {
        const qint64 row = lastOf(cell / map.columns, map.rowStep, slice.rowCount());
        const qint64 column = lastOf(cell % map.columns, map.columnStep, columns);
        if (slice.indexAt(row, column) >= stored)
            include(row, column, numbers.at(stored));
    }
}

} // namespace

Chart histogramChart(const QString& name, const TensorNumbers& numbers, const TensorStatistics& statistics)
{
    const Histogram& bins = statistics.histogram;
    if (bins.counts.empty())
        return {.emptyText = Tr::tr("There are no finite numbers to draw.")};
    if (bins.width > 1e200)
        return {.emptyText = Tr::tr("The numbers are too large to draw.")};
    ChartSeries bars{.kind = ChartSeries::Kind::Bars, .thickness = 0.92 * bins.width};
    for (size_t bin = 0; bin < bins.counts.size(); ++bin) {
        if (bins.counts[bin] > 0)
            bars.points.push_back(
                {bins.start + (static_cast<double>(bin) + 0.5) * bins.width, static_cast<double>(bins.counts[bin])});
    }
    bars.describe = [points = bars.points, half = bins.width / 2,
                     isExact = bins.countsWholeNumbers || bins.counts.size() == 1](size_t bar) {
        const double middle = points[bar].key;
        const QString range =
            isExact ? errorText(middle) : Tr::tr("%1 to %2").arg(errorText(middle - half), errorText(middle + half));
        return range + u'\n' + Tr::tr("Elements: %1").arg(exactNumber(points[bar].value));
    };
    const qint64 others = statistics.nans + statistics.infinities;
    return {
        .title = name,
        .subtitle = joinedCaption(
            {tensorSummary(*numbers.tensor),
             others > 0
                 ? Tr::tr("without %1").arg(counted(others, Tr::tr("non-finite value"), Tr::tr("non-finite values")))
                 : ""}),
        .keyAxis = {valueTitle(numbers)},
        // A few large errors would be invisible beside the many small ones.
        .valueAxis = {.title = Tr::tr("elements"), .isLog = numbers.subtracted && bars.points.size() > 1},
        .series = {bars}};
}

Slice tellingSlice(const TensorNumbers& numbers)
{
    Slice slice = Slice::firstOf(numbers.tensor->shape);
    if (numbers.subtracted && slice.shape.size() > 2) {
        if (const TensorDiff diff = diffTensors(numbers.tensor, numbers.subtracted, {}); !diff.worst.empty())
            slice.position = positionOf(diff.worst.front().index, slice.shape);
    }
    return slice;
}

Chart heatMapChart(const QString& name, const TensorNumbers& numbers, const Slice& slice)
{
    if (!numbers.tensor->type.isNumeric() || numbers.tensor->count == 0)
        return {.emptyText = Tr::tr("There are no numbers to draw.")};
    // Few enough that each cell has a pixel, even in a small window.
    HeatMap map{.title = valueTitle(numbers),
                .includesZero = numbers.subtracted != nullptr,
                .rowStep = dividedUp(slice.rowCount(), 128),
                .columnStep = dividedUp(slice.columnCount(), 256)};
    map.rows = static_cast<int>(dividedUp(slice.rowCount(), map.rowStep));
    map.columns = static_cast<int>(dividedUp(slice.columnCount(), map.columnStep));
    fillCells(map, numbers, slice);
    const bool areAllFinite =
        std::ranges::all_of(map.cells, [](const HeatMap::Cell& cell) { return std::isfinite(cell.value); });
    return {.title = name,
            .subtitle = joinedCaption(
                {tensorSummary(*numbers.tensor), slice.shape.size() > 2 ? Tr::tr("slice [%1]").arg(slice.text()) : "",
                 map.rowStep > 1 || map.columnStep > 1
                     ? Tr::tr("the largest of each %1 × %2 block").arg(asText(map.rowStep), asText(map.columnStep))
                     : "",
                 areAllFinite ? "" : Tr::tr("magenta: not finite")}),
            .keyAxis = axisOf(slice.columnAxis),
            .valueAxis = axisOf(slice.rowAxis),
            .map = std::move(map)};
}

} // namespace benchlens
