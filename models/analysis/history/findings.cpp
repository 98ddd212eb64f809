#include "analysis/history/findings.h"

#include "base/text.h"

#include <algorithm>

namespace benchlens {
namespace {

using Kind = Finding::Kind;

void addFindings(std::vector<Finding>& findings, const History& history, const Series& series)
{
    const size_t countBefore = findings.size();
    const auto add = [&](Kind kind, int commit, double before, double after, const Step* step = nullptr) {
        findings.push_back({&history, &series, kind, step, commit, before, after});
        findings.back().isFaint = step && !step->standsOut;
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
        finding.isSilenced() || (finding.step && (finding.step->revertedAt || finding.step->isRevert));
    const int tier = finding.isAlarming() ? static_cast<int>(finding.kind) : isSettled ? 7 : isLarge ? 5 : 6;
    const double size = std::abs(std::log(ratioOf(finding.before, finding.after).value_or(10)));
    const double recency = (finding.commit + 1.0) / static_cast<double>(finding.history->timeline.commits.size());
    return {tier, -size * (1 + recency)}; // the newest counts twice as much as the oldest
}

/// Whether a drift went beyond the threshold within the last commits alone. A short one may be a wander.
bool driftsFastLately(const Finding& finding)
{
    constexpr int fewestPoints = 20;
    const HistoryPoints& points = finding.series->points;
    const Drift& drift = *finding.series->drift;
    const auto firstRecent =
        std::ranges::lower_bound(points, finding.track().firstRecent, {}, &HistoryPoint::commit) - points.begin();
    const double share = std::min(1.0, static_cast<double>(drift.last - firstRecent + 1) / (drift.last - drift.first));
    const std::optional<double> ratio = ratioOf(drift.from, drift.to);
    return drift.last - drift.first >= fewestPoints && share > 0 && ratio &&
           differBeyond(1, std::pow(*ratio, share), finding.series->threshold);
}

} // namespace

FindingKey Finding::key() const
{
    const QString place = kind == Kind::Steady  ? "steady"
                          : kind == Kind::Drift ? "drift"
                                                : history->timeline.commits[commit].id;
    return remarkKey.value_or(
        FindingKey{{track().suite.text(), series->benchmark.text(), series->metric.text(), track().setup}, place});
}

bool Finding::isRegression() const
{
    if (kind == Kind::Steady || kind == Kind::Gone || (step && step->revertedAt))
        return false;
    return kind == Kind::Failing || (lean() == Lean::Worse && isBeyondThreshold());
}

bool Finding::tripsCheck() const
{
    // A failure is listed only while it lasts.
    const bool isRecent =
        kind == Kind::Failing || (kind == Kind::Drift ? driftsFastLately(*this) : commit >= track().firstRecent);
    return isAlarming() && !isFaint && isRecent;
}

int Finding::lastGood() const
{
    if (kind == Kind::Drift)
        return series->points[series->drift->first].commit;
    if (step)
        return series->points[std::max(0, step->firstSuspect - 1)].commit;
    if (kind == Kind::Unconfirmed) { // the points before it may have begun to rise
        const auto hasLeft = [this](const HistoryPoint& point) {
            return (point.value - before) / (after - before) > 0.25 &&
                   differBeyond(before, point.value, series->threshold);
        };
        return std::find_if_not(std::reverse_iterator(series->points.end() - 1),
                                std::reverse_iterator(series->points.begin() + 1), hasLeft)
            ->commit;
    }
    const auto own = std::ranges::lower_bound(track().commits, commit);
    return own == track().commits.begin() ? commit - 1 : *std::prev(own);
}

int Finding::firstBad() const
{
    return step ? series->points[step->lastSuspect].commit : commit;
}

std::vector<Finding> findingsOf(const History& history)
{
    std::vector<Finding> findings;
    for (const Series& series : history.series)
        addFindings(findings, history, series);
    return findings;
}

void sortByUrgency(std::vector<Finding>& findings)
{
    std::vector<std::pair<std::pair<int, double>, size_t>> ranks;
    ranks.reserve(findings.size());
    for (const Finding& finding : findings)
        ranks.emplace_back(rankOf(finding), ranks.size());
    std::ranges::sort(ranks);
    std::vector<Finding> sorted;
    sorted.reserve(findings.size());
    for (const auto& [rank, place] : ranks)
        sorted.push_back(std::move(findings[place]));
    findings = std::move(sorted);
}

} // namespace benchlens
