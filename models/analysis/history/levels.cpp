#include "analysis/history/levels.h"

#include "analysis/statistics/moments.h"
#include "results/order_statistics.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace benchlens {
namespace {

/// How much of a step a later level must undo to count as its revert.
constexpr double revertedShare = 0.75;

/// The median of each stretch between steps.
std::vector<double> levelsOf(std::span<const double> values, std::span<const DetectedStep> steps)
{
    std::vector<double> levels;
    int start = 0;
    for (const DetectedStep& step : steps) {
        levels.push_back(median(values.subspan(start, step.index - start)));
        start = step.index;
    }
    levels.push_back(median(values.subspan(start)));
    return levels;
}

/// Calls `visit` with each point's index and level.
void forEachLevel(size_t pointCount, std::span<const DetectedStep> steps, std::span<const double> levels,
                  const auto& visit)
{
    size_t stretch = 0;
    for (size_t index = 0; index < pointCount; ++index) {
        stretch += stretch < steps.size() && std::cmp_equal(steps[stretch].index, index);
        visit(index, levels[stretch]);
    }
}

/// Samples of one process share its luck, so steps found on them must also stand out from the points' own scatter.
std::vector<DetectedStep> beyondScatter(std::span<const double> values, std::vector<DetectedStep> steps)
{
    const std::vector<double> levels = levelsOf(values, steps);
    double squares = 0;
    forEachLevel(values.size(), steps, levels,
                 [&](size_t index, double level) { squares += std::pow(values[index] - level, 2); });
    const double scatter = std::sqrt(squares / std::max(1.0, static_cast<double>(values.size() - levels.size())));
    std::vector<DetectedStep> kept;
    for (size_t i = 0; i < steps.size(); ++i) {
        const int end = i + 1 < steps.size() ? steps[i + 1].index : static_cast<int>(values.size());
        const int start = i > 0 ? steps[i - 1].index : 0;
        if (steps[i].index - start > 1 && end - steps[i].index > 1 && std::abs(levels[i + 1] - levels[i]) > 4 * scatter)
            kept.push_back(steps[i]);
    }
    return kept;
}

Detection detectAmong(std::span<const double> values, const Repetitions& behind)
{
    return detectSteps(
        {values, behind.values.slice(0, behind.values.size()), behind.counts.slice(0, behind.counts.size())});
}

Detection detect(const SeriesDraft& draft, std::span<const double> values)
{
    if (draft.runs.hasAny())
        return detectAmong(values, draft.runs);
    Detection detection = detectSteps({values});
    if (detection.steps.empty() && !detection.drift && draft.samples.hasAny())
        detection.steps = beyondScatter(values, detectAmong(values, draft.samples).steps);
    return detection;
}

void markReverts(std::vector<Step>& steps, double threshold)
{
    std::vector<Step*> open;
    for (Step& later : steps) {
        std::erase_if(open, [&](Step* earlier) {
            const double undone = (earlier->after - later.after) / (earlier->after - earlier->before);
            if (undone < revertedShare || (undone < 1 && differBeyond(earlier->before, later.after, threshold)))
                return false;
            earlier->revertedAt = later.index;
            // A step that goes well past the old level is news in its own right.
            later.isRevert |=
                std::abs(later.after - earlier->before) <= (1 - revertedShare) * std::abs(later.after - later.before);
            return true;
        });
        open.push_back(&later);
    }
}

QString setupChangeAt(const Series& series, const Track& track, const Step& step)
{
    const int lastGood = series.points[std::max(0, step.firstSuspect - 1)].commit;
    const auto change = std::ranges::upper_bound(track.setupChanges, lastGood, {}, &SetupChange::commit);
    return change != track.setupChanges.end() && change->commit <= series.points[step.lastSuspect].commit ? change->text
                                                                                                          : QString();
}

Scatter noiseOf(const Repetitions& runs, std::span<const DetectedStep> steps, std::span<const double> levels)
{
    const std::vector<double> values = runs.values.slice(0, runs.values.size());
    if (std::ranges::min(values) <= 0)
        return {};
    double squares = 0;
    auto run = values.begin();
    forEachLevel(runs.hasAny() ? runs.counts.size() : runs.values.size(), steps, levels,
                 [&](size_t index, double level) {
                     for (int i = 0; i < runs.countAt(index); ++i)
                         squares += std::pow(std::log(*run++ / level), 2);
                 });
    const auto freedom = static_cast<int>(runs.values.size() - levels.size());
    return {std::sqrt(squares / std::max(1, freedom)), freedom};
}

/// A drift would pass for noise about a flat level, so here each point is measured from the one before.
Scatter noiseAlongDrift(std::span<const double> values, std::span<const DetectedStep> steps)
{
    if (std::ranges::min(values) <= 0)
        return {};
    double squares = 0;
    for (size_t i = 1; i < values.size(); ++i)
        squares += std::pow(std::log(values[i] / values[i - 1]), 2);
    for (const DetectedStep& step : steps)
        squares -= std::pow(std::log(values[step.index] / values[step.index - 1]), 2);
    const auto freedom = static_cast<int>(values.size() - steps.size() - 1);
    return {std::sqrt(std::max(0.0, squares) / 2 / std::max(1, freedom)), freedom};
}

/// How far noise alone carries the worst of that many series on one night in some hundreds. `distances` are sorted.
/// Without `mostDeviations`, a very short series would never speak.
double reachOfNoise(std::span<const double> distances, size_t seriesCount, double mostDeviations)
{
    if (distances.size() < 2)
        return 0;
    // A few spikes must not hide a lasting jump, so each counts as five deviations at most.
    const double spike = 7.5 * quantileOfSorted(distances, 0.5);
    double squares = 0;
    for (const double distance : distances)
        squares += std::pow(std::min(distance, spike), 2);
    const auto freedom = static_cast<double>(distances.size() - 1);
    const double bothTails = 0.005 / static_cast<double>(seriesCount);
    return std::min(mostDeviations, studentBound(freedom, bothTails)) * std::sqrt(squares / freedom);
}

/// Among thousands of series, a few points in a row stray to one side every night.
bool standsOut(std::span<const double> values, std::span<const Step> steps, size_t place, size_t seriesCount)
{
    constexpr int reach = 50;
    const Step& step = steps[place];
    const int start = std::max(place > 0 ? steps[place - 1].index : 0, step.index - reach);
    const int end = std::min(place + 1 < steps.size() ? steps[place + 1].index : static_cast<int>(values.size()),
                             step.index + reach);
    std::vector<double> distances;
    for (int i = start; i < end; ++i)
        distances.push_back(std::abs(values[i] - (i < step.index ? step.before : step.after)));
    std::ranges::sort(distances);
    const double ofMedians = 1.25 * std::sqrt(1.0 / (step.index - start) + 1.0 / (end - step.index));
    return std::abs(step.after - step.before) > std::min(1.0, ofMedians) * reachOfNoise(distances, seriesCount, 6);
}

void markClimbs(std::vector<Step>& steps, double threshold)
{
    const Step* last = nullptr;
    for (Step& step : steps) {
        const auto isSmall = [&](const Step& each) { return !differBeyond(each.before, each.after, threshold); };
        const bool goesOn =
            last && isSmall(*last) && isSmall(step) && (last->after > last->before) == (step.after > step.before);
        step.climbStart = goesOn ? last->climbStart : step.before;
        last = &step;
    }
}

constexpr int rememberedCommits = 100;

void noteSpikes(SeriesDraft& draft, std::span<const double> values, double noise)
{
    const Series& series = draft.series;
    auto step = series.steps.rbegin();
    double level = series.lastLevel;
    for (auto index = static_cast<int>(values.size()) - 2; index >= 0; --index) {
        if (series.points[index].commit < series.points.back().commit - rememberedCommits)
            break;
        if (step != series.steps.rend() && index < step->index)
            level = step++->before;
        const double distance = std::abs(values[index] - level);
        if (distance > noise && leanOf(level, values[index], series.direction) == Lean::Worse &&
            differBeyond(level, values[index], series.threshold))
            draft.spikes.emplace_back(series.points[index].commit, distance / noise);
    }
}

/// It is unconfirmed if it has strayed further than the points before it did.
void judgeLastPoint(SeriesDraft& draft, std::span<const double> values, size_t seriesCount)
{
    Series& series = draft.series;
    const size_t levelPoints = series.drift ? 3 : 10;
    constexpr size_t noisePoints = 50;
    const size_t last = values.size() - 1;
    const size_t start = series.steps.empty() ? 0 : series.steps.back().index;
    if (last <= start)
        return;
    const std::span<const double> earlier = values.subspan(start, last - start);
    const double level = median(earlier.last(std::min(levelPoints, earlier.size())));
    const std::span<const double> recent = earlier.last(std::min(noisePoints, earlier.size()));
    std::vector<double> distances;
    std::vector<double> spreads;
    for (size_t i = last - recent.size(); i < last; ++i) {
        distances.push_back(std::abs(values[i] - (series.drift && i > 0 ? values[i - 1] : level)));
        spreads.push_back(series.points[i].below + series.points[i].above);
    }
    std::ranges::sort(distances);
    // Three deviations of normal noise, or what this series' spikes and repetitions often reach.
    const double noise = std::max({4.5 * quantileOfSorted(distances, 0.5), 1.5 * quantileOfSorted(distances, 0.95),
                                   median(spreads), reachOfNoise(distances, seriesCount, 10)});
    if (noise > 0 && !series.drift && !series.isMuted)
        noteSpikes(draft, values, noise);
    if (std::abs(values[last] - level) > noise && leanOf(level, values[last], series.direction) == Lean::Worse &&
        differBeyond(level, values[last], series.threshold)) {
        series.unconfirmedFrom = level;
        draft.lastPointsReach = std::abs(values[last] - level) / noise;
    }
}

} // namespace

