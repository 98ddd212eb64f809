#include "items/pivot/pivot_chart.h"

#include "analysis/pivot/trends.h"
#include "base/text.h"
#include "items/charts/sample_series.h"
#include "items/pivot/pivot_layout.h"
#include "items/pivot/pivot_table.h"

#include <algorithm>
#include <numeric>

namespace benchlens {
namespace {

using LookKind = PivotLook::Kind;

/// Of each stretch of a very long line, the rows with its lowest and its highest value.
PivotRows thinned(const PivotRows& rows, int column)
{
    const size_t stretch = 2 * ((rows.size() + PivotLayout::mostPoints - 1) / PivotLayout::mostPoints);
    PivotRows kept;
    std::vector<std::pair<double, size_t>> values;
    for (size_t i = 0; i < rows.size(); ++i) {
        if (const PivotCell* cell = rows[i]->find(column); cell && cell->hasValue())
            values.emplace_back(cell->pool.value(), i);
        if (values.empty() || (values.size() < stretch && i + 1 < rows.size()))
            continue;
        const auto [lowest, highest] = std::ranges::minmax(values);
        kept.push_back(rows[std::min(lowest.second, highest.second)]);
        if (lowest.second != highest.second)
            kept.push_back(rows[std::max(lowest.second, highest.second)]);
        values.clear();
    }
    return kept;
}

class PivotDrawing
{
public:
    PivotDrawing(PivotPtr pivot, const PivotLook& look, const std::vector<int>& rows, int room)
        : m_owner(std::move(pivot))
        , m_pivot(*m_owner)
        , m_look(look)
        , m_layout(pivotLayoutOf(m_pivot, look.kind, rows, room))
    {
    }

    Chart chart() const
    {
        Chart whole;
        for (const PivotRows& rows : m_layout.panels)
            whole.panels.push_back(m_layout.kind == LookKind::Grid    ? gridOf(rows)
                                   : m_layout.kind == LookKind::Lines ? linesOf(rows)
                                                                      : groupsOf(rows));
        shareScales(whole.panels);
        if (m_pivot.panels.size() == 1 || m_layout.isHorizontal) {
            whole = Chart(std::move(whole.panels.front()));
        } else {
            whole.keyAxis = whole.panels.front().keyAxis;
            whole.valueAxis = whole.panels.front().valueAxis;
        }
        whole.title = pivotTitle(m_pivot) + (m_layout.kind == LookKind::Grid && !m_pivot.seriesKeys.isEmpty()
                                                 ? Tr::tr(" and %1").arg(m_pivot.seriesKeys.join(", "))
                                                 : QString());
        whole.subtitle = joinedCaption(m_layout.omissions + m_pivot.scope << methodText());
        return whole;
    }

private:
    const PivotPanel& panelOf(const PivotRows& rows) const { return m_pivot.panels[rows.front()->panel]; }

    ChartAxis categoryAxis() const
    {
        return {.title = m_pivot.x.key,
                .scale = ChartAxis::Scale::Items,
                .itemLabel = [pivot = m_owner, xs = m_layout.xs](int item) {
                    return item >= 0 && item < std::ssize(xs) ? pivot->x.values[xs[item]] : QString();
                }};
    }

    Chart frameOf(const PivotRows& rows) const
    {
        const PivotPanel& panel = panelOf(rows);
        Chart frame{.title = panel.label, .keyAxis = categoryAxis(), .valueAxis = {panel.valueTitle, panel.unit}};
        if (m_pivot.isRelative)
            frame.valueAxis = {.title = panel.valueTitle, .scale = ChartAxis::Scale::Ratio, .showsFactors = true};
        return frame;
    }

    static QString hoverText(const Pivot& pivot, const PivotRow& row, int column)
    {
        const PivotCell* cell = row.find(column);
        return joinedCaption({pivot.columns[column].label, pivot.x.labelOf(row.x)}) + u'\n' +
               (cell ? describeCell(*cell) : QString());
    }

    /// A failure breaks a line. What was not measured does not.
    ChartSeries pointsOf(ChartSeries::Kind kind, const PivotRows& rows, int column, const auto& keyOf) const
    {
        ChartSeries series{kind, m_pivot.columns[column].label, {.colour = m_pivot.columns[column].colour}};
        PivotRows drawn;
        for (size_t i = 0; i < rows.size(); ++i) {
            const PivotCell* cell = rows[i]->find(column);
            if (!cell || (!cell->hasValue() && kind != ChartSeries::Kind::Line))
                continue;
            const double value = cell->hasValue() ? cell->pool.value() : notANumber;
            const bool hasWhiskers = kind == ChartSeries::Kind::Bars;
            const auto end = [&](double bound) { return std::isfinite(bound) || hasWhiskers ? bound : value; };
            series.points.push_back({keyOf(i), value, end(cell->interval.low), end(cell->interval.high)});
            drawn.push_back(rows[i]);
        }
        series.describe = [pivot = m_owner, drawn = std::move(drawn), column](size_t point) {
            return hoverText(*pivot, *drawn[point], column);
        };
        return series;
    }

