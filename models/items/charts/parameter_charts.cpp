#include "items/charts/parameter_charts.h"

#include "base/text.h"
#include "results/order_statistics.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace benchlens {
namespace {

constexpr size_t mostLevels = 64;

int shownLevelsOf(const StudiedParameter& parameter)
{
    return static_cast<int>(std::min(mostLevels, parameter.levels.size()));
}

ChartAxis levelAxis(const StudiedParameter& parameter)
{
    QStringList labels;
    for (int level = 0; level < shownLevelsOf(parameter); ++level)
        labels.append(parameter.levels[level].value);
    return itemAxis(parameter.levels.size() > mostLevels
                        ? Tr::tr("%1, the first %2 values").arg(parameter.name, asText(mostLevels))
                        : parameter.name,
                    labels);
}

Chart panelOf(const ParameterStudy& study, const StudiedParameter& parameter)
{
    const TunedOp& op = *study.op->op;
    const bool isHigher = op.better == Direction::Higher;
    const std::array ends = {study.objectives.front(), study.objectives.back()};
    Chart chart{.title = parameter.name,
                .keyAxis = levelAxis(parameter),
                .valueAxis = {.title = op.scoreName.isEmpty() ? Tr::tr("Time") : op.scoreName.text(),
                              .unit = op.objectiveUnit(),
                              .isLog = needsLogScale(ends)}};
    ChartSeries boxes{ChartSeries::Kind::Boxes, Tr::tr("median and quartiles")};
    ChartSeries best{
        ChartSeries::Kind::Dots, op.better == Direction::Unknown ? Tr::tr("lowest") : Tr::tr("best"), {Tone::Good}};
    for (int place = 0; place < shownLevelsOf(parameter); ++place) {
        const auto& [value, objectives] = parameter.levels[place];
        const double extreme = isHigher ? objectives.back() : objectives.front();
        const QString text =
            Tr::tr("%1=%2\n%3, from %4 to %5")
                .arg(parameter.name, value, counted(std::ssize(objectives), Tr::tr("candidate"), Tr::tr("candidates")),
                     formatValue(objectives.front(), op.objectiveUnit()),
                     formatValue(objectives.back(), op.objectiveUnit()));
        boxes.add({1.0 * place, quantileOfSorted(objectives, 0.5), quantileOfSorted(objectives, 0.25),
                   quantileOfSorted(objectives, 0.75)},
                  text);
        best.add({1.0 * place, extreme}, text);
    }
    chart.series = {std::move(boxes), std::move(best)};
    return chart;
}

} // namespace

Chart parameterChart(const ParameterStudy& study, std::vector<int> parameters, int mostPanels)
{
    if (parameters.empty()) {
        parameters.resize(study.parameters.size());
        std::iota(parameters.begin(), parameters.end(), 0);
    }
    Chart chart{.title = study.op->label(), .emptyText = Tr::tr("No parameter of this op varies.")};
    for (const int parameter : std::span(parameters).first(std::min<size_t>(mostPanels, parameters.size())))
        chart.panels.push_back(panelOf(study, study.parameters[parameter]));
    if (chart.panels.empty())
        return chart;
    chart.valueAxis = chart.panels.front().valueAxis;
    chart.sharesKeys = false;
    chart.subtitle = joinedCaption(
        {Tr::tr("the candidates of %1").arg(study.backend.text()),
         chart.panels.size() < parameters.size()
             ? Tr::tr("the first %1 of %2 parameters").arg(asText(chart.panels.size()), asText(parameters.size()))
             : QString()});
    for (Chart& panel : chart.panels) // its heading says that
        panel.title = std::exchange(panel.keyAxis.title, {});
    return chart;
}

Chart parameterGrid(const ParameterStudy& study, int across, int down)
{
    const StudiedParameter& columns = study.parameters[across];
    const StudiedParameter& rows = study.parameters[down];
    const qsizetype size = qsizetype{shownLevelsOf(columns)} * shownLevelsOf(rows);
    ValueGrid grid{shownLevelsOf(rows),
                   shownLevelsOf(columns),
                   std::vector<double>(size, notANumber),
                   QStringList(size),
                   QStringList(size),
                   study.op->op->objectiveUnit(),
                   notANumber,
                   notANumber};
    for (size_t i = 0; i < study.objectives.size(); ++i) { // the best first
        const int place = rows.levelOf[i] * grid.columns + columns.levelOf[i];
        if (rows.levelOf[i] >= grid.rows || columns.levelOf[i] >= grid.columns || !std::isnan(grid.values[place]))
            continue;
        grid.values[place] = study.objectives[i];
        grid.labels[place] = formatValue(study.objectives[i], grid.unit);
        grid.texts[place] = QString("%1=%2 %3=%4\n%5")
                                .arg(columns.name, columns.levels[columns.levelOf[i]].value, rows.name,
                                     rows.levels[rows.levelOf[i]].value, grid.labels[place]);
        grid.lowest = std::fmin(grid.lowest, study.objectives[i]);
        grid.highest = std::fmax(grid.highest, study.objectives[i]);
    }
    return {.title = study.op->label(),
            .subtitle = Tr::tr("The best candidate at each pair of values; a stronger colour is a larger value"),
            .keyAxis = levelAxis(columns),
            .valueAxis = levelAxis(rows),
            .grid = std::move(grid)};
}

} // namespace benchlens
