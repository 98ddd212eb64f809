#pragma once

#include "results/run.h"

#include <test_results.pb.h>

namespace benchlens {

/// The schema has no field for these, so files that Benchlens writes carry them as string extras.
inline constexpr const char* errorExtra = "benchlens_error";
inline constexpr const char* skipExtra = "benchlens_skipped";
/// The schema has no field for these either, so they are stored among the run's environment variables.
inline constexpr const char* loadVariable = "BENCHLENS_LOAD";
inline constexpr const char* commitDateVariable = "BENCHLENS_COMMIT_DATE";
inline constexpr const char* commitSubjectVariable = "BENCHLENS_COMMIT_SUBJECT";
inline constexpr const char* commitNumberVariable = "BENCHLENS_COMMIT_NUMBER";
/// Followed by a setting's key.
inline constexpr std::string_view settingVariablePrefix = "BENCHLENS.";

/// Of a metric or extra that is not declared. A single bound says which way is better.
MetricMeaning meaningOfEntryValue(Name name, const Bounds& bounds);

/// What an entry's times are divided by to give seconds on this basis.
double timeDivisor(const tensorflow::BenchmarkEntry& entry, const TimeBasis& basis);

/// Entries of one name are samples of one benchmark. Throws ReadError for an entry without a name.
Measurements measurementsOf(const tensorflow::BenchmarkEntries& entries, const TimeBasis& basis);

} // namespace benchlens
