#include "analysis/autotune/tuned_ops.h"

#include "base/text.h"

#include <algorithm>
#include <map>

namespace benchlens {

std::optional<double> JudgedOp::margin() const
{
    return runnerUp ? std::optional(static_cast<double>(runnerUp->nanoseconds - winner->nanoseconds) / 1e9)
                    : std::nullopt;
}

double JudgedOp::tuningSeconds() const
{
    double sum = 0;
    for (const Candidate& candidate : op->candidates)
        sum += candidate.realSeconds().value_or(0);
    return sum;
}

int JudgedOp::failureCount() const
{
    return static_cast<int>(
        std::ranges::count_if(op->candidates, [](const Candidate& candidate) { return candidate.failure != nullptr; }));
}

QString JudgedOp::label() const
{
    return op->instruction.isEmpty() || op->instruction == facts.name ? facts.name
                                                                      : facts.name + " (" + op->instruction + u')';
}

QString TunedOps::summary() const
{
    qint64 candidates = 0;
    qint64 failures = 0;
    qint64 nearTies = 0;
    std::map<QString, int> wins;
    for (const JudgedOp& each : ops) {
        candidates += std::ssize(each.op->candidates);
        failures += each.op->rule == TunedOp::Rule::None ? 0 : each.failureCount();
        nearTies += each.isNearTie;
        if (each.winner)
            ++wins[each.winner->choice.backend.text()];
    }
    QStringList counts = {counted(std::ssize(ops), Tr::tr("op"), Tr::tr("ops")),
                          candidates > std::ssize(ops) ? counted(candidates, Tr::tr("candidate"), Tr::tr("candidates"))
                                                       : QString(),
                          failures > 0 ? counted(failures, Tr::tr("failed"), Tr::tr("failed")) : QString(),
                          nearTies > 0 ? counted(nearTies, Tr::tr("near tie"), Tr::tr("near ties")) : QString()};
    counts.removeAll(QString());
    QStringList winners;
    for (const auto& [backend, count] : wins)
        winners.append(asText(count) + u' ' + backend);
    return winners.isEmpty() ? counts.join(", ") : Tr::tr("%1; winners: %2").arg(counts.join(", "), listed(winners, 6));
}

bool OpFilter::admits(const Candidate& candidate) const
{
    return (backend.isEmpty() || candidate.choice.backend.text() == backend) &&
           (!onlyWithFailures || candidate.failure);
}

bool OpFilter::admits(const JudgedOp& op) const
{
    const std::vector<Candidate>& candidates = op.op->candidates;
    const bool narrowsCandidates = !backend.isEmpty() || onlyWithFailures;
    if ((!kind.isEmpty() && op.facts.kind != kind) ||
        (narrowsCandidates && std::ranges::none_of(candidates, [this](const Candidate& each) { return admits(each); })))
        return false;
    const auto mentionsText = [this](const Candidate& each) {
        return matches(each.choice.describe()) || (each.failure && matches(each.failure->message));
    };
    return matches(op.label()) || matches(op.op->hlo) || matches(op.op->origin) ||
           std::ranges::any_of(candidates, mentionsText);
}

TunedOpsPtr tunedOpsOf(Side side, const OpFilter& filter)
{
    std::erase_if(side.runs, [](const RunPtr& run) { return !run->tuning; });
    TunedOps all{std::move(side)};
    for (const RunPtr& run : all.side.runs) {
        const Tuner* tuner = run->tuning->tuner;
        for (const TunedOp& op : run->tuning->ops) {
            if (JudgedOp each{tuner->rank(op), &op, tuner, tuner->factsOf(op)}; filter.admits(each))
                all.ops.push_back(std::move(each));
        }
    }
    return std::make_shared<const TunedOps>(std::move(all));
}

QString effectOfFailure(const JudgedOp& op, const Candidate& failed)
{
    if (op.op->rule == TunedOp::Rule::None)
        return Tr::tr("XLA is told not to try it.");
    if (&failed == op.winner)
        return Tr::tr("It won all the same, so the program may compute wrong results.");
    if (!op.winner)
        return Tr::tr("This op has no known winner.");
    if (failed.nanoseconds == 0)
        return Tr::tr(
            "It was dropped untimed. The winner did not fail; whether this one would have been faster is unknown.");
    return failed.nanoseconds < op.winner->nanoseconds
               ? Tr::tr("It was faster than the winner, so its failure cost time.")
               : Tr::tr("It was no faster than the winner, which is unaffected.");
}

} // namespace benchlens
