#include "items/autotune_details.h"

#include "base/text.h"

namespace benchlens {
namespace {

QString outcomeText(const JudgedOp& op)
{
    if (op.op->rule == TunedOp::Rule::Recorded || op.op->rule == TunedOp::Rule::None)
        return {};
    if (!op.winner)
        return Tr::tr("No candidate both survived and was timed, so the winner is unknown.");
    const std::optional<double> margin = op.margin();
    if (!margin)
        return Tr::tr("The winner had no timed rival.");
    const QString size = formatValue(std::abs(*margin), Unit::seconds());
    const QString rival = op.runnerUp->choice.describe();
    const QString text =
        *margin < 0 ? (op.isNearTie ? Tr::tr("The winner needs less scratch memory than %1, which was faster by %2.")
                                    : Tr::tr("The log names this backend, though %1 was faster by %2."))
                          .arg(rival, size)
        : *margin > 0 ? Tr::tr("The winner beat %1 by %2.").arg(rival, size)
                      : Tr::tr("The winner took as long as %1.").arg(rival);
    return op.isNearTie ? text + u' ' + Tr::tr("That is a near tie: another run may choose otherwise.") : text;
}

void addOpFacts(Details& details, const JudgedOp& each)
{
    const TunedOp& op = *each.op;
    details.addFact(Tr::tr("Operands"), listed(each.facts.operands, 6));
    details.addFact(Tr::tr("Result"), each.facts.result);
    details.addFact(Tr::tr("FLOPs"), each.facts.flops ? formatValue(*each.facts.flops, Unit::none()) : QString());
    details.addFact(Tr::tr("From"), op.origin);
    details.addFact(Tr::tr("Backend that XLA names"), op.selectedBackend);
    details.addFact(Tr::tr("Device"), op.device.text());
    details.addFact(Tr::tr("Entry version"), op.entryVersion == 0 ? QString() : asText(op.entryVersion));
    details.codeTitle = op.isHloRebuilt ? Tr::tr("HLO, as far as the log tells") : Tr::tr("HLO");
    details.code = QString(op.hlo).replace("), ", "),\n    ").replace(", backend_config=", ",\n    backend_config=");
}

} // namespace

Details tuningDetails(const TuningRow& row)
{
    const JudgedOp& op = *row.op;
    Details details{.title = op.label()};
    if (const Candidate* candidate = row.shown()) {
        if (const CandidateFailure* failure = candidate->failure.get()) {
            details = {op.label(), failure->kind.text(), Tone::Bad, {effectOfFailure(op, *candidate)}};
            details.addFact(Tr::tr("Message"), failure->message);
            details.addFact(Tr::tr("Checked against"), failure->reference);
        }
        details.addFact(candidate == op.winner ? Tr::tr("Winner") : Tr::tr("Candidate"), candidate->choice.describe());
        details.addFact(Tr::tr("Time"), candidate->realSeconds()      ? timeText(*candidate)
                                        : candidate->nanoseconds == 1 ? Tr::tr("1 ns, a placeholder")
                                                                      : Tr::tr("not measured"));
    }
    if (const QString outcome = outcomeText(op); !outcome.isEmpty() && (!row.candidate || row.candidate == op.winner))
        details.paragraphs.append(outcome);
    addOpFacts(details, op);
    return details;
}

Details opDiffDetails(const TuningDiff& diff, const OpDiff& row)
{
    Details details{row.any().label(), Tr::tr(statusKey(row.status)), toneOf(row.status), row.changes};
    details.addFact(Tr::tr("Note"), row.remark());
    for (size_t side = 0; side < row.ops.size(); ++side) {
        const Candidate* winner = row.ops[side] ? row.ops[side]->winner : nullptr;
        details.addFact(diff.sides[side]->side.name,
                        winner ? joinedCaption({winner->choice.describe(), timeText(*winner)}) : Tr::tr("nothing"));
    }
    addOpFacts(details, row.any());
    return details;
}

} // namespace benchlens
