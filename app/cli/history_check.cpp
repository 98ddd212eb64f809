#include "cli/history_check.h"

#include "base/text.h"
#include "cli/direction_check.h"

#include <algorithm>

namespace benchlens {
namespace {

bool mayLackNewestRun(const Timeline& timeline)
{
    double newest = -HUGE_VAL;
    for (const RunPtr& run : runsOf(timeline.commits))
        newest = std::max(newest, run->startTime.value_or(newest));
    return std::ranges::any_of(timeline.withoutCommit,
                               [&](const RunPtr& run) { return run->startTime.value_or(HUGE_VAL) > newest; });
}

/// Gives whether there are any.
bool printTrippingFindings(const Review& review)
{
    const History& history = *review.history;
    for (const Finding& finding : review.findings) {
        if (finding.tripsCheck())
            printMessage(
                Tr::tr("check tripped by %1 (%2) at %3: %4")
                    .arg(joinedCaption({history.labelOf(*finding.series), finding.track().variant}),
                         finding.series->metric.text(), history.timeline.commits[finding.commit].label(),
                         QStringList{finding.status(), finding.changeText(), finding.notes()}.join(u' ').simplified()));
    }
    return std::ranges::any_of(review.findings, &Finding::tripsCheck);
}

/// Those with their suite's newest commit and an earlier one.
std::vector<const Series*> judgedSeries(const History& history, const ReviewFilter& filter)
{
    const std::vector<bool> tracks = chosenTracks(history, filter);
    std::vector<const Series*> judged;
    for (const Series& series : history.series) {
        const Track& track = history.trackOf(series);
        if (tracks[series.track] && series.points.size() > 1 && series.points.back().commit == track.newestOfSuite &&
            series.points.back().commit >= std::max(track.firstRecent, filter.firstCommit))
            judged.push_back(&series);
    }
    return judged;
}

/// A gate must not pass for lack of data.
QString uncheckedPartOf(const Timeline& timeline, const std::vector<const Series*>& judged, const MetricChoice& metrics)
{
    if (!timeline.commits.empty() && !timeline.commits.back().isPlaced)
        return Tr::tr("the newest run's commit could not be placed, so it was not checked");
    if (mayLackNewestRun(timeline))
        return Tr::tr("the newest run may be one that records no commit, so it was not checked");
    if (judged.empty())
        return Tr::tr("no series has the newest commit and an earlier one, so nothing was checked");
    for (const Name metric : metrics.names()) {
        if (std::ranges::count(judged, metric, &Series::metric) == 0)
            return Tr::tr("no series of %1 has the newest commit and an earlier one, so it was not checked")
                .arg(metric.text());
    }
    return {};
}

void noteNewestRunOffLine(const Timeline& timeline)
{
    const auto lastStart = [](const TimelineCommit& commit) {
        return std::ranges::max(commit.runs, {}, &Run::startTime)->startTime;
    };
    const auto newest = std::ranges::max_element(timeline.commits, {}, lastStart);
    if (newest != timeline.commits.end() && !newest->isOnMainLine)
        printMessage(
            Tr::tr("note: the newest run, of %1, is not on %2 and was not checked; --branch follows another line")
                .arg(newest->label(), timeline.mainLine));
}

} // namespace

ExitStatus checkHistory(const Review& review, const ReviewFilter& filter, const MetricChoice& metrics)
{
    const History& history = *review.history;
    const bool hasTripped = printTrippingFindings(review);
    noteNewestRunOffLine(history.timeline);
    if (!hasTripped && std::ranges::count(review.events, Event::Standing::Open, &Event::standing) > 0)
        printMessage(Tr::tr("note: what is open is too old, too slow or too faint to trip the check; see --last"));
    const std::vector<const Series*> judged = judgedSeries(history, filter);
    if (const QString unchecked = uncheckedPartOf(history.timeline, judged, metrics);
        !hasTripped && !unchecked.isEmpty()) {
        printMessage(Tr::tr("error: %1").arg(unchecked));
        return ExitStatus::Failed;
    }
    DirectionCheck directions;
    for (const Series* series : judged)
        directions.add(series->metric, series->direction, series->hasBounds);
    return !directions.report(hasTripped) ? ExitStatus::Failed
           : hasTripped                   ? ExitStatus::CheckTripped
                                          : ExitStatus::Done;
}

} // namespace benchlens
