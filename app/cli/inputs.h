#pragma once

#include "analysis/compare/comparison.h"
#include "cli/invocation.h"

namespace benchlens {

/// What a command read. Its problems have been printed.
struct Inputs {
    Runs runs;
    std::vector<Side> sides;
    ExitStatus status = ExitStatus::Done;
};

/// Throws if the paths give no run at all.
Inputs readRuns(const Invocation& call, const QStringList& paths, bool isCheck = false);

/// A side for each path. Throws if one gives no run.
Inputs readSides(const Invocation& call, const QStringList& paths, bool isCheck = false);

std::vector<Name> metricNames(const std::vector<Side>& sides);

/// `--threshold` and `--direction`.
Options metricSettingOptions();
MetricSettings metricSettingsOf(const Invocation& call, const std::vector<Side>& sides);

/// Those, with `--rename`, `--pair` and `--history`.
Options compareOptions();

struct Compared {
    Inputs inputs;
    CompareOptions options;
    std::vector<ComparisonPtr> comparisons;
};

/// The first path against each of the others; with `--pair`, one path will do.
Compared readAndCompare(const Invocation& call, const QStringList& paths, bool isCheck = false);

} // namespace benchlens
