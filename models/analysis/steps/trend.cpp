#include "analysis/steps/trend.h"

#include "analysis/steps/lines.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace benchlens {
namespace {

/// Of a step's penalty. A slope has no place to choose, so chance gains it less.
constexpr double slopePenaltyShare = 0.8;
/// The share doubles at this length, since few points understate how much their noise wanders.
constexpr double doubtfulPoints = 15;
/// In deviations. Lines that bend meet only roughly, and a gap up to this belongs to the bend.
constexpr double widestBendGap = 4;
/// Lines may bend at this many evenly spaced places, besides the places where the series jumps.
constexpr int evenCuts = 64;
/// In deviations. A slope that moves less in all is the ordinary wander of a machine.
constexpr double leastDrift = 1;
/// The noise and the lines depend on each other, and have settled by then.
constexpr int trendRefits = 3;

/// Puts the median of five in the place of each spike, which keeps steps and slopes as they are.
std::vector<double> withoutSpikes(std::span<const double> values, double deviation)
{
    std::vector<double> calm(values.begin(), values.end());
    std::array<double, 5> near{};
    for (size_t i = near.size() / 2; i + near.size() / 2 < values.size(); ++i) {
        std::ranges::copy(values.subspan(i - near.size() / 2, near.size()), near.begin());
        const double limit = spikeDeviations * deviation;
        if (std::ranges::all_of(near, [&](double other) { return std::abs(values[i] - other) <= limit; }))
            continue;
        std::ranges::sort(near);
        if (const double median = near[near.size() / 2]; std::abs(values[i] - median) > limit)
            calm[i] = median;
    }
    return calm;
}

std::vector<int> cutsFor(std::span<const double> calm, const std::vector<int>& steps, double deviation)
{
    const auto count = static_cast<int>(calm.size());
    const int spacing = std::max(2, count / evenCuts);
    std::vector<int> cuts{0};
    for (int i = 1; i < count; ++i) {
        const bool jumps = std::abs(calm[i] - calm[i - 1]) > spikeDeviations * deviation;
        if (jumps || i % spacing == 0 || std::ranges::binary_search(steps, i))
            cuts.push_back(i);
    }
    cuts.push_back(count);
    return cuts;
}

bool anySlopes(const std::vector<Line>& lines)
{
    return std::ranges::any_of(lines, [](const Line& line) { return line.slope != 0; });
}

/// Steps cut a drift into stretches that may each be too short to show it; one slope for all pays one penalty.
void shareSlope(std::vector<Line>& lines, double penalty)
{
    double products = 0;
    double placeSquares = 0;
    double separateSaving = 0;
    for (const Line& line : lines) {
        products += line.products;
        placeSquares += line.placeSquares();
        separateSaving += line.slope != 0 ? line.slopeGain() - penalty : 0;
    }
    if (placeSquares > 0 && products * products / placeSquares - penalty > separateSaving) {
        for (Line& line : lines)
            line.slope = products / placeSquares;
    }
}

Noise noiseAbout(const std::vector<Line>& lines, std::span<const double> values, double deviation, double floor)
{
    std::vector<double> fitted(values.size());
    for (const Line& line : lines) {
        for (int i = line.first; i < line.end(); ++i)
            fitted[i] = line.at(i);
    }
    return residualNoise(values, fitted, deviation, floor);
}

/// Moves the boundary of two lines to where they cross, unless that is far away.
bool meetAtCrossing(Line& left, Line& right, double gap)
{
    const double shift = std::round(gap / (left.slope - right.slope));
    if (std::abs(shift) > std::min(left.count, right.count) / 3.0)
        return false;
    const auto points = static_cast<int>(shift);
    left.count += points;
    left.mean += left.slope * shift / 2;
    right.first += points;
    right.count -= points;
    right.mean += right.slope * shift / 2;
    return true;
}

/// Makes lines of different slope meet where they nearly do: at their crossing, or by tilting the shorter sloping one.
void closeBends(std::vector<Line>& lines, double deviation)
{
    for (size_t i = 1; i < lines.size(); ++i) {
        Line& left = lines[i - 1];
        Line& right = lines[i];
        const double gap = right.at(right.first) - left.at(right.first);
        if (left.slope == right.slope || std::abs(gap) > widestBendGap * deviation || meetAtCrossing(left, right, gap))
            continue;
        const bool tiltsLeft = right.slope == 0 || (left.slope != 0 && left.count < right.count);
        Line& tilted = tiltsLeft ? left : right;
        tilted.slope += gap / tilted.count;
        tilted.mean += tiltsLeft ? gap / 2 : -gap / 2;
    }
}

/// Nothing where no run of lines in one direction moves by `leastChange`.
std::optional<Trend> trendAlong(const std::vector<Line>& lines, double leastChange)
{
    Trend trend;
    double offset = 0;
    double furthest = 0;
    const Line* start = &lines.front();
    for (const Line& line : lines) {
        for (int i = line.first; i < line.end(); ++i) {
            trend.offsets.push_back(offset);
            offset += line.slope;
        }
        if (line.slope * start->slope <= 0)
            start = &line;
        if (const double change = std::abs(offset - trend.offsets[start->first]); change > furthest) {
            furthest = change;
            trend.drift = {start->first, line.end() - 1, start->at(start->first), line.at(line.end() - 1)};
        }
    }
    return furthest > leastChange ? std::optional(std::move(trend)) : std::nullopt;
}

} // namespace

std::optional<Trend> trendOf(std::span<const double> values, const Segmentation& levels, double floor)
{
    // The noise about the levels would hold the drift itself, so the estimate starts afresh.
    Noise noise{std::max(floor, neighbourDeviation(values))};
    const std::vector<double> calm = withoutSpikes(values, noise.deviation);
    const std::vector<Line> pieces = linesBetween(calm, cutsFor(calm, levels.steps, noise.deviation));
    const double slopeShare = slopePenaltyShare * (1 + doubtfulPoints / static_cast<double>(values.size()));
    std::vector<Line> lines;
    for (int round = 0; round < trendRefits; ++round) {
        const double penalty = stepPenalty(values.size(), noise);
        lines = cheapestLines(pieces, {penalty, slopeShare * penalty});
        shareSlope(lines, slopeShare * penalty);
        if (round > 0 && !anySlopes(lines))
            return std::nullopt;
        noise = noiseAbout(lines, values, noise.deviation, floor);
    }
    closeBends(lines, noise.deviation);
    return trendAlong(lines, leastDrift * noise.deviation);
}

} // namespace benchlens
