#include "items/charts/gate_chart.h"

#include "base/text.h"
#include "items/gate_text.h"

#include <algorithm>

namespace benchlens {

Chart gateChart(const Gate& gate, const GateRow& row)
{
    constexpr std::ptrdiff_t mostPoints = 60;
    constexpr std::ptrdiff_t pointsOfLevel = 15;
    using Kind = ChartSeries::Kind;
    if (!row.isJudged())
        return {.emptyText = Tr::tr("This row was not judged by a history: %1.")
                                 .arg(joinedCaption({Tr::tr(keyOf(row.verdict)), row.cause}))};
    const Band& band = *row.band;
    const HistoryPoints& points = row.series->points;
    const auto end = std::ranges::upper_bound(points, band.commit, {}, &HistoryPoint::commit);
    const std::ptrdiff_t count = std::min(mostPoints, end - points.begin());

    QStringList labels;
    ChartSeries past{Kind::Line, Tr::tr("main line")};
    for (const HistoryPoint& point : std::ranges::subrange(end - count, end)) {
        const TimelineCommit& commit = gate.given.history->timeline.commits[point.commit];
        past.add({static_cast<double>(labels.size()), point.value},
                 formatValue(point.value, row.unit) + u'\n' + commit.describe());
        labels.append(commit.label());
    }
    labels.append(QString()); // a gap before the change
    const auto firstRun = static_cast<int>(labels.size());
    ChartSeries runs{Kind::Dots, Tr::tr("this change"), {toneOf(row) == Tone::Plain ? Tone::Notable : toneOf(row)}};
    for (const Observation& seen : row.observations) {
        // A run on another machine class stands where it lies against that class' level.
        const bool isElsewhere = seen.series != row.series;
        const double value =
            isElsewhere ? band.level * ratioOf(seen.band->level, seen.value).value_or(notANumber) : seen.value;
        runs.add({static_cast<double>(labels.size()), value},
                 joinedCaption({formatValue(seen.value, row.unit), gate.given.history->trackOf(*seen.series).machine}));
        labels.append(labels.size() == firstRun ? Tr::tr("change") : QString());
    }
    ChartSeries limits{Kind::Band, Tr::tr("within the limits"), {Tone::Muted}};
    for (const double key :
         {static_cast<double>(count - std::min(count, pointsOfLevel)) - 0.5, static_cast<double>(labels.size())})
        limits.points.push_back(
            {key, band.level, std::min(band.limit, band.betterLimit), std::max(band.limit, band.betterLimit)});

    Chart chart{labelOf(gate, row), joinedCaption({Tr::tr(keyOf(row.verdict)) + u' ' + changeText(row),
                                                   Tr::tr("limit %1").arg(changeTo(row, band.limit)), row.variant,
                                                   gate.given.history->trackOf(*row.series).machine})};
    chart.series = {limits, past, runs};
    chart.keyAxis = {.scale = ChartAxis::Scale::Items,
                     .itemLabel = [labels](int place) { return labels.value(place); },
                     .notableItems = {firstRun}};
    chart.valueAxis = {row.metric.text(), row.unit};
    return chart;
}

} // namespace benchlens
