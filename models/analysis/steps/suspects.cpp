#include "analysis/steps/suspects.h"

#include "results/order_statistics.h"

#include <algorithm>
#include <numeric>

namespace benchlens {
namespace {

/// A point under this chance is no suspect.
constexpr double leastChance = 0.003;
/// A spike beside a step leaves a few unlikely points between likely ones.
constexpr int widestGap = 3;
/// A little over the 95% that is promised, since the noise was learnt from the same points.
constexpr double suspectShare = 0.96;

/// The model of the noise is itself no surer than this.
constexpr double mostConfidence = 0.99;

/// The step that lies somewhere from `first` to `last`.
DetectedStep stepWithin(std::span<const double> chances, int first, int last)
{
    const auto range = chances.subspan(first, last - first + 1);
    const double total = std::accumulate(range.begin(), range.end(), 0.0);
    const int index = first + static_cast<int>(std::ranges::max_element(range) - range.begin());
    double spare = (1 - suspectShare) * total;
    while (first < last) {
        const bool dropsFirst = last == index || (first != index && chances[first] < chances[last]);
        spare -= chances[dropsFirst ? first : last];
        if (spare < 0)
            break;
        if (dropsFirst)
            ++first;
        else
            --last;
    }
    return {index, first, last, std::min(total, mostConfidence)};
}

/// The chances of a cluster add up to the number of steps expected in it; each gets an equal share.
void addCluster(std::span<const double> chances, int first, int last, double leastConfidence,
                std::vector<DetectedStep>& steps)
{
    const double total = std::accumulate(chances.begin() + first, chances.begin() + last + 1, 0.0);
    const int count = static_cast<int>(total + 1 - leastConfidence);
    double passed = 0;
    for (int number = 1; number <= count && first <= last; ++number) {
        int end = first;
        do {
            passed += chances[end++];
        } while (end <= last && (number == count || passed + chances[end] / 2 < total * number / count));
        if (const DetectedStep step = stepWithin(chances, first, end - 1); step.confidence >= leastConfidence)
            steps.push_back(step);
        first = end;
    }
}

void addSteps(std::span<const double> chances, double leastConfidence, std::vector<DetectedStep>& steps)
{
    const auto count = static_cast<int>(chances.size());
    for (int first = 1; first < count; ++first) {
        if (chances[first] < leastChance)
            continue;
        int last = first;
        for (int next = first + 1; next < count && next <= last + widestGap + 1; ++next) {
            if (chances[next] >= leastChance)
                last = next;
        }
        addCluster(chances, first, last, leastConfidence, steps);
        first = last;
    }
}

} // namespace

std::vector<DetectedStep> stepsFrom(const StepChances& chances, double leastConfidence)
{
    // Taken apart, so that a change and its quick revert do not blur into one.
    std::vector<DetectedStep> steps;
    addSteps(chances.rise, leastConfidence, steps);
    addSteps(chances.fall, leastConfidence, steps);
    std::ranges::stable_sort(steps, {}, &DetectedStep::index);
    const auto repeated = std::ranges::unique(steps, {}, &DetectedStep::index);
    steps.erase(repeated.begin(), repeated.end());
    return steps;
}

void narrowCleanJumps(std::span<const double> points, std::span<DetectedStep> steps)
{
    constexpr int reach = 20;
    constexpr int fewestPoints = 6;
    for (size_t i = 0; i < steps.size(); ++i) {
        DetectedStep& step = steps[i];
        const int start = std::max(i > 0 ? steps[i - 1].index : 0, step.index - reach);
        const int end =
            std::min(i + 1 < steps.size() ? steps[i + 1].index : static_cast<int>(points.size()), step.index + reach);
        if (step.firstSuspect == step.lastSuspect || end - start < fewestPoints)
            continue;
        const std::span<const double> before = points.subspan(start, step.index - start);
        const std::span<const double> after = points.subspan(step.index, end - step.index);
        const double from = median(before);
        const double gap = median(after) - from;
        if (std::ranges::all_of(before, [&](double point) { return (point - from) / gap <= 1.0 / 3; }) &&
            std::ranges::all_of(after, [&](double point) { return (point - from) / gap >= 2.0 / 3; }))
            step.firstSuspect = step.lastSuspect = step.index;
    }
}

} // namespace benchlens
