#include "items/autotune_json.h"

#include "items/table_text.h"
#include "items/tables/tuning_answers.h"
#include "results/order_statistics.h"

namespace benchlens {
namespace {

QJsonValue candidateJson(const Candidate* candidate)
{
    if (!candidate)
        return {};
    const CandidateFailure* failure = candidate->failure.get();
    QJsonObject json{{"backend", candidate->choice.backend.text()},
                     {"config", candidate->choice.config},
                     {"run_time", orNull(candidate->recordedSeconds())},
                     {"scratch_bytes", candidate->scratchBytes},
                     {"failure", failure ? QJsonObject{{"kind", failure->kind.text()},
                                                       {"message", failure->message},
                                                       {"reference", orNull(failure->reference)}}
                                         : QJsonValue()}};
    if (std::isfinite(candidate->score))
        json["score"] = candidate->score;
    if (!candidate->samples.empty()) {
        QJsonArray samples;
        for (const double sample : candidate->samples)
            samples.append(jsonValue(sample));
        json["samples"] = samples;
        json["median"] = jsonValue(median(candidate->samples));
    }
    return json;
}

QJsonObject opJson(const JudgedOp& each)
{
    const TunedOp& op = *each.op;
    QJsonArray candidates;
    for (const Candidate& candidate : op.candidates)
        candidates.append(candidateJson(&candidate));
    return {{"name", each.label()},
            {"device", orNull(each.described().device.text())},
            {"file", each.file},
            {"tuner", each.tuner->name()},
            {"share", nullIfNaN(each.share)},
            {"bytes", orNull(each.facts.bytes)},
            {"objective", op.scoreName.isEmpty() ? "time" : op.scoreName.text()},
            {"direction", directionKey(op.better)},
            {"not_joined", orNull(each.whyApart)},
            {"kind", each.facts.kind},
            {"flops", orNull(each.facts.flops)},
            {"hlo", orNull(each.described().hlo)},
            {"entry_version", each.described().entryVersion == 0 ? QJsonValue() : each.described().entryVersion},
            {"winner", each.winner ? static_cast<int>(each.winner - op.candidates.data()) : QJsonValue()},
            {"margin", orNull(each.margin())},
            {"near_tie", each.isNearTie},
            {"candidates", candidates}};
}

} // namespace

QJsonObject tunedOpsJson(const TunedOpsPtr& ops)
{
    QJsonArray array;
    for (const JudgedOp& op : ops->ops)
        array.append(opJson(op));
    const Table failures = failuresAnswer(ops).table;
    return {{"ops", array},
            {"total_time", ops->winnerSeconds > 0 ? ops->winnerSeconds : QJsonValue()},
            {"failures", jsonRows(failures, failures.allRows())}};
}

QJsonObject tuningDiffJson(const TuningDiff& diff)
{
    QJsonArray sides;
    for (const TunedOpsPtr& side : diff.sides)
        sides.append(side->side.name);
    QJsonArray ops;
    for (const OpDiff& row : diff.ops) {
        QJsonArray winners;
        for (const JudgedOp* op : row.ops)
            winners.append(candidateJson(op ? op->winner : nullptr));
        const bool isOnOneSide = row.status == OpStatus::Added || row.status == OpStatus::Removed;
        ops.append(QJsonObject{{"name", row.any().label()},
                               {"device", orNull(row.any().op->device.text())},
                               {"status", statusKey(row.status)},
                               {"match", isOnOneSide ? QJsonValue() : matchKey(row.match)},
                               {"changes", QJsonArray::fromStringList(row.changes)},
                               {"pace", orNull(QString(row.paceKey()))},
                               {"time_ratio", orNull(row.timeRatio(row.ops.size() - 1))},
                               {"hlo_change", orNull(row.hloChange)},
                               {"winners", winners}});
    }
    return {{"sides", sides}, {"notes", QJsonArray::fromStringList(diff.notes)}, {"ops", ops}};
}

} // namespace benchlens
