#pragma once

#include "cli/inputs.h"

namespace benchlens {

/// `--threshold` and `--direction`.
Options metricSettingOptions();
MetricSettings metricSettingsOf(const Invocation& call, const Inputs& inputs);

NameRule ruleOf(const Invocation& call, const QString& option, const QString& text);

/// `--rename` and `--pair`.
Options nameRuleOptions();
CompareChoices compareChoicesOf(const Invocation& call, CompareChoices saved);

/// All those, and `--history`.
Options compareOptions();

struct Compared {
    Inputs inputs;
    std::vector<ComparisonPtr> comparisons;
};

/// Adds a comparison for each side after the first.
void judgeSides(const Invocation& call, Compared& compared, const std::vector<Side>& sides, bool isCheck);

/// The first path against each of the others; with `--pair`, one path will do.
Compared readAndCompare(const Invocation& call, const QStringList& paths, bool isCheck = false);

} // namespace benchlens
