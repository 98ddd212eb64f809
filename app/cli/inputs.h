#pragma once

#include "analysis/autotune/tuned_ops.h"
#include "analysis/compare/comparison.h"
#include "cli/invocation.h"
#include "workspace/saved_work.h"

namespace benchlens {

/// What a command read. Its problems have been printed.
struct Inputs {
    Runs runs;
    std::vector<Side> sides;
    ExitStatus status = ExitStatus::Done;
    std::vector<Problem> problems;
    SavedWork work; ///< of the first workspace among the paths; options go before it
};

/// Runs of the other sort are left out, with a note.
enum class Wanted : std::uint8_t { Benchmarks, Autotune, Tensors, Anything };

/// Throws if the paths give no run at all.
Inputs readRuns(const Invocation& call, const QStringList& paths, bool isCheck = false,
                Wanted wanted = Wanted::Benchmarks);

/// A side for each path, and for a workspace its own sides. Throws if one gives no run.
Inputs readSides(const Invocation& call, const QStringList& paths, bool isCheck = false,
                 Wanted wanted = Wanted::Benchmarks);

std::vector<Name> metricNames(const std::vector<Side>& sides);

/// `--kind`, `--backend` and `--failed`.
Options opFilterOptions();
OpFilter opFilterOf(const Invocation& call);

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
    CompareOptions options;
    std::vector<ComparisonPtr> comparisons;
};

/// The first path against each of the others; with `--pair`, one path will do.
Compared readAndCompare(const Invocation& call, const QStringList& paths, bool isCheck = false);

} // namespace benchlens
