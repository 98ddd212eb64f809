#include "items/charts/chart.h"

#include "base/text.h"

#include <QSet>

#include <algorithm>

namespace benchlens {
namespace {

void restyleSeries(Chart& chart, const ChartStyles& styles)
{
    // Samples, levels and guides have no name, and go with the series of their ink.
    QMap<std::pair<Tone, int>, QString> colours;
    for (const ChartSeries& series : chart.series) {
        if (styles.colours.contains(series.name))
            colours.insert({series.ink.tone, series.ink.colour}, styles.colours[series.name]);
    }
    for (ChartSeries& series : chart.series) {
        series.ink.chosenColour = series.name.isEmpty() ? colours.value({series.ink.tone, series.ink.colour})
                                                        : styles.colours.value(series.name);
        series.name = styles.names.value(series.name, series.name);
    }
}

} // namespace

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
    return !map && !grid && std::ranges::all_of(panels, &Chart::isAllPositive) &&
           std::ranges::all_of(series, [](const ChartSeries& each) {
               return each.kind == ChartSeries::Kind::Marks ||
                      std::ranges::none_of(each.points, [](const ChartPoint& point) { return point.value <= 0; });
           });
}

Chart chartWithin(const ChartSource& source, int mostRows, int lines)
{
    Chart chart = source(std::clamp(lines, 1, mostRows));
    constexpr int linesPerPanel = 3; // several stand side by side
    if (const int room = std::max(1, lines / linesPerPanel); std::ssize(chart.panels) > room)
        return source(room);
    const bool fits = chart.rowHeight <= 1 || chart.heightInRows() <= lines;
    return fits ? chart : source(std::max(1, static_cast<int>(lines / chart.rowHeight)));
}

ChartSource withScale(ChartSource source, std::optional<bool> isLog)
{
    return [source = std::move(source), isLog](int mostRows) {
        Chart chart = source ? source(mostRows) : Chart();
        const bool mayBeLog = chart.isAllPositive();
        for (Chart& panel : chart.panels)
            panel.valueAxis.isLog = isLog.value_or(panel.valueAxis.isLog) && mayBeLog;
        chart.valueAxis.isLog = isLog.value_or(chart.valueAxis.isLog) && mayBeLog;
        return chart;
    };
}

ChartSource withStyles(ChartSource source, ChartStyles styles)
{
    return [source = std::move(source), styles = std::move(styles)](int mostRows) {
        Chart chart = source ? source(mostRows) : Chart();
        const auto chosen = [identity = chart.identity()](const ChartStyles::Texts& texts, const QString& own) {
            return texts.value({}, texts.value(identity, own));
        };
        if (const QString title = chosen(styles.titles, chart.title); title != chart.title)
            chart.subtitle = joinedCaption({std::exchange(chart.title, title), chart.subtitle});
        for (Chart& pane : chart.panes()) {
            QString& across = (pane.rows.empty() ? pane.keyAxis : pane.valueAxis).title;
            QString& upwards = (pane.rows.empty() ? pane.valueAxis : pane.keyAxis).title;
            across = chosen(styles.xTitles, across);
            upwards = chosen(styles.yTitles, upwards);
            restyleSeries(pane, styles);
        }
        return chart;
    };
}

ChartSource fixedChart(Chart chart)
{
    return [shared = std::make_shared<const Chart>(std::move(chart))](int) { return *shared; };
}

std::vector<const ChartSeries*> legendOf(const Chart& chart)
{
    std::vector<const ChartSeries*> named;
    QSet<QString> seen = {QString()};
    for (const Chart& pane : chart.panes()) {
        for (const ChartSeries& series : pane.series) {
            if (!seen.contains(series.name))
                named.push_back(&series);
            seen.insert(series.name);
        }
    }
    return named;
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

ChartAxis itemAxis(const QString& title, QStringList labels)
{
    return {.title = title, .scale = ChartAxis::Scale::Items, .itemLabel = [labels = std::move(labels)](int item) {
                return labels.value(item);
            }};
}

} // namespace benchlens
