#include "items/history_json.h"

#include "items/table_text.h"

namespace benchlens {
namespace {

QJsonArray pointsJson(const History& history, std::span<const HistoryPoint> points)
{
    QJsonArray array;
    for (const HistoryPoint& point : points) {
        QJsonObject object{{"commit", history.timeline.commits[point.commit].id}, {"value", point.value}};
        if (point.count > 1) {
            object.insert("samples", point.count);
            object.insert("low", jsonValue(point.value - point.below));
            object.insert("high", jsonValue(point.value + point.above));
        }
        array.append(object);
    }
    return array;
}

QJsonObject stepJson(const History& history, const Series& series, const Step& step)
{
    return {{"index", step.index},
            {"commit", history.commitOf(series, step.index).id},
            {"ratio", orNull(ratioOf(step.before, step.after))},
            {"before", step.before},
            {"after", step.after},
            {"confidence", step.confidence},
            {"last_good", history.commitOf(series, std::max(0, step.firstSuspect - 1)).id},
            {"first_bad", history.commitOf(series, step.lastSuspect).id},
            {"reverted", step.revertedAt.has_value()},
            {"setup_change", orNull(step.setupChange)}};
}

QJsonValue driftJson(const History& history, const Series& series)
{
    if (!series.drift)
        return {};
    return QJsonObject{{"first_commit", history.commitOf(series, series.drift->first).id},
                       {"last_commit", history.commitOf(series, series.drift->last).id},
                       {"before", jsonValue(series.drift->from)},
                       {"after", jsonValue(series.drift->to)},
                       {"ratio", orNull(ratioOf(series.drift->from, series.drift->to))}};
}

QJsonObject seriesJson(const History& history, const Series& series)
{
    QJsonArray steps;
    for (const Step& step : series.steps)
        steps.append(stepJson(history, series, step));
    QJsonArray failures;
    for (const HistoryFailure& failure : series.failures)
        failures.append(QJsonObject{{"commit", history.timeline.commits[failure.commit].id}, {"error", failure.cause}});
    return {{"suite", history.trackOf(series).suite.text()},
            {"benchmark", series.benchmark.text()},
            {"metric", series.metric.text()},
            {"unit", orNull(series.unit.label.text())},
            {"direction", directionKey(series.direction)},
            {"machine", history.trackOf(series).machine},
            {"variant", history.trackOf(series).variant},
            {"points", pointsJson(history, series.points)},
            {"apart", pointsJson(history, series.apart)},
            {"failures", failures},
            {"steps", steps},
            {"drift", driftJson(history, series)},
            {"unconfirmed", series.unconfirmedFrom.has_value()}};
}

} // namespace

QJsonObject historyJson(const History& history)
{
    QJsonArray commits;
    for (const TimelineCommit& commit : history.timeline.commits) {
        commits.append(QJsonObject{{"commit", commit.id},
                                   {"date", orNull(commit.date)},
                                   {"subject", orNull(commit.subject)},
                                   {"author", orNull(commit.author)},
                                   {"tags", QJsonArray::fromStringList(commit.tags)}});
    }
    QJsonArray series;
    for (const Series& each : history.series)
        series.append(seriesJson(history, each));
    return {{"order", orderKey(history.timeline.order)},
            {"notes", QJsonArray::fromStringList(history.timeline.warnings)},
            {"commits", commits},
            {"series", series}};
}

} // namespace benchlens
