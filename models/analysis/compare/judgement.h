#pragma once

#include "analysis/compare/comparison.h"
#include "analysis/history/past_noise.h"

namespace benchlens {

/// Gives each row its ratio, interval, tests and verdict. The rows of one metric are corrected together.
void judge(std::span<ComparisonRow> rows, const MetricSettings& settings, const std::optional<PastNoise>& pastNoise,
           const Cancellation& cancellation);

/// How many samples a side (runs, for a row tested on run medians) would settle an `unsure` row if the difference
/// and the noise stay as they are. Nothing if no sensible number would.
std::optional<int> samplesToSettle(const ComparisonRow& row);

/// Every sample is worse than every base sample by more than the threshold.
bool isWorseInEverySample(const ComparisonRow& row);

/// Such a row trips a check, unless a history has shown that noise goes as far.
bool tripsThoughUnsure(const ComparisonRow& row);

} // namespace benchlens
