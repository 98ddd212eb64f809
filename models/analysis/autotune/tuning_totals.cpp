#include "analysis/autotune/tuning_totals.h"

#include <QMap>
#include <QRegularExpression>
#include <QSet>

#include <algorithm>
#include <cmath>
#include <span>

namespace benchlens {
namespace {

std::vector<TuningTotal> byTime(const QMap<QString, TuningTotal>& named)
{
    std::vector<TuningTotal> totals;
    for (const auto& [name, total] : named.asKeyValueRange())
        totals.emplace_back(total).name = name;
    std::ranges::stable_sort(totals, std::greater(),
                             [](const TuningTotal& each) { return std::pair(each.winnerSeconds, each.opCount); });
    return totals;
}

struct FailureDraft : FailureGroup {
    const JudgedOp* lastOp = nullptr;
    QSet<Name> backends;
    QHash<QString, int> failedByValue;

    void add(const JudgedOp& op, const Candidate& candidate)
    {
        static const QRegularExpression figures(R"(requested:? (\d+)\D{1,20}available:? (\d+))");
        ++count;
        opCount += std::exchange(lastOp, &op) == &op ? 0 : 1;
        example = example ? example : candidate.failure.get();
        backends.insert(candidate.choice.backend);
        for (const QString& value : candidate.choice.config.split(u' ', Qt::SkipEmptyParts))
            ++failedByValue[value];
        if (const QRegularExpressionMatch match = figures.match(candidate.failure->gist()); match.hasMatch()) {
            requested = {std::fmin(requested.low, match.captured(1).toDouble()),
                         std::fmax(requested.high, match.captured(1).toDouble())};
            available = std::fmax(available, match.captured(2).toDouble());
        }
    }
};

/// How often each backend was tried, under the empty text, and with each of its values.
using TryCounts = QHash<std::pair<Name, QString>, int>;

void findTellingValues(FailureDraft& group, const TryCounts& tries)
{
    constexpr size_t mostValues = 4;
    const auto triedWith = [&](const QString& value) {
        int count = 0;
        for (const Name backend : std::as_const(group.backends))
            count += tries.value({backend, value});
        return count;
    };
    const double usualRate = 1.0 * group.count / triedWith({});
    for (const auto& [value, failed] : group.failedByValue.asKeyValueRange()) {
        if (failed >= 1.5 * usualRate * triedWith(value) && 4 * failed >= group.count)
            group.values.push_back({value, failed, triedWith(value)});
    }
    // What is both frequent among the failures and mostly fails.
    std::ranges::sort(group.values, {}, [](const FailureGroup::Value& each) {
        return std::pair(-1.0 * each.failed * each.failed / each.tried, each.text);
    });
    group.values.resize(std::min(mostValues, group.values.size()));
}

} // namespace

std::vector<TuningTotal> totalsByKind(const TunedOps& all)
{
    QMap<QString, TuningTotal> totals;
    for (const JudgedOp& op : all.ops) {
        TuningTotal& total = totals[op.facts.kind];
        ++total.opCount;
        total.winnerSeconds += op.winnerSeconds().value_or(0);
        total.tuningSeconds += op.tuningSeconds;
    }
    return byTime(totals);
}

std::vector<TuningTotal> totalsByBackend(const TunedOps& all)
{
    QMap<QString, TuningTotal> totals;
    for (const JudgedOp& op : all.ops) {
        for (const Candidate& candidate : op.op->candidates)
            totals[candidate.choice.backend.text()].tuningSeconds += candidate.realSeconds().value_or(0);
        if (!op.winner)
            continue;
        TuningTotal& total = totals[op.winner->choice.backend.text()];
        ++total.opCount;
        total.winnerSeconds += op.winnerSeconds().value_or(0);
        const auto rival = std::ranges::find_if(op.ranked, [&](const Candidate* each) {
            return each->choice.backend != op.winner->choice.backend && op.isContender(*each);
        });
        if (rival != op.ranked.end() && op.winnerSeconds()) {
            total.gainedSeconds += (*rival)->realSeconds().value_or(0) - op.winnerSeconds().value_or(0);
            ++total.contestedCount;
        }
    }
    return byTime(totals);
}

std::vector<FailureGroup> failureGroupsOf(const TunedOps& all)
{
    QMap<QString, FailureDraft> drafts;
    for (const JudgedOp& op : all.ops) {
        for (const Candidate& candidate : op.op->candidates) {
            if (candidate.failure && op.op->rule != TunedOp::Rule::None)
                drafts[candidate.failure->cause()].add(op, candidate);
        }
    }
    TryCounts tries;
    for (const JudgedOp& op : drafts.isEmpty() ? std::span<const JudgedOp>() : std::span(all.ops)) {
        for (const Candidate& candidate : op.op->candidates) {
            ++tries[{candidate.choice.backend, {}}];
            for (const QString& value : candidate.choice.config.split(u' ', Qt::SkipEmptyParts))
                ++tries[{candidate.choice.backend, value}];
        }
    }
    std::vector<FailureGroup> groups;
    for (auto draft = drafts.begin(); draft != drafts.end(); ++draft) {
        draft->cause = draft.key();
        findTellingValues(*draft, tries);
        groups.push_back(static_cast<const FailureGroup&>(*draft));
    }
    std::ranges::stable_sort(groups, std::greater(), &FailureGroup::count);
    return groups;
}

Shortlist shortlistOf(const TunedOps& all)
{
    constexpr qsizetype longest = 12;
    Shortlist list;
    QMap<QString, QSet<int>> opsByChoice;
    for (const JudgedOp& op : all.ops) {
        std::vector<const Candidate*> rivals = op.ranked;
        std::erase_if(rivals, [&](const Candidate* each) {
            return !op.isContender(*each) || (!all.backend.isEmpty() && each->choice.backend.text() != all.backend);
        });
        if (rivals.size() < 2 || op.op->better == Direction::Unknown)
            continue;
        for (auto each = rivals.begin(); each != rivals.end() && op.isNearBest(**each, rivals.front()); ++each)
            opsByChoice[(*each)->choice.describe()].insert(list.opCount);
        ++list.opCount;
    }
    const auto coveredBy = [&](const QStringList& choices) {
        QSet<int> ops;
        for (const QString& choice : choices)
            ops.unite(opsByChoice.value(choice));
        return ops;
    };
    QStringList chosen;
    QSet<int> covered;
    while (covered.size() < list.opCount && chosen.size() < longest) {
        const auto best = std::ranges::max_element(std::as_const(opsByChoice), {}, [&](const QSet<int>& ops) {
            return std::pair(std::ranges::count_if(ops, [&](int op) { return !covered.contains(op); }), ops.size());
        });
        if (covered.contains(*best))
            break;
        covered.unite(*best);
        chosen.append(best.key());
    }
    // Later choices can cover all that an earlier one did.
    for (const QString& choice : QStringList(chosen)) {
        QStringList others = chosen;
        others.removeOne(choice);
        if (coveredBy(others) == covered)
            chosen = others;
    }
    for (qsizetype count = 1; count <= chosen.size(); ++count)
        list.entries.push_back({chosen[count - 1], static_cast<int>(opsByChoice[chosen[count - 1]].size()),
                                static_cast<int>(coveredBy(chosen.first(count)).size())});
    return list;
}

} // namespace benchlens
