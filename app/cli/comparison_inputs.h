#pragma once

#include "cli/inputs.h"

namespace benchlens {

/// `--threshold` and `--direction`.
Options metricSettingOptions();
MetricSettings metricSettingsOf(const Invocation& call, const Inputs& inputs);

/// `--rename` and `--pair`.
Options nameRuleOptions();
CompareChoices compareChoicesOf(const Invocation& call, CompareChoices saved);

/// All those, and `--history`.
Options compareOptions();

struct Compared {
    Inputs inputs;
    std::vector<ComparisonPtr> comparisons;
};

/// The first path against each of the others; with `--pair`, one path will do.
Compared readAndCompare(const Invocation& call, const QStringList& paths, bool isCheck = false);

} // namespace benchlens
