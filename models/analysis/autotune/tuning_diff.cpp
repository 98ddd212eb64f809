#include "analysis/autotune/tuning_diff.h"

#include "analysis/autotune/op_matching.h"
#include "analysis/machines/configuration_diff.h"
#include "base/text.h"

#include <QRegularExpression>
#include <QSet>

#include <algorithm>
#include <array>
#include <map>

namespace benchlens {
namespace {

void note(OpDiff& row, OpStatus status, OpMatch match = OpMatch::Exact)
{
    row.status = std::min(row.status, status);
    row.match = std::max(row.match, match);
}

void notePair(OpDiff& row, const JudgedOp& first, size_t side, const JudgedOp& op, OpMatch match)
{
    row.ops[side] = &op;
    const QStringList changes = changesBetween(first, op);
    row.changes += changes;
    note(row, changes.isEmpty() ? OpStatus::Same : OpStatus::Changed, match);
}

void addSide(TuningDiff& diff, size_t side, QHash<QString, size_t>& addedRows)
{
    const TunedOps& base = *diff.sides.front();
    const QHash<const JudgedOp*, OpPartner> partners = matchOps(base, *diff.sides[side]);
    for (size_t i = 0; i < base.ops.size(); ++i) {
        const OpPartner partner = partners.value(&base.ops[i]);
        if (partner.op)
            notePair(diff.ops[i], base.ops[i], side, *partner.op, partner.match);
        else
            note(diff.ops[i], partners.contains(&base.ops[i]) ? OpStatus::Ambiguous : OpStatus::Removed, partner.match);
    }
    for (const JudgedOp& op : diff.sides[side]->ops) {
        const OpPartner partner = partners.value(&op);
        if (partner.op)
            continue;
        // An op that the first side lacks is one row for all the others that have it.
        const QString key = op.op->device.text() + op.op->cacheKey + op.op->hlo + op.op->instruction;
        if (!addedRows.contains(key) || diff.ops[addedRows[key]].ops[side]) {
            addedRows.insert(key, diff.ops.size());
            diff.ops.push_back({std::vector<const JudgedOp*>(diff.sides.size()), side});
        }
        OpDiff& row = diff.ops[addedRows[key]];
        row.ops[side] = &op;
        row.changes += changesBetween(row.any(), op);
        note(row, partners.contains(&op) ? OpStatus::Ambiguous : OpStatus::Added, partner.match);
    }
}

QStringList tokensOf(const QString& hlo)
{
    static const QRegularExpression token(R"([\w.$-]+(\[[^\]]*\](\{[^}]*\})?|\\?"?[=:](\{[\d,]*\}|\\?"?[\w.$-]+))?)");
    QStringList tokens;
    for (const QRegularExpressionMatch& match : token.globalMatch(hlo.left(20'000)))
        tokens.append(match.captured().remove(u'"').remove(u'\\'));
    tokens.removeDuplicates();
    return tokens;
}

QStringList without(QStringList tokens, const QStringList& others)
{
    const QSet<QString> known(others.begin(), others.end());
    tokens.removeIf([&](const QString& token) { return known.contains(token); });
    return tokens;
}

void pairLookAlikes(std::vector<OpDiff>& rows)
{
    constexpr size_t mostRows = 300; // every pair is compared
    constexpr double leastLikeness = 0.5;
    std::vector<std::pair<OpDiff*, QStringList>> removed;
    std::vector<std::pair<OpDiff*, QStringList>> added;
    for (OpDiff& row : rows) {
        auto& list = row.status == OpStatus::Removed ? removed : added;
        if ((row.status == OpStatus::Removed || row.status == OpStatus::Added) && list.size() < mostRows)
            list.emplace_back(&row, tokensOf(row.any().described().hlo));
    }
    for (const auto& gone : removed) {
        const auto likeness = [&](const auto& come) {
            const bool mayPair = !come.first->lookAlike &&
                                 come.first->any().facts.kind == gone.first->any().facts.kind && !gone.second.isEmpty();
            const auto unlike = without(gone.second, come.second).size() + without(come.second, gone.second).size();
            return mayPair
                       ? 1 - static_cast<double>(unlike) / static_cast<double>(gone.second.size() + come.second.size())
                       : 0;
        };
        const auto best = std::ranges::max_element(added, {}, likeness);
        if (best == added.end() || likeness(*best) < leastLikeness)
            continue;
        const auto shown = [](const QStringList& tokens) {
            return tokens.isEmpty() ? Tr::tr("nothing") : listed(tokens);
        };
        gone.first->lookAlike = &best->first->any();
        best->first->lookAlike = &gone.first->any();
        gone.first->hloChange = best->first->hloChange =
            shown(without(gone.second, best->second)) + " → " + shown(without(best->second, gone.second));
    }
}

Lean paceOf(const OpDiff& row, double threshold)
{
    Lean pace = Lean::Neither;
    for (size_t side = 1; side < row.ops.size() && pace != Lean::Worse; ++side) {
        if (const double ratio = row.timeRatio(side).value_or(1); differBeyond(1, ratio, threshold))
            pace = ratio > 1 ? Lean::Worse : Lean::Better;
    }
    return pace;
}

void addNotes(TuningDiff& diff, const std::vector<Side>& sides)
{
    const QString devices = weightyDifferences(diffConfigurations(sides));
    diff.devicesDiffer = !devices.isEmpty();
    if (diff.devicesDiffer)
        diff.notes.append(Tr::tr("The devices differ: %1.").arg(devices));
    QStringList unknown;
    for (const Side& side : sides) {
        for (const RunPtr& run : side.runs)
            unknown += run->tuning ? run->tuning->unknownFields : QStringList();
    }
    unknown.removeDuplicates();
    if (!unknown.isEmpty())
        diff.notes.append(Tr::tr("Fields that Benchlens does not know were not compared: %1.").arg(listed(unknown)));
}

} // namespace

const char* statusKey(OpStatus status)
{
    constexpr std::array keys = {QT_TRANSLATE_NOOP("Tr", "changed"), QT_TRANSLATE_NOOP("Tr", "ambiguous"),
                                 QT_TRANSLATE_NOOP("Tr", "removed"), QT_TRANSLATE_NOOP("Tr", "added"),
                                 QT_TRANSLATE_NOOP("Tr", "same")};
    return keys.at(static_cast<size_t>(status));
}

const char* matchKey(OpMatch match)
{
    constexpr std::array keys = {"exact", "hlo", "signature", "result_shape"};
    return keys.at(static_cast<size_t>(match));
}

const JudgedOp& OpDiff::any() const
{
    return *ops[firstSide];
}

const char* OpDiff::paceKey() const
{
    return pace == Lean::Worse    ? QT_TRANSLATE_NOOP("Tr", "slower")
           : pace == Lean::Better ? QT_TRANSLATE_NOOP("Tr", "faster")
                                  : "";
}

bool TuningDiff::hasTimes() const
{
    return std::ranges::any_of(ops, [](const OpDiff& row) { return row.timeRatio(row.ops.size() - 1).has_value(); });
}

std::optional<double> OpDiff::timeRatio(size_t side) const
{
    const auto seconds = [](const JudgedOp* op) { return op ? op->winnerSeconds() : std::nullopt; };
    return seconds(ops.front()) && seconds(ops[side]) ? std::optional(*seconds(ops[side]) / *seconds(ops.front()))
                                                      : std::nullopt;
}

QString OpDiff::remark() const
{
    constexpr std::array matches = {"", QT_TRANSLATE_NOOP("Tr", "matched by HLO, on another device string"),
                                    QT_TRANSLATE_NOOP("Tr", "matched by a looser signature"),
                                    QT_TRANSLATE_NOOP("Tr", "matched by kind and result shape only")};
    QStringList parts = {status == OpStatus::Ambiguous ? Tr::tr("several ops fit")
                                                       : Tr::tr(matches.at(static_cast<size_t>(match)))};
    const auto hasOtherVersion = [this](const JudgedOp* op) {
        return op && op->op->entryVersion != 0 && any().op->entryVersion != 0 &&
               op->op->entryVersion != any().op->entryVersion;
    };
    if (std::ranges::any_of(ops, hasOtherVersion))
        parts.append(Tr::tr("the entry versions differ"));
    if (status == OpStatus::Changed && std::ranges::any_of(ops, [](const JudgedOp* op) { return op && op->isNearTie; }))
        parts.append(Tr::tr("a near tie, so perhaps noise"));
    if (lookAlike)
        parts.append(Tr::tr("a look-alike differs in its HLO: %1").arg(hloChange));
    parts.removeAll(QString());
    return parts.join("; ");
}

QString TuningDiff::summary() const
{
    std::map<OpStatus, int> counts;
    for (const OpDiff& op : ops)
        ++counts[op.status];
    QStringList parts;
    for (const auto& [status, count] : counts)
        parts.append(counted(count, Tr::tr(statusKey(status)), Tr::tr(statusKey(status))));
    QStringList paces;
    for (const auto& [pace, word] : {std::pair(Lean::Worse, Tr::tr("slower")), {Lean::Better, Tr::tr("faster")}}) {
        if (const auto count = std::ranges::count(ops, pace, &OpDiff::pace); count > 0)
            paces.append(counted(count, word, word));
    }
    return parts.isEmpty() ? Tr::tr("no ops")
                           : parts.join(", ") + (paces.isEmpty() ? QString() : "; " + paces.join(", "));
}

TuningDiffPtr diffTunings(const std::vector<Side>& sides, const OpFilter& filter, double timeThreshold)
{
    TuningDiff diff;
    addNotes(diff, sides);
    for (const Side& side : sides)
        diff.sides.push_back(tunedOpsOf(side));
    for (const JudgedOp& op : diff.sides.front()->ops) {
        diff.ops.push_back({std::vector<const JudgedOp*>(sides.size())});
        diff.ops.back().ops.front() = &op;
    }
    QHash<QString, size_t> addedRows;
    for (size_t side = 1; side < sides.size(); ++side)
        addSide(diff, side, addedRows);
    pairLookAlikes(diff.ops);
    std::erase_if(diff.ops, [&](const OpDiff& row) {
        return std::ranges::none_of(row.ops, [&](const JudgedOp* op) { return op && filter.admits(*op); });
    });
    for (OpDiff& row : diff.ops) {
        row.changes.removeDuplicates();
        row.pace = paceOf(row, timeThreshold);
    }
    std::ranges::stable_sort(diff.ops, {}, &OpDiff::status);
    return std::make_shared<const TuningDiff>(std::move(diff));
}

} // namespace benchlens