void findLevels(SeriesDraft& draft, const Track& track, size_t seriesCount)
{
    Series& series = draft.series;
    if (series.points.empty())
        return;
    std::vector<double> values(series.points.size());
    std::ranges::transform(series.points, values.begin(), &HistoryPoint::value);
    const Detection detection = detect(draft, values);
    const std::vector<double> levels = levelsOf(values, detection.steps);
    series.drift = detection.drift;
    for (size_t i = 0; i < detection.steps.size(); ++i) {
        Step step{detection.steps[i], levels[i], levels[i + 1]};
        if (series.drift) { // the medians of whole stretches would count the drift into the step
            constexpr int nearPoints = 7;
            const int start = std::max(i > 0 ? detection.steps[i - 1].index : 0, step.index - nearPoints);
            const int end = std::min(i + 1 < detection.steps.size() ? detection.steps[i + 1].index
                                                                    : static_cast<int>(values.size()),
                                     step.index + nearPoints);
            step.before = median(std::span(values).subspan(start, step.index - start));
            step.after = median(std::span(values).subspan(step.index, end - step.index));
        }
        step.setupChange = setupChangeAt(series, track, step);
        series.steps.push_back(step);
    }
    for (const Step& step : series.steps) { // a drift's own size leaves out the steps within it
        if (!series.drift || step.index <= series.drift->first || step.index > series.drift->last)
            continue;
        const std::optional<double> ratio = ratioOf(step.before, step.after);
        series.drift->to = ratio ? series.drift->to / *ratio : series.drift->to - (step.after - step.before);
    }
    for (size_t i = 0; i < series.steps.size(); ++i)
        series.steps[i].standsOut = standsOut(values, series.steps, i, seriesCount);
    markReverts(series.steps, series.threshold);
    markClimbs(series.steps, series.threshold);
    series.lastLevel = levels.back();
    series.noise =
        series.drift ? noiseAlongDrift(values, detection.steps) : noiseOf(draft.runs, detection.steps, levels);
    if (series.points.back().commit >= track.firstRecent)
        judgeLastPoint(draft, values, seriesCount);
    draft.runs = {};
    draft.samples = {};
}

void discountUsualSpikes(std::span<SeriesDraft> drafts, const Timeline& timeline)
{
    std::map<int, double> worstByCommit;
    for (const SeriesDraft& draft : drafts) {
        for (const auto& [commit, reach] : draft.spikes)
            worstByCommit[commit] = std::max(worstByCommit[commit], reach);
    }
    std::vector<double> worst;
    std::ranges::transform(worstByCommit, std::back_inserter(worst), [](const auto& each) { return each.second; });
    std::ranges::sort(worst, std::greater());
    // A bad night or two says nothing of what is usual.
    const auto commitCount = std::ranges::count_if(timeline.commits, &TimelineCommit::formsSteps);
    const auto rare = static_cast<size_t>(std::clamp<qsizetype>(commitCount, 60, rememberedCommits) / 30);
    for (SeriesDraft& draft : drafts) {
        if (worst.size() > rare && draft.lastPointsReach <= worst[rare])
            draft.series.unconfirmedFrom.reset();
    }
}

} // namespace benchlens