    void addGuides(Chart& chart, const PivotPanel& panel, int column, size_t line) const
    {
        const std::vector<ChartPoint> points = chart.series[line].points;
        if (const auto growth = m_look.showsGrowth ? growthOf(m_pivot, panel, column) : std::nullopt) {
            ChartSeries guide{ChartSeries::Kind::Guide, {}, chart.series[line].ink};
            for (const ChartPoint& point : points) {
                if (point.key >= growth->firstX)
                    guide.points.push_back({point.key, growth->at(point.key)});
            }
            const bool isInLegend = m_pivot.panels.size() == 1 && !chart.series[line].name.isEmpty();
            (isInLegend ? chart.series[line] : guide).remark = u'(' + growth->text + u')';
            chart.series.push_back(std::move(guide));
        }
        if (m_look.showsIdealScaling && points.front().key > 0 && points.front().value > 0) {
            ChartSeries guide{ChartSeries::Kind::Guide, Tr::tr("ideal scaling"), {Tone::Muted}};
            const double power = panel.direction == Direction::Higher ? 1 : -1;
            for (const ChartPoint& point : points)
                guide.points.push_back(
                    {point.key, points.front().value * std::pow(point.key / points.front().key, power)});
            chart.series.push_back(std::move(guide));
        }
    }

    Chart linesOf(const PivotRows& rows) const
    {
        Chart chart = frameOf(rows);
        const std::vector<double>& numbers = m_pivot.x.numbers;

        std::vector<int> drawn;
        for (const int column : m_layout.columns) {
            const PivotRows own = rows.size() > PivotLayout::mostPoints ? thinned(rows, column) : rows;
            const auto keyOf = [&](size_t i) {
                return numbers.empty() ? m_layout.placeOfX[own[i]->x] : numbers[own[i]->x];
            };
            if (ChartSeries line = pointsOf(ChartSeries::Kind::Line, own, column, keyOf); !line.points.empty()) {
                chart.series.push_back(std::move(line));
                drawn.push_back(column);
            }
        }
        if (numbers.empty())
            return chart;
        // Sizes that multiply are spaced evenly by their logs.
        const double first = numbers[m_layout.xs.front()];
        const double last = numbers[m_layout.xs.back()];
        const double middle = numbers[m_layout.xs[(m_layout.xs.size() - 1) / 2]];
        chart.keyAxis = {.title = m_pivot.x.key, .isLog = first > 0 && last >= 8 * first && middle < 0.35 * last};
        for (const int x : m_layout.xs.size() <= 100 ? std::span(m_layout.xs) : std::span<const int>())
            chart.keyAxis.places.push_back(numbers[x]);
        for (size_t line = 0; line < drawn.size(); ++line)
            addGuides(chart, panelOf(rows), drawn[line], line);
        ChartSeries rings{ChartSeries::Kind::Rings, Tr::tr("crossover"), {Tone::Muted}};
        for (const Crossover& each : crossoversOf(m_pivot, panelOf(rows))) {
            if (each.lastBehind >= rows.front()->x && each.firstAhead <= rows.back()->x &&
                rings.points.size() < PivotLayout::mostCategories)
                rings.add({each.x, each.value}, each.describe(m_pivot));
        }
        if (!rings.points.empty())
            chart.series.push_back(std::move(rings));
        return chart;
    }

    /// Bars or boxes, side by side at each value of x.
    Chart groupsOf(const PivotRows& rows) const
    {
        Chart chart = frameOf(rows);
        const auto count = static_cast<double>(m_layout.columns.size());
        if (m_layout.isHorizontal) {
            chart.keyAxis = {};
            chart.rowHeight = count == 1 ? 1 : 0.6 * count;
            for (const PivotRow* row : rows)
                chart.rows.push_back(
                    {m_pivot.labelOf(*row), count == 1 ? cellText(m_pivot, row->cells.front()) : QString()});
        }
        for (double place = 0; const int column : m_layout.columns) {
            const double offset = 0.8 * ((place++ + 0.5) / count - 0.5);
            const auto keyOf = [&](size_t i) {
                return offset + (m_layout.isHorizontal ? static_cast<double>(i) : m_layout.placeOfX[rows[i]->x]);
            };
            if (m_layout.kind == LookKind::Bars) {
                chart.series.emplace_back(pointsOf(ChartSeries::Kind::Bars, rows, column, keyOf)).thickness =
                    0.74 / count;
                continue;
            }
            SampleSeries boxes(m_pivot.columns[column].label, m_pivot.columns[column].colour, 0.7 / count);
            for (size_t i = 0; i < rows.size(); ++i) {
                if (const PivotCell* cell = rows[i]->find(column))
                    boxes.add(joinedCaption({m_pivot.columns[column].label, m_pivot.x.labelOf(rows[i]->x)}), cell->pool,
                              keyOf(i));
            }
            std::move(boxes).appendTo(chart);
        }
        return chart;
    }

