#include "analysis/autotune/tuned_ops.h"

#include "analysis/autotune/op_matching.h"
#include "base/text.h"

#include <QSet>

#include <algorithm>
#include <map>

namespace benchlens {
namespace {

JudgedOp judged(const TunedOp& op, const Run& run)
{
    const Tuner* tuner = run.tuning->tuner;
    JudgedOp each{tuner->rank(op), &op, tuner, tuner->factsOf(op), run.name};
    for (const Candidate& candidate : op.candidates) {
        each.ranked.push_back(&candidate);
        each.tuningSeconds += candidate.realSeconds().value_or(0);
        each.failureCount += candidate.failure ? 1 : 0;
    }
    std::ranges::stable_sort(each.ranked, {}, [&](const Candidate* candidate) {
        const std::optional<double> value = op.objectiveOf(*candidate);
        return std::tuple(candidate->failure && candidate != each.winner, !value,
                          value.value_or(0) * (op.better == Direction::Higher ? -1 : 1), candidate != each.winner);
    });
    return each;
}

bool isDumpEntry(const TunedOp& op)
{
    return op.rule == TunedOp::Rule::Recorded && !op.hlo.isEmpty();
}

/// A log knows an op only by its kind and its result, so a match is sure only where each side has one such op.
int joinLogsToDumps(std::vector<JudgedOp>& ops)
{
    QHash<QString, std::pair<std::vector<JudgedOp*>, std::vector<JudgedOp*>>> alike;
    std::pair<bool, bool> hasAny;
    for (JudgedOp& each : ops) {
        const bool isDumped = isDumpEntry(*each.op);
        if (!each.op->isHloRebuilt && !isDumped)
            continue;
        auto& [logged, dumped] = alike[each.facts.kind + each.facts.result];
        (isDumped ? dumped : logged).push_back(&each);
        (isDumped ? hasAny.second : hasAny.first) = true;
    }
    if (!hasAny.first || !hasAny.second)
        return 0;
    QSet<const TunedOp*> takenIn;
    for (const auto& [logged, dumped] : std::as_const(alike)) {
        const QString why = logged.empty()   ? Tr::tr("no candidates in the log")
                            : dumped.empty() ? Tr::tr("only in the log")
                            : logged.size() + dumped.size() > 2
                                ? Tr::tr("not joined: several ops have this kind and result")
                            : !changesBetween(*logged.front(), *dumped.front()).isEmpty()
                                ? Tr::tr("not joined: the log and the dump have different winners")
                                : QString();
        for (const auto* side : {&logged, &dumped}) {
            for (JudgedOp* each : *side)
                each->whyApart = why;
        }
        if (why.isEmpty()) {
            logged.front()->dumped = *takenIn.insert(dumped.front()->op);
            logged.front()->facts = dumped.front()->facts;
            logged.front()->file += " + " + dumped.front()->file;
        }
    }
    return static_cast<int>(std::erase_if(ops, [&](const JudgedOp& each) { return takenIn.contains(each.op); }));
}

void sortOps(std::vector<JudgedOp>& ops, OpOrder order)
{
    if (order == OpOrder::Name)
        std::ranges::stable_sort(
            ops, [](const JudgedOp& left, const JudgedOp& right) { return naturalLess(left.label(), right.label()); });
    else if (order != OpOrder::File)
        std::ranges::stable_sort(ops, std::greater(), [order](const JudgedOp& each) {
            return order == OpOrder::Time         ? each.winnerSeconds().value_or(0)
                   : order == OpOrder::TuningTime ? each.tuningSeconds
                                                  : each.failureCount;
        });
}

} // namespace

std::optional<double> JudgedOp::margin() const
{
    if (!runnerUp || !op->scoreName.isEmpty())
        return {};
    return winner->exactSeconds > 0 ? runnerUp->exactSeconds - winner->exactSeconds
                                    : static_cast<double>(runnerUp->nanoseconds - winner->nanoseconds) / 1e9;
}

bool JudgedOp::isContender(const Candidate& candidate) const
{
    return op->objectiveOf(candidate) && (!candidate.failure || &candidate == winner);
}

bool JudgedOp::isNearBest(const Candidate& candidate, const Candidate* best) const
{
    constexpr double reach = 0.05;
    if (op->better == Direction::Unknown || !isContender(candidate))
        return false;
    const double goal = op->objectiveOf(best ? *best : *ranked.front()).value_or(notANumber);
    return std::abs(op->objectiveOf(candidate).value_or(notANumber) - goal) <= reach * std::abs(goal);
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
        failures += each.op->rule == TunedOp::Rule::None ? 0 : each.failureCount;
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
    return matches(op.label()) || matches(op.described().hlo) || matches(op.op->origin) ||
           std::ranges::any_of(candidates, mentionsText);
}

TunedOpsPtr tunedOpsOf(Side side, const OpFilter& filter, OpOrder order, size_t most)
{
    std::erase_if(side.runs, [](const RunPtr& run) { return !run->tuning; });
    TunedOps all{std::move(side)};
    for (const RunPtr& run : all.side.runs) {
        for (const TunedOp& op : run->tuning->ops)
            all.ops.push_back(judged(op, *run));
    }
    all.backend = filter.backend;
    all.joinedCount = joinLogsToDumps(all.ops);
    for (const JudgedOp& each : all.ops)
        all.winnerSeconds += each.winnerSeconds().value_or(0);
    for (JudgedOp& each : all.ops)
        each.share = each.winnerSeconds().value_or(notANumber) / all.winnerSeconds;
    std::erase_if(all.ops, [&](const JudgedOp& each) { return !filter.admits(each); });
    sortOps(all.ops, order);
    all.ops.resize(std::min(most, all.ops.size()));
    return std::make_shared<const TunedOps>(std::move(all));
}

bool areLogAndDump(const Runs& runs)
{
    const auto countWhere = [&](const auto& isOfSort) {
        return std::ranges::count_if(runs, [&](const RunPtr& run) {
            return run->tuning && !run->tuning->ops.empty() && isOfSort(run->tuning->ops.front());
        });
    };
    return runs.size() == 2 && countWhere([](const TunedOp& op) { return op.isHloRebuilt; }) == 1 &&
           countWhere(isDumpEntry) == 1;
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
        return Tr::tr("It failed before it was timed, so it is unknown whether it would have beaten the winner.");
    return failed.nanoseconds < op.winner->nanoseconds
               ? Tr::tr("It was faster than the winner, so its failure cost time.")
               : Tr::tr("It was no faster than the winner, which is unaffected.");
}

} // namespace benchlens
