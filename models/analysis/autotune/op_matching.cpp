#include "analysis/autotune/op_matching.h"

#include "base/text.h"

#include <algorithm>

namespace benchlens {
namespace {

/// Ops with equal keys match; an empty key matches nothing.
struct Stage {
    OpMatch match;
    std::function<QString(const JudgedOp&)> keyOf;
};

QString identityOf(const JudgedOp& each)
{
    return each.op->cacheKey + each.op->hlo + each.op->instruction;
}

QString on(Name device, const QString& key)
{
    return key.isEmpty() ? key : device.text() + u'\n' + key;
}

std::vector<Stage> stagesFor(const TunedOps& base, const TunedOps& other)
{
    using Op = const JudgedOp&;
    const auto anyOp = [&](const auto& condition) {
        return std::ranges::any_of(base.ops, condition) || std::ranges::any_of(other.ops, condition);
    };
    std::vector<Stage> stages = {
        {OpMatch::Exact,
         [](Op op) { return on(op.op->device, identityOf(op) + asText(op.op->entryVersion) + op.op->origin); }},
        {OpMatch::Exact, [](Op op) { return on(op.op->device, identityOf(op)); }},
        {OpMatch::Hlo, [](Op op) { return on(op.op->deviceClass, identityOf(op)); }},
        {OpMatch::Signature, [](Op op) { return on(op.op->deviceClass, op.facts.signature); }},
        {OpMatch::Hlo, identityOf},
        {OpMatch::Signature, [](Op op) { return op.facts.signature; }},
    };
    if (anyOp([](Op op) { return !op.op->cacheKey.isEmpty(); }))
        stages.push_back({OpMatch::Exact, [](Op op) { return op.tuner->cacheKeyOf(*op.op); }});
    // A log shares only an op's kind and result with a dump, or with the log of another compilation.
    if (anyOp([](Op op) { return op.op->isHloRebuilt; }))
        stages.push_back({OpMatch::ResultShape, [](Op op) {
                              return op.facts.result.isEmpty() ? QString() : op.facts.kind + op.facts.result;
                          }});
    return stages;
}

struct Group {
    std::vector<const JudgedOp*> base;
    std::vector<const JudgedOp*> other;

    /// Several on a side still pair up, if nothing hangs on which goes with which.
    bool pairsInOrder(OpMatch match) const
    {
        const auto agree = [](const JudgedOp* first, const JudgedOp* second) {
            return changesBetween(*first, *second).isEmpty();
        };
        const auto agreesWithFirst = [&](const JudgedOp* op) { return agree(base.front(), op); };
        return base.size() == other.size() &&
               (base.size() == 1 || (std::ranges::equal(base, other, agree) &&
                                     (match == OpMatch::Exact || std::ranges::all_of(base, agreesWithFirst))));
    }
};

QStringList choicesOf(const JudgedOp& op)
{
    QStringList choices;
    for (const Candidate& candidate : op.op->candidates)
        choices.append(candidate.choice.config);
    choices.sort();
    return choices;
}

} // namespace

QStringList changesBetween(const JudgedOp& before, const JudgedOp& after)
{
    if (before.winner && after.winner)
        return changesBetween(before.winner->choice, after.winner->choice);
    if (before.winner || after.winner)
        return {Tr::tr("only one side has a winner")};
    return choicesOf(before) == choicesOf(after) ? QStringList() : QStringList{Tr::tr("the candidates differ")};
}

QHash<const JudgedOp*, OpPartner> matchOps(const TunedOps& base, const TunedOps& other)
{
    QHash<const JudgedOp*, OpPartner> partners;
    for (const Stage& stage : stagesFor(base, other)) {
        QHash<QString, Group> groups;
        for (const auto& [side, members] : {std::pair(&base, &Group::base), std::pair(&other, &Group::other)}) {
            for (const JudgedOp& op : side->ops) {
                if (!partners.contains(&op))
                    (groups[stage.keyOf(op)].*members).push_back(&op);
            }
        }
        groups.remove(QString());
        for (const Group& group : std::as_const(groups)) {
            if (group.base.empty() || group.other.empty())
                continue;
            const bool pairs = group.pairsInOrder(stage.match);
            for (size_t i = 0; i < group.base.size(); ++i)
                partners.insert(group.base[i], {pairs ? group.other[i] : nullptr, stage.match});
            for (size_t i = 0; i < group.other.size(); ++i)
                partners.insert(group.other[i], {pairs ? group.base[i] : nullptr, stage.match});
        }
    }
    return partners;
}

} // namespace benchlens