    Chart gridOf(const PivotRows& rows) const
    {
        QStringList labels;
        for (const int column : m_layout.columns)
            labels.append(m_pivot.columns[column].value);
        const auto size = std::ssize(m_layout.columns) * std::ssize(m_layout.xs);
        ValueGrid grid{static_cast<int>(m_layout.columns.size()),
                       static_cast<int>(m_layout.xs.size()),
                       std::vector<double>(size, notANumber),
                       QStringList(size),
                       QStringList(size),
                       panelOf(rows).unit,
                       0,
                       0,
                       m_pivot.isRelative};
        for (const PivotRow* row : rows) {
            for (int down = 0; down < grid.rows; ++down) {
                if (const PivotCell* cell = row->find(m_layout.columns[down])) {
                    const int place = down * grid.columns + m_layout.placeOfX[row->x];
                    grid.values[place] = cell->hasValue() ? cell->pool.value() : notANumber;
                    grid.labels[place] = cellText(m_pivot, *cell);
                    grid.texts[place] = hoverText(m_pivot, *row, cell->column);
                }
            }
        }
        return {.title = panelOf(rows).label,
                .keyAxis = categoryAxis(),
                .valueAxis = itemAxis(m_pivot.seriesKeys.join(", "), labels),
                .grid = std::move(grid)};
    }

    void shareScales(std::vector<Chart>& panels) const
    {
        QHash<Name, std::vector<double>> ends; // by unit
        const auto endsOf = [&](const Chart& panel) -> std::vector<double>& {
            return ends[(panel.grid ? panel.grid->unit : panel.valueAxis.unit).label];
        };
        for (const Chart& panel : panels) {
            std::vector<double>& range = endsOf(panel);
            range.resize(2, notANumber);
            const auto include = [&](double value) {
                range = {std::fmin(range[0], value), std::fmax(range[1], value)};
            };
            if (panel.grid)
                std::ranges::for_each(panel.grid->values, include);
            for (const ChartSeries& series : panel.series)
                std::ranges::for_each(series.points, include, &ChartPoint::value);
        }
        for (Chart& panel : panels) {
            const std::vector<double>& range = endsOf(panel);
            if (panel.grid)
                std::tie(panel.grid->lowest, panel.grid->highest) = std::pair(range[0], range[1]);
            else
                panel.valueAxis.isLog =
                    needsLogScale(range) ||
                    (range[0] > 0 && (m_pivot.isRelative || panel.keyAxis.isLog) && range[1] > 4 * range[0]);
        }
    }

    QString methodText() const
    {
        if (m_layout.kind == LookKind::Grid)
            return m_pivot.isRelative ? Tr::tr("medians; blue is above 1×, and orange below")
                                      : Tr::tr("medians; a stronger colour is a larger value");
        if (m_layout.kind == LookKind::Boxes)
            return Tr::tr("samples, over their medians and quartiles");
        constexpr size_t fewestForInterval = 6;
        bool hasRanges = false;
        bool hasIntervals = false;
        for (const PivotRows& rows : m_layout.panels) {
            for (const PivotRow* row : rows) {
                for (const PivotCell& cell : row->cells) {
                    const PooledMetric& pool = cell.pool;
                    const bool isRange = pool.runMedians.size() >= 3
                                             ? pool.runMedians.size() < fewestForInterval
                                             : pool.summaries.size() != 1 && pool.samples.size() < fewestForInterval;
                    (isRange ? hasRanges : hasIntervals) |= cell.interval.high > cell.interval.low;
                }
            }
        }
        return hasRanges && hasIntervals ? Tr::tr("medians with 95% intervals, or ranges where samples are few")
               : hasRanges               ? Tr::tr("medians and ranges")
               : hasIntervals            ? Tr::tr("medians with 95% intervals")
                                         : QString();
    }

    PivotPtr m_owner;
    const Pivot& m_pivot;
    PivotLook m_look;
    PivotLayout m_layout;
};

} // namespace

QStringList pivotChartKeys()
{
    return {"automatic", "lines", "bars", "boxes", "grid"};
}

ChartSource pivotChart(const PivotPtr& pivot, const PivotLook& look, std::vector<int> rows)
{
    if (rows.empty()) {
        rows.resize(pivot->rows.size());
        std::iota(rows.begin(), rows.end(), 0);
    }
    // One panel of lines does not depend on the room and can be slow, so it is made now, on the caller's thread.
    if (!rows.empty() && pivot->panels.size() == 1 && !pivot->x.numbers.empty() && look.kind <= LookKind::Lines)
        return fixedChart(PivotDrawing(pivot, look, rows, 1).chart());
    return [pivot, look, rows = std::make_shared<const std::vector<int>>(std::move(rows))](int mostRows) {
        return rows->empty() ? Chart{.emptyText = pivot->fault} : PivotDrawing(pivot, look, *rows, mostRows).chart();
    };
}

} // namespace benchlens
