#include "items/autotune_details.h"

#include "base/text.h"
#include "results/order_statistics.h"

#include <QRegularExpression>

namespace benchlens {
namespace {

QString outcomeText(const JudgedOp& op)
{
    if (op.op->rule == TunedOp::Rule::Recorded || op.op->rule == TunedOp::Rule::None)
        return {};
    if (!op.winner)
        return op.op->better == Direction::Unknown
                   ? Tr::tr("The file does not say which way %1 is better, so the winner is unknown.")
                         .arg(op.op->scoreName.text())
                   : Tr::tr("No candidate both survived and was timed, so the winner is unknown.");
    const std::optional<double> margin = op.margin();
    if (!margin)
        return op.runnerUp ? QString() : Tr::tr("The winner had no timed rival.");
    const QString size = formatValue(std::abs(*margin), Unit::seconds());
    const QString rival = op.runnerUp->choice.describe();
    const QString text =
        *margin < 0 ? (op.isNearTie ? Tr::tr("The winner needs less scratch memory than %1, which was faster by %2.")
                                    : Tr::tr("The log says that XLA chose this backend, though %1 was faster by %2."))
                          .arg(rival, size)
        : *margin > 0 ? Tr::tr("The winner beat %1 by %2.").arg(rival, size)
                      : Tr::tr("The winner took as long as %1.").arg(rival);
    return op.isNearTie ? text + u' ' + Tr::tr("That is a near tie: another run may choose otherwise.") : text;
}

/// Messages quote HLO with its escapes, some of them twice over.
QString laidOut(QString text)
{
    static const QRegularExpression lineBreak(R"(\\+n)");
    static const QRegularExpression quote(R"(\\+")");
    return text.replace(lineBreak, "\n")
        .replace(quote, "\"")
        .replace("), ", "),\n    ")
        .replace(", backend_config=", ",\n    backend_config=")
        .replace("}Computation: ", "}\nComputation: ");
}

/// Lines marked with + and -, as in a patch. It assumes that the lines that both have are in the same order.
QString lineDifferences(const QString& before, const QString& after)
{
    const QStringList old = before.split(u'\n').mid(0, 500);
    const QStringList now = after.split(u'\n').mid(0, 500);
    QStringList lines;
    qsizetype next = 0;
    for (const QString& line : old) {
        const qsizetype place = now.indexOf(line, next);
        for (; next < place; ++next)
            lines.append("+ " + now[next]);
        lines.append((place < 0 ? "- " : "  ") + line);
        next += place < 0 ? 0 : 1;
    }
    for (; next < now.size(); ++next)
        lines.append("+ " + now[next]);
    return lines.join(u'\n');
}

void addMessage(Details& details, const CandidateFailure& failure)
{
    if (failure.message.isEmpty())
        return;
    details.code = laidOut(failure.message) +
                   (details.code.isEmpty() ? QString() : "\n\n" + details.codeTitle + ":\n" + details.code);
    details.codeTitle = Tr::tr("The whole message");
}

void addOpFacts(Details& details, const JudgedOp& each)
{
    const TunedOp& op = each.described();
    details.addFact(Tr::tr("Share of the time"), shareText(each.share));
    details.addFact(Tr::tr("File"), joinedCaption({each.file, each.whyApart}));
    details.addFact(Tr::tr("Operands"), listed(each.facts.operands, 6));
    details.addFact(Tr::tr("Result"), each.facts.result);
    details.addFact(Tr::tr("FLOPs"), each.facts.flops ? formatValue(*each.facts.flops, Unit::none()) : QString());
    details.addFact(Tr::tr("From"), each.op->origin);
    details.addFact(Tr::tr("Backend that XLA names"), each.op->selectedBackend);
    details.addFact(Tr::tr("Device"), op.device.text());
    details.addFact(Tr::tr("Entry version"), op.entryVersion == 0 ? QString() : asText(op.entryVersion));
    details.codeTitle = op.isHloRebuilt ? Tr::tr("HLO, as far as the log tells") : Tr::tr("HLO");
    details.code = laidOut(op.hlo);
}

} // namespace

Details tuningDetails(const TuningRow& row)
{
    const JudgedOp& op = *row.op;
    Details details{.title = op.label()};
    if (const Candidate* candidate = row.shown()) {
        if (const CandidateFailure* failure = candidate->failure.get()) {
            details = {op.label(), failure->kind.text(), Tone::Bad, {effectOfFailure(op, *candidate)}};
            details.addFact(Tr::tr("Cause"), failure->gist());
            details.addFact(Tr::tr("Checked against"), failure->reference);
        }
        details.addFact(candidate == op.winner ? Tr::tr("Winner") : Tr::tr("Candidate"), candidate->choice.describe());
        if (!op.op->scoreName.isEmpty())
            details.addFact(op.op->scoreName.text(), objectiveText(*op.op, *candidate));
        if (candidate->samples.size() > 1)
            details.addFact(Tr::tr("Median of its %1 samples").arg(candidate->samples.size()),
                            formatValue(median(candidate->samples), Unit::seconds()));
        details.addFact(Tr::tr("Time"), candidate->realSeconds()      ? timeText(*candidate)
                                        : candidate->nanoseconds == 1 ? Tr::tr("1 ns, a placeholder")
                                                                      : Tr::tr("not measured"));
        if (candidate->scratchBytes > 0)
            details.addFact(Tr::tr("Scratch memory"), formatValue(candidate->scratchBytes, Unit::bytes()));
    }
    if (const QString outcome = outcomeText(op); !outcome.isEmpty() && (!row.candidate || row.candidate == op.winner))
        details.paragraphs.append(outcome);
    addOpFacts(details, op);
    if (row.shown() && row.shown()->failure)
        addMessage(details, *row.shown()->failure);
    return details;
}

Details failureDetails(const Table& failures, int row, const CandidateFailure& example)
{
    Details details{.title = failures.nameOf(row)};
    for (const Column& column : std::span(failures.columns).subspan(1))
        details.addFact(column.title, column.text(row));
    addMessage(details, example);
    details.codeTitle = Tr::tr("The first such message");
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
    if (row.lookAlike) {
        const bool isRemoved = row.status == OpStatus::Removed;
        details.codeTitle = Tr::tr("HLO, against that of the similar op %1").arg(row.lookAlike->label());
        details.code = lineDifferences(laidOut((isRemoved ? row.any() : *row.lookAlike).described().hlo),
                                       laidOut((isRemoved ? *row.lookAlike : row.any()).described().hlo));
    }
    return details;
}

} // namespace benchlens
