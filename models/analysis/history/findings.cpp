#include "analysis/history/findings.h"

#include "base/text.h"

#include <QSet>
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
    const bool isRecent = lastSeen >= 0 && lastSeen >= track.firstRecent;
    if (isRecent && lastSeen < track.commits.back())
        add(Kind::Gone, *std::ranges::upper_bound(track.commits, lastSeen), series.lastLevel, notANumber);
    if (isRecent && lastFailure >= lastPoint) {
        // A commit can have a value and a failure both.
        int lastGood = -1;
        for (const HistoryPoint& point : series.points) {
            if (!std::ranges::binary_search(series.failures, point.commit, {}, &HistoryFailure::commit))
                lastGood = point.commit;
        }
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

/// A label gains details when a similar machine arrives, and loses them when that one goes.
bool mayNameOneMachine(const QString& label, const QString& other)
{
    const auto partsOf = [](const QString& text) {
        const QStringList parts = text.split(", ");
        return QSet(parts.begin(), parts.end());
    };
    return partsOf(label).contains(partsOf(other)) || partsOf(other).contains(partsOf(label));
}

bool holdsAllOf(const QMap<QString, QString>& setup, const QMap<QString, QString>& part)
{
    return std::ranges::all_of(part.keys(), [&](const QString& fact) { return setup.value(fact) == part[fact]; });
}

/// A machine class gains facts when a run records more of it. A set-up that another track has now is that track's.
bool wasSetupOf(const QMap<QString, QString>& stored, const Track& track, const History& history)
{
    if (stored.contains(SeriesKey::labelKey)) {
        const QString label = stored[SeriesKey::labelKey];
        return label == track.machine || (mayNameOneMachine(label, track.machine) &&
                                          std::ranges::count(history.tracks, label, &Track::machine) == 0);
    }
    return !stored.isEmpty() && !track.setup.isEmpty() &&
           (holdsAllOf(track.setup, stored) || holdsAllOf(stored, track.setup)) &&
           std::ranges::count(history.tracks, stored, &Track::setup) == 0;
}

void addRemarks(std::span<Finding> findings, const StepRemarks& remarks)
{
    QMultiHash<QString, FindingKey> byBenchmark;
    for (const FindingKey& key : remarks.keys())
        byBenchmark.insert(key.series.benchmark, key);
    for (Finding& finding : findings) {
        const QList<FindingKey> stored = byBenchmark.values(finding.series->benchmark.text());
        if (stored.isEmpty())
            continue;
        const FindingKey own = finding.key();
        for (const FindingKey& key : remarks.contains(own) ? QList<FindingKey>() : stored) {
            if (key.place == own.place && key.series.suite == own.series.suite &&
                key.series.metric == own.series.metric &&
                wasSetupOf(key.series.setup, finding.history->trackOf(*finding.series), *finding.history))
                finding.formerSetup = key.series.setup;
        }
        finding.remark = remarks.value(finding.key());
    }
}

} // namespace

FindingKey Finding::key() const
{
    const Track& track = history->trackOf(*series);
    const QString place = kind == Kind::Steady  ? "steady"
                          : kind == Kind::Drift ? "drift"
                                                : history->timeline.commits[commit].id;
    return {{track.suite.text(), series->benchmark.text(), series->metric.text(), formerSetup.value_or(track.setup)},
            place};
}

bool Finding::isAlarming() const
{
    if (remark.isDismissed || kind == Kind::Steady || kind == Kind::Gone || (step && step->revertedAt))
        return false;
    return kind == Kind::Failing ||
           (lean() == Lean::Worse && differBeyond(step ? step->climbStart : before, after, series->threshold));
}

bool Finding::tripsCheck() const
{
    return isAlarming() && kind != Kind::Drift && commit >= history->trackOf(*series).firstRecent;
}

std::vector<Finding> findingsOf(const History& history, const StepRemarks& remarks)
{
    std::vector<Finding> findings;
    for (const Series& series : history.series)
        addFindings(findings, history, series);
    addRemarks(findings, remarks);
    std::ranges::stable_sort(findings, {}, rankOf);
    return findings;
}

} // namespace benchlens
