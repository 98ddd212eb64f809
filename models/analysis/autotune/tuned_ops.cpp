#include "analysis/autotune/tuned_ops.h"

#include "results/text.h"

#include <algorithm>
#include <map>

namespace benchlens {
namespace {

using Rule = TunedOp::Rule;

/// XLA takes the least scratch memory among the candidates that are within this of the fastest.
qint64 windowOf(Rule rule)
{
    return rule == Rule::NewTuner ? 2000 : rule == Rule::OldTuner ? 4000 : 0;
}

bool survives(const Candidate& candidate, Rule rule)
{
    return !candidate.failure || (rule == Rule::OldTuner && candidate.failure->kind == Name("WRONG_RESULT"));
}

void pickWinner(JudgedOp& judgedOp)
{
    const Rule rule = judgedOp.op->rule;
    std::vector<const Candidate*> survivors;
    for (const Candidate& candidate : judgedOp.op->candidates) {
        if (rule == Rule::Recorded || survives(candidate, rule))
            survivors.push_back(&candidate);
    }
    if (survivors.size() > 1)
        std::erase_if(survivors, [](const Candidate* candidate) { return candidate->nanoseconds == 0; });
    if (survivors.empty())
        return;
    std::ranges::stable_sort(survivors, {}, &Candidate::nanoseconds);
    // A log that names the winning backend knows better than any rule.
    const QString& named = judgedOp.op->selectedBackend;
    const bool isListed =
        std::ranges::any_of(survivors, [&](const Candidate* each) { return each->choice.backend.text() == named; });
    const auto isNamed = [&](const Candidate* each) {
        const Choice& choice = each->choice;
        return choice.backend.text() == named ||
               (!isListed && choice.isLibraryAssumed && named.startsWith(choice.backend.text()));
    };
    std::vector<const Candidate*> eligible = survivors;
    if (std::ranges::any_of(eligible, isNamed))
        std::erase_if(eligible, std::not_fn(isNamed));
    const qint64 limit = eligible.front()->nanoseconds + windowOf(rule);
    const auto end = rule == Rule::Fastest ? eligible.begin() + 1
                                           : std::ranges::upper_bound(eligible, limit, {}, &Candidate::nanoseconds);
    judgedOp.winner = *std::ranges::min_element(eligible.begin(), end, {}, &Candidate::scratchBytes);
    if (survivors.size() > 1)
        judgedOp.runnerUp = survivors[survivors.front() == judgedOp.winner];
}

} // namespace

std::optional<double> JudgedOp::margin() const
{
    return runnerUp ? std::optional(static_cast<double>(runnerUp->nanoseconds - winner->nanoseconds) / 1e9)
                    : std::nullopt;
}

bool JudgedOp::isNearTie() const
{
    const qint64 lead = runnerUp ? runnerUp->nanoseconds - winner->nanoseconds : 0;
    return runnerUp && lead <= windowOf(Rule::NewTuner) && lead >= -windowOf(op->rule);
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

JudgedOp judged(const TunedOp& op)
{
    JudgedOp judgedOp{&op, factsOf(op)};
    pickWinner(judgedOp);
    return judgedOp;
}

QString TunedOps::summary() const
{
    qint64 candidates = 0;
    qint64 failures = 0;
    qint64 nearTies = 0;
    std::map<QString, int> wins;
    for (const JudgedOp& each : ops) {
        candidates += std::ssize(each.op->candidates);
        failures += each.op->rule == Rule::None ? 0 : each.failureCount();
        nearTies += each.isNearTie();
        if (each.winner)
            ++wins[each.winner->choice.backend.text()];
    }
    QStringList counts = {counted(std::ssize(ops), "op", "ops"),
                          candidates > std::ssize(ops) ? counted(candidates, "candidate", "candidates") : QString(),
                          failures > 0 ? counted(failures, "failed", "failed") : QString(),
                          nearTies > 0 ? counted(nearTies, "near tie", "near ties") : QString()};
    counts.removeAll(QString());
    QStringList winners;
    for (const auto& [backend, count] : wins)
        winners.append(asText(count) + u' ' + backend);
    return winners.isEmpty() ? counts.join(", ") : phrase("%1; winners: %2", counts.join(", "), listed(winners, 6));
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
        for (const TunedOp& op : run->tuning->ops) {
            if (JudgedOp each = judged(op); filter.admits(each))
                all.ops.push_back(std::move(each));
        }
    }
    return std::make_shared<const TunedOps>(std::move(all));
}

QString effectOfFailure(const JudgedOp& op, const Candidate& failed)
{
    if (op.op->rule == Rule::None)
        return phrase("XLA is told not to try it.");
    if (&failed == op.winner)
        return phrase("It won all the same, so the program may compute wrong results.");
    if (!op.winner)
        return phrase("This op has no known winner.");
    if (failed.nanoseconds == 0)
        return phrase(
            "It was dropped untimed. The winner did not fail; whether this one would have been faster is unknown.");
    return failed.nanoseconds < op.winner->nanoseconds
               ? phrase("It was faster than the winner, so its failure cost time.")
               : phrase("It was no faster than the winner, which is unaffected.");
}

} // namespace benchlens
