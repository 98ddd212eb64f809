#include "analysis/gate/gate.h"

#include "analysis/conventions.h"
#include "analysis/gate/gate_rows.h"
#include "base/text.h"

#include <algorithm>

namespace benchlens {
namespace {

void alignConventions(GateCase& given)
{
    Runs all = runsOf(given.history->timeline.commits);
    for (const PlacedRun& placed : given.runs)
        all.push_back(placed.run);
    ConventionAlignment conventions(all);
    for (PlacedRun& placed : given.runs) {
        placed.run = conventions.aligned({placed.run}).front();
        placed.base = placed.base ? conventions.aligned({placed.base}).front() : nullptr;
    }
}

void decide(GateRow& row, const GateCase& given)
{
    std::vector<double> ratios;
    for (const Observation& seen : row.observations) {
        if (const std::optional<double> ratio = ratioOf(seen.band->level, seen.value))
            ratios.push_back(*ratio);
    }
    row.ratio = ratios.size() == row.observations.size() ? std::optional(median(ratios)) : std::nullopt;
    // The base has its spikes too, so it takes two turns to clear a run that was itself beyond the limit.
    const auto isClearedByBase = [](const Observation& seen) {
        return seen.measured && seen.lean() != Lean::Worse &&
               leanOf(seen.band->limit, *seen.measured, seen.series->direction) == Lean::Worse;
    };
    std::vector<Observation> counting = row.observations;
    if (std::ranges::count_if(counting, isClearedByBase) == 1 && counting.size() > 1)
        std::erase_if(counting, isClearedByBase);
    const auto allLean = [&](Lean lean) {
        return std::ranges::count(counting, lean, &Observation::lean) == std::ssize(counting);
    };
    // A failure that is allowed must not hide a slowdown of the repetitions that ran.
    if (row.verdict == GateVerdict::Failed && (row.excuse.isEmpty() || row.series->isMuted || !allLean(Lean::Worse)))
        return;
    if (row.verdict == GateVerdict::Failed)
        row.excuse.clear();
    else
        row.cause.clear();
    if (allLean(Lean::Better))
        row.verdict = GateVerdict::Better;
    if (!allLean(Lean::Worse))
        return;
    const bool isSettled = row.band->isExact || std::ssize(counting) >= given.choices.runs;
    row.verdict = isSettled ? GateVerdict::Worse : GateVerdict::Suspect;
    if (given.acceptedChanges.contains(row.series))
        row.excuse = Tr::tr("closed by triage");
}

/// A gate must not pass for lack of data, neither as a whole nor for a metric that was asked for.
QString obstacleOf(const Gate& gate)
{
    if (std::ranges::none_of(gate.rows, &GateRow::isJudged)) {
        const auto first = std::ranges::find(gate.rows, GateVerdict::Unjudged, &GateRow::verdict);
        return first == gate.rows.end() ? Tr::tr("the change and the history have no chosen benchmark in common")
                                        : first->cause;
    }
    for (const Name metric : gate.given.filter.metric.names()) {
        if (std::ranges::none_of(gate.rows, [&](const GateRow& row) { return row.metric == metric && row.isJudged(); }))
            return Tr::tr("no row of %1 could be judged").arg(metric.text());
    }
    return {};
}

} // namespace

const char* keyOf(GateVerdict verdict)
{
    constexpr std::array keys = {QT_TRANSLATE_NOOP("Tr", "failed"),  QT_TRANSLATE_NOOP("Tr", "worse"),
                                 QT_TRANSLATE_NOOP("Tr", "removed"), QT_TRANSLATE_NOOP("Tr", "suspect"),
                                 QT_TRANSLATE_NOOP("Tr", "better"),  QT_TRANSLATE_NOOP("Tr", "unjudged"),
                                 QT_TRANSLATE_NOOP("Tr", "added"),   QT_TRANSLATE_NOOP("Tr", "same")};
    return keys.at(static_cast<size_t>(verdict));
}

const char* keyOf(CheckOutcome outcome)
{
    constexpr std::array keys = {"pass", "rerun", "fail", "unjudged"};
    return keys.at(static_cast<size_t>(outcome));
}

Lean Observation::lean() const
{
    if (!band)
        return Lean::Neither;
    return leanOf(band->limit, value, series->direction) == Lean::Worse          ? Lean::Worse
           : leanOf(band->betterLimit, value, series->direction) == Lean::Better ? Lean::Better
                                                                                 : Lean::Neither;
}

double GateRow::value() const
{
    std::vector<double> values(observations.size());
    std::ranges::transform(observations, values.begin(), &Observation::value);
    return ratio ? *ratio * band->level : median(values);
}

Gate judgeChange(GateCase given)
{
    Gate gate{given};
    alignConventions(given);
    gate.rows = gatherRows(given);
    for (GateRow& row : gate.rows) {
        if (row.isJudged())
            decide(row, given);
    }
    std::ranges::stable_sort(gate.rows, {}, [](const GateRow& row) {
        return std::tuple(!row.fails() && !row.needsRerun(), row.verdict, -std::abs(std::log(row.ratio.value_or(1))));
    });
    const bool fails = std::ranges::any_of(gate.rows, &GateRow::fails);
    const bool needsRerun = std::ranges::any_of(gate.rows, &GateRow::needsRerun);
    gate.obstacle = fails ? QString() : obstacleOf(gate);
    gate.outcome = fails                      ? CheckOutcome::Fail
                   : !gate.obstacle.isEmpty() ? CheckOutcome::Unjudged
                   : needsRerun               ? CheckOutcome::Rerun
                                              : CheckOutcome::Pass;
    return gate;
}

QString filterFor(const QStringList& benchmarks)
{
    // Not QRegularExpression::escape: POSIX refuses a backslash before any other sign, such as a slash.
    static const QRegularExpression special(R"(([.[\\()*+?{|^$]))");
    QStringList names = benchmarks;
    names.removeDuplicates();
    return names.isEmpty() ? QString() : "^(" + names.replaceInStrings(special, R"(\\1)").join(u'|') + ")$";
}

QString rerunFilter(const Gate& gate)
{
    QStringList names;
    for (const GateRow& row : gate.rows) {
        if (row.needsRerun())
            names.append(row.benchmark.text());
    }
    return filterFor(names);
}

} // namespace benchlens
