#pragma once

#include <optional>
#include <span>
#include <vector>

namespace benchlens {

/// A lasting change of level. Places count points, from 0.
struct DetectedStep {
    int index = 0;        ///< the first point at the new level
    int firstSuspect = 0; ///< this and the next bound where `index` may truly be, with 95% probability
    int lastSuspect = 0;
    double confidence = 0; ///< the probability of a step about here
};

/// A slow, steady change over the points from `first` to `last`.
struct Drift {
    int first = 0;
    int last = 0;
    double from = 0; ///< the fitted values at those points
    double to = 0;
};

struct Detection {
    std::vector<DetectedStep> steps; ///< in rising order
    std::optional<Drift> drift;
};

/// A series of points, one for each commit. All values are finite.
struct SeriesValues {
    std::span<const double> points;
    /// Where some commit has several runs: every run's value, commit after commit, and how many each commit has.
    /// A short history is searched on these. Both are empty otherwise.
    std::span<const double> runs;
    std::span<const int> runCounts;
};

/// Safe on any thread. The time grows linearly with the points.
Detection detectSteps(const SeriesValues& series);

} // namespace benchlens
