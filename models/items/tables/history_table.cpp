#include "items/tables/history_table.h"

#include "base/text.h"
#include "results/order_statistics.h"

#include <algorithm>

namespace benchlens {
namespace {

using Kind = Finding::Kind;

SparklineGlyph sparklineOf(const Finding& finding)
{
    constexpr size_t mostPoints = 48;
    const HistoryPoints& points = finding.series->points;
    const size_t count = std::min(mostPoints, points.size());
    SparklineGlyph glyph;
    for (size_t bucket = 0; bucket < count; ++bucket) {
        const size_t start = bucket * points.size() / count;
        const size_t end = (bucket + 1) * points.size() / count;
        std::vector<double> values;
        for (size_t i = start; i < end; i += 1 + (end - start) / 16)
            values.push_back(points[i].value);
        glyph.values.push_back(median(values));
        if (finding.kind != Kind::Drift && finding.commit >= 0 && glyph.mark < 0 &&
            (points[(start + end) / 2].commit >= finding.commit || end == points.size()))
            glyph.mark = static_cast<int>(bucket);
    }
    return glyph;
}

QString commitText(const Finding& finding)
{
    if (finding.commit < 0 || finding.kind == Kind::Drift)
        return {};
    return finding.history->timeline.commits[finding.commit].label();
}

QString valueText(const Finding& finding, double value)
{
    return std::isnan(value) ? QString() : formatValue(value, finding.series->unit);
}

/// A point or a failure.
struct Entry {
    const Series* series;
    std::optional<HistoryPoint> point;
    const HistoryFailure* failure = nullptr;
    const Step* step = nullptr;
    bool isApart = false;

