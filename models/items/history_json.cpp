#include "items/history_json.h"

#include "items/table_text.h"

namespace benchlens {
namespace {

QJsonArray pointsJson(const History& history, const auto& points)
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
            {"threshold", series.threshold},
            {"muted", series.isMuted},
            {"points", pointsJson(history, series.points)},
            {"apart", pointsJson(history, series.apart)},
            {"failures", failures},
            {"steps", steps},
            {"drift", driftJson(history, series)},
            {"unconfirmed", series.unconfirmedFrom.has_value()}};
}

QJsonArray unmatchedJson(const Review& review)
{
    QJsonArray list;
    for (const Unmatched& each : review.unmatched)
        list.append(QJsonObject{{"commit", each.commit}, {"about", each.subject}, {"said", each.text}});
    return list;
}

} // namespace

QJsonObject eventJson(const Event& event)
{
    const History& history = event.history();
    const std::vector<TimelineCommit>& commits = history.timeline.commits;
    QJsonArray steps;
    for (const Finding& finding : event.findings) {
        QJsonObject step{{"series", static_cast<int>(finding.series - history.series.data())}};
        if (finding.step)
            step.insert("step", static_cast<int>(finding.step - finding.series->steps.data()));
        steps.append(step);
    }
    const Finding& first = event.findings.front();
    const auto whoElse = [](const QStringList& machines, const QStringList& variants) {
        return QJsonObject{{"machines", QJsonArray::fromStringList(machines)},
                           {"variants", QJsonArray::fromStringList(variants)}};
    };
    return {{"id", event.id()},
            {"kind", event.kindKey()},
            {"commit", event.suspect().id},
            {"last_good", event.lastGood < 0 ? QJsonValue() : commits[event.lastGood].id},
            {"first_bad", commits[event.firstBad].id},
            {"standing", keyOf(event.standing)},
            {"worse", event.benchmarkCount(Lean::Worse)},
            {"still_worse", event.stillWorseCount()},
            {"better", event.benchmarkCount(Lean::Better)},
            {"ratio", orNull(ratioOf(first.start(), first.after))},
            {"cause", keyOf(event.cause)},
            {"families", QJsonArray::fromStringList(event.families())},
            {"moved", whoElse(event.witnesses.machinesMoved, event.witnesses.variantsMoved)},
            {"stayed", whoElse(event.witnesses.machinesStayed, event.witnesses.variantsStayed)},
            {"recovered", event.hasRecovered()},
            {"reopened", event.reopenedFrom.has_value()},
            {"trips_check", event.tripsCheck()},
            {"state", keyOf(event.triage.state)},
            {"note", event.triage.note},
            {"owner", event.triage.owner},
            {"link", event.triage.link},
            {"steps", steps}};
}

QJsonObject historyJson(const Review& review, JsonOutput& output)
{
    const History& history = *review.history;
    QJsonArray events;
    QJsonArray alerts;
    for (const Event& event : review.events)
        (event.kind == Finding::Kind::Step ? events : alerts).append(eventJson(event));
    QJsonArray joins;
    for (const JoinProposal& proposal : review.proposals)
        joins.append(proposal.rule.text());
    QJsonArray commits;
    for (const TimelineCommit& commit : history.timeline.commits) {
        commits.append(QJsonObject{{"commit", commit.id},
                                   {"date", orNull(commit.date)},
                                   {"subject", orNull(commit.subject)},
                                   {"author", orNull(commit.author)},
                                   {"branch", orNull(commit.branch)},
                                   {"main_line", commit.isOnMainLine},
                                   {"fork_point", orNull(commit.forkPoint)},
                                   {"tags", QJsonArray::fromStringList(commit.tags)}});
    }
    const QJsonArray series = output.list(static_cast<int>(history.series.size()), [all = review.history](int place) {
        return seriesJson(*all, all->series[place]);
    });
    return {{"order", orderKey(history.timeline.order)},
            {"notes", QJsonArray::fromStringList(history.timeline.warnings)},
            {"commits", commits},
            {"main_line", orNull(history.timeline.mainLine)},
            {"series", series},
            {"events", events},
            {"alerts", alerts},
            {"unmatched", unmatchedJson(review)},
            {"proposed_joins", joins}};
}

} // namespace benchlens
