#pragma once

#include "results/measurements.h"

#include <QHash>

#include <string>

namespace benchlens {

/// TestResults has no field for a metric's unit and direction, or for a benchmark's parameters. Files that Benchlens
/// writes declare them as JSON in string extras, unless a reader would infer the same from the names.

inline constexpr const char* metricsExtra = "benchlens_metrics";
inline constexpr const char* familyExtra = "benchlens_family";

using DeclaredMeanings = QHash<Name, MetricMeaning>;

std::string declarationOf(const DeclaredMeanings& meanings);
std::string declarationOf(const FamilyMember& member);

/// These throw ReadError.
DeclaredMeanings declaredMeaningsIn(const std::string& json);
FamilyMember declaredMemberIn(const std::string& json);

} // namespace benchlens