    int commit() const { return point ? point->commit : failure->commit; }
};

} // namespace

Tone toneOf(const Finding& finding)
{
    if (finding.isAlarming())
        return finding.kind == Kind::Step || finding.kind == Kind::Failing ? Tone::Bad : Tone::Caution;
    const bool isSettled = finding.isSilenced() || (finding.step && finding.step->revertedAt);
    if (finding.kind == Kind::Steady || isSettled ||
        !differBeyond(finding.before, finding.after, finding.series->threshold))
        return Tone::Muted;
    return finding.lean() == Lean::Better ? Tone::Good : Tone::Notable;
}

QString rowNameOf(const Finding& finding)
{
    const QString label = finding.history->labelOf(*finding.series);
    return finding.series->metric == wallTimeName() ? label : label + " · " + finding.series->metric.text();
}

Table findingsTable(const HistoryPtr& history, std::vector<Finding> findings, bool withSparklines)
{
    const bool hasManyMachines = std::ranges::any_of(
        history->tracks, [&](const Track& track) { return track.machine != history->tracks.front().machine; });
    const ItemAccess of(std::move(findings), history);
    const auto tone = of([](const Finding& row) { return toneOf(row); });
    const auto name = of(rowNameOf);
    const auto machine = of([](const Finding& row) { return row.history->trackOf(*row.series).machine; });
    const auto variant = of([](const Finding& row) { return row.history->trackOf(*row.series).variant; });
    const auto suspects =
        of([](const Finding& row) { return row.step ? row.history->suspectsOf(*row.series, *row.step) : QString(); });
    const auto confidence = of([](const Finding& row) { return row.step ? row.step->confidence : notANumber; });
    const auto ratio = of([](const Finding& row) { return ratioOf(row.before, row.after).value_or(notANumber); });

    Table table{.rowCount = of.count(), .columns = {{Tr::tr("Benchmark"), name}}};
    if (withSparklines)
        table.columns.push_back(explained({Tr::tr("Trend"), [](int) { return QString(); }, ratio, tone,
                                           of([](const Finding& row) { return Glyph(sparklineOf(row)); }), true},
                                          Tr::tr("The whole series. The dot marks the step.")));
    else
        table.columns.push_back({Tr::tr("Before"), of([](const Finding& row) { return valueText(row, row.before); }),
                                 of(&Finding::before)});
    table.columns.insert(table.columns.end(),
                         {
                             {withSparklines ? Tr::tr("Value") : Tr::tr("After"),
                              of([](const Finding& row) { return valueText(row, row.after); }), of(&Finding::after)},
                             explained({Tr::tr("Change"), of(&Finding::changeText), ratio, tone},
                                       Tr::tr("The new value against the old one.")),
                             {Tr::tr("Status"), of(&Finding::status), [](int row) { return row; }, tone, {}, true},
                             {Tr::tr("Commit"),
                              of(commitText),
                              of([](const Finding& row) { return row.commit < 0 ? notANumber : row.commit; }),
                              {},
                              {},
                              true},
                         });
    if (!withSparklines) { // the window has these in Details
        table.columns.push_back({Tr::tr("Suspects"), suspects});
        table.columns.push_back({Tr::tr("Confidence"), of([](const Finding& row) {
                                     return row.step ? formatConfidence(row.step->confidence) : QString();
                                 }),
                                 confidence});
    }
    if (!history->variants.isEmpty())
        table.columns.push_back({.title = Tr::tr("Variant"),
                                 .text = of([](const Finding& row) { return row.track().shortVariant; }),
                                 .holdsNames = true});
    if (hasManyMachines)
        table.columns.push_back({.title = Tr::tr("Machine"), .text = machine, .holdsNames = true});
    table.columns.push_back({Tr::tr("Note"), of(&Finding::notes), {}, [](int) { return Tone::Muted; }});
    table.markSecondary({Tr::tr("Value"), Tr::tr("Note")});

    table.data = {
        {"suite", of([](const Finding& row) { return row.history->trackOf(*row.series).suite.text(); })},
        {"benchmark", of([](const Finding& row) { return row.series->benchmark.text(); })},
        {"metric", of([](const Finding& row) { return row.series->metric.text(); })},
        {"machine", machine},
        {"status", of(&Finding::status)},
        {"commit", of([](const Finding& row) { return orNull(commitText(row)); })},
        {"suspects", suspects},
        {"before", of([](const Finding& row) { return nullIfNaN(row.before); })},
        {"after", of([](const Finding& row) { return nullIfNaN(row.after); })},
        {"ratio", [ratio](int row) { return nullIfNaN(ratio(row)); }},
        {"confidence", [confidence](int row) { return nullIfNaN(confidence(row)); }},
        {"note", of(&Finding::releasedNotes)},
        {"variant", variant},
    };
    table.key = of([](const Finding& row) {
        return QStringList{row.key().text(), row.series->unit.label.text(), row.track().variant, row.status()}.join(
            QChar());
    });
    table.benchmark = of([](const Finding& row) { return row.series->benchmark; });
    return table;
}

Table pointsTable(const HistoryPtr& history, const ReviewFilter& filter)
{
    const std::vector<bool> tracks = chosenTracks(*history, filter);
    std::vector<Entry> entries;
    for (const Series& series : history->series) {
        if (!tracks[series.track])
            continue;
        const size_t first = entries.size();
        for (const HistoryPoint& point : series.points)
            entries.push_back({&series, point});
        for (const Step& step : series.steps)
            entries[first + step.index].step = &step;
        for (const HistoryPoint& point : series.apart)
            entries.push_back({.series = &series, .point = point, .isApart = true});
        for (const HistoryFailure& failure : series.failures)
            entries.push_back({&series, std::nullopt, &failure});
        std::ranges::stable_sort(std::span(entries).subspan(first), {}, &Entry::commit);
    }
    std::erase_if(entries, [&](const Entry& entry) { return entry.commit() < filter.firstCommit; });
    using Line = const Entry&;
    const ItemAccess of(std::move(entries), history);
    const History* all = history.get();
    Table table{.rowCount = of.count()};
    table.data = {
        {"suite", of([all](Line line) { return all->trackOf(*line.series).suite.text(); })},
        {"benchmark", of([](Line line) { return line.series->benchmark.text(); })},
        {"metric", of([](Line line) { return line.series->metric.text(); })},
        {"unit", of([](Line line) { return line.series->unit.label.text(); })},
        {"machine", of([all](Line line) { return all->trackOf(*line.series).machine; })},
        {"commit", of([all](Line line) { return all->timeline.commits[line.commit()].id; })},
        {"value", of([](Line line) { return line.point ? line.point->value : QJsonValue(); })},
        {"samples", of([](Line line) { return line.point ? line.point->count : 0; })},
        {"kind", of([](Line line) {
             return line.failure ? "failure" : line.isApart ? "apart" : line.step ? "step" : "point";
         })},
        {"step_ratio",
         of([](Line line) { return line.step ? orNull(ratioOf(line.step->before, line.step->after)) : QJsonValue(); })},
        {"note", of([](Line line) {
             return line.failure ? line.failure->cause : line.step ? line.step->setupChange : QString();
         })},
        {"variant", of([all](Line line) { return all->trackOf(*line.series).variant; })},
        {"branch", of([all](Line line) { return all->timeline.commits[line.commit()].branch; })},
    };
    return table;
}

} // namespace benchlens
