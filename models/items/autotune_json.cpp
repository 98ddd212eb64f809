#include "items/autotune_json.h"

#include "items/table_text.h"

namespace benchlens {
namespace {

QJsonValue candidateJson(const Candidate* candidate)
{
    if (!candidate)
        return {};
    const CandidateFailure* failure = candidate->failure.get();
    return QJsonObject{{"backend", candidate->choice.backend.text()},
                       {"config", candidate->choice.config},
                       {"run_time", orNull(candidate->recordedSeconds())},
                       {"scratch_bytes", candidate->scratchBytes},
                       {"failure", failure ? QJsonObject{{"kind", failure->kind.text()},
                                                         {"message", failure->message},
                                                         {"reference", orNull(failure->reference)}}
                                           : QJsonValue()}};
}

QJsonObject opJson(const JudgedOp& each)
{
    const TunedOp& op = *each.op;
    QJsonArray candidates;
    for (const Candidate& candidate : op.candidates)
        candidates.append(candidateJson(&candidate));
    return {{"name", each.label()},
            {"device", orNull(op.device.text())},
            {"kind", each.facts.kind},
            {"flops", orNull(each.facts.flops)},
            {"hlo", orNull(op.hlo)},
            {"entry_version", op.entryVersion == 0 ? QJsonValue() : op.entryVersion},
            {"winner", each.winner ? static_cast<int>(each.winner - op.candidates.data()) : QJsonValue()},
            {"margin", orNull(each.margin())},
            {"near_tie", each.isNearTie},
            {"candidates", candidates}};
}

} // namespace

QJsonObject tunedOpsJson(const TunedOps& ops)
{
    QJsonArray array;
    for (const JudgedOp& op : ops.ops)
        array.append(opJson(op));
    return {{"ops", array}};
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
                               {"winners", winners}});
    }
    return {{"sides", sides}, {"notes", QJsonArray::fromStringList(diff.notes)}, {"ops", ops}};
}

} // namespace benchlens
