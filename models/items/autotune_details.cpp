#include "items/autotune_details.h"

#include "base/text.h"

namespace benchlens {
namespace {

QString outcomeText(const JudgedOp& op)
{
    if (op.op->rule == TunedOp::Rule::Recorded || op.op->rule == TunedOp::Rule::None)
        return {};
    if (!op.winner)
        return phrase("No candidate both survived and was timed, so the winner is unknown.");
    const std::optional<double> margin = op.margin();
    if (!margin)
        return phrase("The winner had no timed rival.");
    const QString size = formatValue(std::abs(*margin), Unit::seconds());
    const QString rival = op.runnerUp->choice.describe();
    const QString text =
        *margin < 0 ? phrase(op.isNearTie ? "The winner needs less scratch memory than %1, which was faster by %2."
                                          : "The log names this backend, though %1 was faster by %2.",
                             rival, size)
        : *margin > 0 ? phrase("The winner beat %1 by %2.", rival, size)
                      : phrase("The winner took as long as %1.", rival);
    return op.isNearTie ? text + u' ' + phrase("That is a near tie: another run may choose otherwise.") : text;
}

void addOpFacts(Details& details, const JudgedOp& each)
{
    const TunedOp& op = *each.op;
    details.addFact(phrase("Operands"), listed(each.facts.operands, 6));
    details.addFact(phrase("Result"), each.facts.result);
    details.addFact(phrase("FLOPs"), each.facts.flops ? formatValue(*each.facts.flops, Unit::none()) : QString());
    details.addFact(phrase("From"), op.origin);
    details.addFact(phrase("Backend that XLA names"), op.selectedBackend);
    details.addFact(phrase("Device"), op.device.text());
    details.addFact(phrase("Entry version"), op.entryVersion == 0 ? QString() : asText(op.entryVersion));
    details.codeTitle = op.isHloRebuilt ? phrase("HLO, as far as the log tells") : phrase("HLO");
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
            details.addFact(phrase("Message"), failure->message);
            details.addFact(phrase("Checked against"), failure->reference);
        }
        details.addFact(candidate == op.winner ? phrase("Winner") : phrase("Candidate"), candidate->choice.describe());
        details.addFact(phrase("Time"), candidate->realSeconds()      ? timeText(*candidate)
                                        : candidate->nanoseconds == 1 ? phrase("1 ns, a placeholder")
                                                                      : phrase("not measured"));
    }
    if (const QString outcome = outcomeText(op); !outcome.isEmpty() && (!row.candidate || row.candidate == op.winner))
        details.paragraphs.append(outcome);
    addOpFacts(details, op);
    return details;
}

Details opDiffDetails(const TuningDiff& diff, const OpDiff& row)
{
    Details details{row.any().label(), translated(statusKey(row.status)), toneOf(row.status), row.changes};
    details.addFact(phrase("Note"), row.remark());
    for (size_t side = 0; side < row.ops.size(); ++side) {
        const Candidate* winner = row.ops[side] ? row.ops[side]->winner : nullptr;
        details.addFact(diff.sides[side]->side.name,
                        winner ? joinedCaption({winner->choice.describe(), timeText(*winner)}) : phrase("nothing"));
    }
    addOpFacts(details, row.any());
    return details;
}

} // namespace benchlens
