#include "items/gate_text.h"

#include "analysis/benchmark_names.h"
#include "base/text.h"
#include "items/table_text.h"
#include "items/tables/gate_table.h"

#include <algorithm>
#include <map>

namespace benchlens {
namespace {

QString verdictCounts(const Gate& gate, const auto& isCounted)
{
    std::map<GateVerdict, qint64> counts;
    for (const GateRow& row : gate.rows) {
        if (std::invoke(isCounted, row))
            ++counts[row.verdict];
    }
    QStringList parts;
    for (const auto& [verdict, count] : counts)
        parts.append(counted(count, Tr::tr(keyOf(verdict)),
                             verdict == GateVerdict::Suspect ? Tr::tr("suspects") : Tr::tr(keyOf(verdict))));
    return parts.join(", ");
}

QString baselineText(const GateCase& given)
{
    const Baseline& baseline = given.baseline;
    const QString label = given.history->timeline.commits[baseline.commit].label();
    if (baseline.mergeBase.isEmpty())
        return Tr::tr("%1 (the newest main-line commit before the change)").arg(label);
    const int distance = baseline.distances[baseline.commit];
    return distance == 0 ? Tr::tr("%1 (the merge base)").arg(label)
                         : Tr::tr("%1 (%2 before the merge base, %3)")
                               .arg(label, counted(distance, Tr::tr("commit"), Tr::tr("commits")),
                                    shortCommit(baseline.mergeBase));
}

QStringList labelsWhere(const Gate& gate, const auto& isWanted)
{
    QStringList labels;
    for (const GateRow& row : gate.rows) {
        if (isWanted(row))
            labels.append(labelOf(gate, row));
    }
    labels.removeDuplicates();
    return labels;
}

bool isGuarded(const GateRow& row)
{
    return row.isJudged() && !row.series->isMuted;
}

/// As shares, rising: the smallest worsening of each guarded row that would usually have shown.
std::vector<double> detectableChanges(const Gate& gate)
{
    std::vector<double> shares;
    for (const GateRow& row : gate.rows) {
        if (const auto ratio = isGuarded(row) ? ratioOf(row.band->level, row.band->detectable) : std::nullopt)
            shares.push_back(std::max(*ratio, 1 / *ratio) - 1);
    }
    std::ranges::sort(shares);
    return shares;
}

QString sensitivityOf(const Gate& gate)
{
    const std::vector<double> shares = detectableChanges(gate);
    const auto at = [&](double part) {
        return QString::number(std::ceil(100 * quantileOfSorted(shares, part) - 1e-6)) + u'%';
    };
    if (shares.empty())
        return {};
    if (shares.size() < 10 || at(0.5) == at(0.9))
        return Tr::tr("It would usually catch a regression of %1 or more.").arg(at(shares.size() < 10 ? 1 : 0.9));
    return Tr::tr("The smallest regression that this check can detect is %1 for the median benchmark, and at most %2 "
                  "for 90% of them.")
        .arg(at(0.5), at(0.9));
}

QString runsText(const GateRow& row, int needed)
{
    const auto beyond = std::ranges::count(row.observations, Lean::Worse, &Observation::lean);
    const auto count = std::ssize(row.observations);
    if (row.verdict == GateVerdict::Suspect)
        return Tr::tr("%1 of %2 runs so far").arg(asText(count), asText(needed));
    if (row.verdict == GateVerdict::Better && count < needed && !row.band->isExact)
        return Tr::tr("unconfirmed");
    if (row.verdict == GateVerdict::Same && beyond > 0)
        return Tr::tr("cleared: beyond the limit in only %1 of %2 runs").arg(asText(beyond), asText(count));
    return {};
}

QStringList noticeTexts(const Gate& gate)
{
    QStringList texts;
    for (const Notice& notice : gate.given.notices)
        texts.append(notice.text);
    return texts;
}

CheckReport::Role roleOf(const GateRow& row)
{
    using Role = CheckReport::Role;
    if (row.fails() || row.needsRerun())
        return row.fails() ? Role::Fails : Role::Waits;
    return row.verdict == GateVerdict::Same       ? Role::Quiet
           : row.verdict == GateVerdict::Unjudged ? Role::Skipped
                                                  : Role::Notable;
}

} // namespace

Tone toneOf(const GateRow& row)
{
    if (row.fails() || row.needsRerun())
        return row.fails() ? Tone::Bad : Tone::Caution;
    return row.verdict == GateVerdict::Better ? Tone::Good
           : row.verdict == GateVerdict::Same ? Tone::Plain
                                              : Tone::Muted;
}

Tone toneOf(CheckOutcome outcome)
{
    return outcome == CheckOutcome::Pass ? Tone::Good : outcome == CheckOutcome::Fail ? Tone::Bad : Tone::Caution;
}

QString labelOf(const Gate& gate, const GateRow& row)
{
    const bool needsSuite = gate.given.history->inSeveralSuites.contains(row.benchmark) && !row.suite.isEmpty();
    return needsSuite ? row.benchmark.text() + " [" + row.suite.text() + u']' : row.benchmark.text();
}

QString changeTo(const GateRow& row, double value)
{
    const std::optional<double> ratio = ratioOf(row.band->level, value);
    return ratio ? formatChange(*ratio) : formatDifference(value - row.band->level, row.unit);
}

QString changeText(const GateRow& row)
{
    return row.isJudged() ? changeTo(row, row.value()) : QString();
}

QString remarkOn(const Gate& gate, const GateRow& row)
{
    QStringList parts = {row.excuse, row.cause};
    if (row.isJudged()) {
        const std::vector<int>& distances = gate.given.baseline.distances;
        const int distance = distances[row.band->commit];
        parts << runsText(row, gate.given.choices.runs)
              << (row.observations.back().measured ? Tr::tr("rerun in turns with the base") : QString())
              << (row.band->isRaised ? Tr::tr("the baseline's own run stands out too") : QString())
              << (row.band->awaitsGain ? Tr::tr("a recent improvement does not count yet") : QString())
              << (row.band->isTooNoisy ? Tr::tr("too noisy to see a small change") : QString());
        if (distance > distances[gate.given.baseline.commit])
            parts.append(Tr::tr("history ends %1 back").arg(counted(distance, Tr::tr("commit"), Tr::tr("commits"))));
    }
    parts.removeAll(QString());
    return parts.join("; ");
}

QString headlineOf(const Gate& gate)
{
    const QString found = gate.outcome == CheckOutcome::Unjudged ? gate.obstacle
                          : gate.outcome == CheckOutcome::Fail   ? verdictCounts(gate, &GateRow::fails)
                          : gate.outcome == CheckOutcome::Rerun  ? verdictCounts(gate, &GateRow::needsRerun)
                                                                 : Tr::tr("no regression");
    return Tr::tr("%1, against %2").arg(found, baselineText(gate.given));
}

QStringList coverageOf(const Gate& gate)
{
    QStringList lines = {
        Tr::tr("In all: %1.")
            .arg(gate.rows.empty() ? Tr::tr("no rows") : verdictCounts(gate, [](const GateRow&) { return true; })),
        sensitivityOf(gate)};
    const auto name = [&](const QString& sentence, const auto& isWanted) {
        if (const QStringList labels = labelsWhere(gate, isWanted); !labels.isEmpty())
            lines.append(sentence.arg(listed(labels)));
    };
    name(Tr::tr("Too noisy to check: %1."), [](const GateRow& row) { return isGuarded(row) && row.band->isTooNoisy; });
    name(Tr::tr("Worse than usual, but so is the baseline's own run: %1."), [](const GateRow& row) {
        return isGuarded(row) && row.band->isRaised && row.verdict == GateVerdict::Same &&
               leanOf(row.band->level, row.value(), row.series->direction) == Lean::Worse &&
               differBeyond(row.band->level, row.value(), 2 * row.series->threshold);
    });
    name(Tr::tr("Not counted, because they are muted, accepted or allowed, or may have changed on the main line: %1."),
         [](const GateRow& row) { return !row.excuse.isEmpty() && row.verdict <= GateVerdict::Suspect; });
    if (const auto first = std::ranges::find(gate.rows, GateVerdict::Unjudged, &GateRow::verdict);
        first != gate.rows.end()) {
        const QStringList labels = labelsWhere(gate, [&](const GateRow& row) { return row.cause == first->cause; });
        lines.append(Tr::tr("Unjudged, for this reason: %1. That holds for %2.").arg(first->cause, listed(labels)));
    }
    lines.removeAll(QString());
    return lines;
}

CheckReport reportOf(const GatePtr& gate)
{
    CheckReport report{gate->outcome, headlineOf(*gate), coverageOf(*gate) + noticeTexts(*gate), gateTable(gate)};
    for (const GateRow& row : gate->rows) {
        const QString limit = row.isJudged() ? Tr::tr("limit %1").arg(changeTo(row, row.band->limit)) : QString();
        report.rows.push_back(
            {roleOf(row), joinedCaption({row.suite.text(), row.variant}),
             row.benchmark.text() + " (" + row.metric.text() + u')', stemOf(row.benchmark.text()),
             joinedCaption({Tr::tr(keyOf(row.verdict)), changeText(row), limit, remarkOn(*gate, row)})});
    }
    return report;
}

QJsonObject gateJson(const GatePtr& gate)
{
    const GateCase& given = gate->given;
    const Table table = gateTable(gate);
    const std::vector<double> shares = detectableChanges(*gate);
    return {{"outcome", keyOf(gate->outcome)},
            {"obstacle", orNull(gate->obstacle)},
            {"baseline", QJsonObject{{"commit", given.history->timeline.commits[given.baseline.commit].id},
                                     {"distance", given.baseline.distances[given.baseline.commit]},
                                     {"merge_base", orNull(given.baseline.mergeBase)}}},
            {"runs_needed", given.choices.runs},
            {"rerun_filter", orNull(rerunFilter(*gate))},
            {"detectable", QJsonObject{{"half", nullIfNaN(quantileOfSorted(shares, 0.5))},
                                       {"nine_in_ten", nullIfNaN(quantileOfSorted(shares, 0.9))}}},
            {"notes", QJsonArray::fromStringList(noticeTexts(*gate))},
            {"rows", jsonRows(table, table.allRows())}};
}

Details gateOverview(const Gate& gate)
{
    const TimelineCommit& commit = gate.given.history->timeline.commits[gate.given.baseline.commit];
    Details details{Tr::tr("Check"), textOf(gate.outcome), toneOf(gate.outcome), coverageOf(gate)};
    details.addFact(Tr::tr("Baseline"), baselineText(gate.given));
    details.addFact(Tr::tr("Its subject"), commit.subject);
    details.codeTitle = Tr::tr("Filter for the rerun");
    details.code = rerunFilter(gate);
    return details;
}

Details gateRowDetails(const Gate& gate, const GateRow& row)
{
    Details details{labelOf(gate, row), joinedCaption({Tr::tr(keyOf(row.verdict)), changeText(row)}), toneOf(row)};
    if (row.isJudged()) {
        const auto withChange = [&](double value) {
            return Tr::tr("%1 (%2)").arg(formatValue(value, row.unit), changeTo(row, value));
        };
        details.paragraphs.append(row.band->isExact
                                      ? Tr::tr("This metric has no noise, so one run beyond the limit settles it.")
                                      : Tr::tr("A benchmark counts as worse if %1 are all beyond the limit. One run "
                                               "within it clears the benchmark.")
                                            .arg(counted(gate.given.choices.runs, Tr::tr("run"), Tr::tr("runs"))));
        if (!row.band->isExact)
            details.paragraphs.append(
                Tr::tr("The limit is the threshold, widened by the noise in this benchmark's history."));
        QStringList values;
        for (const Observation& seen : row.observations)
            values.append(formatValue(seen.value, row.unit));
        details.addFact(Tr::tr("Runs"), values.join(", "));
        details.addFact(Tr::tr("Usual value"), formatValue(row.band->level, row.unit));
        details.addFact(Tr::tr("Limit"), withChange(row.band->limit));
        details.addFact(Tr::tr("Smallest regression that is usually caught"), withChange(row.band->detectable));
        details.addFact(Tr::tr("History up to"), gate.given.history->timeline.commits[row.band->commit].label());
    }
    details.addFact(Tr::tr("Note"), remarkOn(gate, row));
    details.addFact(Tr::tr("Metric"), row.metric.text());
    details.addFact(Tr::tr("Variant"), row.variant);
    details.addFact(Tr::tr("Machine"), row.series ? gate.given.history->trackOf(*row.series).machine : QString());
    details.addFact(Tr::tr("Suite"), row.suite.text());
    return details;
}

} // namespace benchlens
