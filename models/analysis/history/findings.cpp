#include "analysis/history/findings.h"

#include "results/text.h"

#include <algorithm>

namespace benchlens {
namespace {

using Kind = Finding::Kind;

void addFindings(std::vector<Finding>& findings, const History& history, const Series& series)
{
    const size_t countBefore = findings.size();
    const auto add = [&](Kind kind, int commit, double before, double after, const Step* step = nullptr) {
        findings.push_back({&history, &series, kind, step, commit, before, after});
    };
    for (const Step& step : series.steps)
        add(Kind::Step, series.points[step.index].commit, step.before, step.after, &step);
    if (series.drift)
        add(Kind::Drift, series.points[series.drift->last].commit, series.drift->from, series.drift->to);
    if (series.unconfirmedFrom)
        add(Kind::Unconfirmed, series.points.back().commit, *series.unconfirmedFrom, series.points.back().value);
    const Track& track = history.trackOf(series);
    const int lastPoint = series.points.empty() ? -1 : series.points.back().commit;
    const int lastFailure = series.failures.empty() ? -1 : series.failures.back().commit;
    const int lastSeen = std::max(lastPoint, lastFailure);
    const bool isRecent = lastSeen >= 0 && lastSeen >= track.suiteCommits.back();
    if (isRecent && lastSeen < track.commits.back())
        add(Kind::Gone, *std::ranges::upper_bound(track.commits, lastSeen), series.lastLevel, notANumber);
    if (isRecent && lastFailure >= lastPoint) {
        const int lastGood = std::min(lastPoint, lastFailure - 1);
        add(Kind::Failing, std::ranges::upper_bound(series.failures, lastGood, {}, &HistoryFailure::commit)->commit,
            series.lastLevel, notANumber);
    }
    if (findings.size() == countBefore)
        add(Kind::Steady, -1, notANumber, series.lastLevel);
}

std::pair<int, double> rankOf(const Finding& finding)
{
    if (finding.kind == Kind::Steady)
        return {9, 0};
    const bool isLarge = differBeyond(finding.before, finding.after, finding.series->threshold);
    const bool isSettled =
        finding.remark.isDismissed || (finding.step && (finding.step->revertedAt || finding.step->isRevert));
    const int tier = finding.isAlarming() ? static_cast<int>(finding.kind) : isSettled ? 7 : isLarge ? 5 : 6;
    const double size = std::abs(std::log(ratioOf(finding.before, finding.after).value_or(10)));
    const double recency = (finding.commit + 1.0) / static_cast<double>(finding.history->timeline.commits.size());
    return {tier, -size * (1 + recency)}; // the newest counts twice as much as the oldest
}

} // namespace

QString Finding::key() const
{
    const Track& track = history->trackOf(*series);
    const QString place = kind == Kind::Steady  ? "steady"
                          : kind == Kind::Drift ? "drift"
                                                : history->timeline.commits[commit].id;
    return QStringList{track.suite.text(), series->benchmark.text(), series->metric.text(), track.machine, place}.join(
        u'\n');
}

bool Finding::isAlarming() const
{
    if (remark.isDismissed || kind == Kind::Steady || kind == Kind::Gone || (step && step->revertedAt))
        return false;
    return kind == Kind::Failing || (lean() == Lean::Worse && differBeyond(before, after, series->threshold));
}

bool Finding::tripsCheck() const
{
    return isAlarming() && kind != Kind::Drift && commit >= history->trackOf(*series).suiteCommits.back();
}

QString Finding::status() const
{
    switch (kind) {
    case Kind::Failing:
        return phrase("failing");
    case Kind::Unconfirmed:
        return phrase("unconfirmed");
    case Kind::Gone:
        return phrase("gone");
    case Kind::Drift:
        return phrase("drift");
    case Kind::Steady:
        return series->points.size() < 4 ? phrase("too short") : phrase("no step");
    case Kind::Step:
        break;
    }
    return lean() == Lean::Worse ? phrase("worse") : lean() == Lean::Better ? phrase("better") : phrase("changed");
}

QString Finding::changeText() const
{
    if (kind == Kind::Steady || kind == Kind::Failing || kind == Kind::Gone)
        return {};
    const std::optional<double> ratio = ratioOf(before, after);
    return ratio ? formatChange(*ratio) : formatDifference(after - before, series->unit);
}

QString Finding::notes() const
{
    QStringList parts = {remark.isDismissed ? phrase("dismissed") : QString(), remark.note};
    if (step && step->revertedAt)
        parts.append(phrase("reverted at %1", history->commitOf(*series, *step->revertedAt).label()));
    else if (step && step->isRevert)
        parts.append(phrase("a revert"));
    if (step && !step->setupChange.isEmpty())
        parts.append(phrase("set-up changed: %1", step->setupChange));
    if (kind == Kind::Failing)
        parts.append(series->failures.back().cause.text());
    else if (kind == Kind::Steady && !series->failures.empty())
        parts.append(counted(std::ssize(series->failures), "failed run", "failed runs"));
    parts.removeAll(QString());
    return parts.join("; ");
}

std::vector<Finding> findingsOf(const History& history, const StepRemarks& remarks)
{
    std::vector<Finding> findings;
    for (const Series& series : history.series)
        addFindings(findings, history, series);
    for (Finding& finding : findings) {
        if (!remarks.isEmpty())
            finding.remark = remarks.value(finding.key());
    }
    std::ranges::stable_sort(findings, {}, rankOf);
    return findings;
}

QString formatConfidence(double confidence)
{
    return QString::number(confidence * 100, 'f', 0) + u'%';
}

QString historySummary(const History& history)
{
    qint64 steps = 0;
    qint64 drifts = 0;
    for (const Series& series : history.series) {
        steps += std::ssize(series.steps);
        drifts += series.drift.has_value();
    }
    qint64 presubmits = 0;
    for (const TimelineCommit& commit : history.timeline.commits)
        presubmits += std::ranges::count_if(commit.runs, &Run::isPresubmit);
    const QString apart =
        presubmits == 0 ? QString() : "; " + counted(presubmits, "presubmit run set apart", "presubmit runs set apart");
    const QString found = counted(steps, "step", "steps");
    return phrase("%1 in %2; %3", drifts == 0 ? found : phrase("%1 and %2", found, counted(drifts, "drift", "drifts")),
                  counted(std::ssize(history.series), "series", "series"), history.timeline.describe() + apart);
}

} // namespace benchlens
