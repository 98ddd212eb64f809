#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace benchlens {

/// One element of Google Benchmark's `benchmarks` list. The texts point into the document being read.
struct GoogleRow {
    std::string_view name;
    std::string_view runName;
    std::string_view runType;
    std::string_view aggregateName;
    std::string_view aggregateUnit;
    std::string_view label;
    std::string_view bigO;
    std::string_view message;
    bool hasError = false;
    bool isSkipped = false;
    bool isFit = false; ///< a `_BigO` or `_RMS` row
    /// The three indexes are -1 where the file has none.
    std::int64_t family = -1;
    std::int64_t instance = -1;
    std::int64_t repetition = -1;
    std::int64_t iterations = 0;
    std::int64_t repetitions = 0;
    double threads = 1;
    double unitsPerSecond = 1e9; ///< the oldest files name no unit, and mean nanoseconds
    std::optional<double> realTime;
    std::optional<double> cpuTime;
    std::optional<double> realCoefficient;
    std::optional<double> rms;
    std::vector<std::pair<std::string_view, double>> counters;
};

} // namespace benchlens
