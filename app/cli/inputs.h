#pragma once

#include "cli/invocation.h"
#include "workspace/saved_work.h"

namespace benchlens {

/// What a command read. Its problems have been printed.
struct Inputs {
    Runs runs;
    std::vector<Side> sides;
    ExitStatus status = ExitStatus::Done;
    std::vector<Problem> problems;
    SavedWork work;    ///< of the first workspace among the paths; options override it
    QStringList paths; ///< all that were read, with the workspaces and their sources
    QStringList passedOver;
};

/// Runs of the other sort are left out, with a note.
enum class Wanted : std::uint8_t { Benchmarks, Autotune, Tensors, Anything };

/// Throws if the paths give no run at all.
Inputs readRuns(const Invocation& call, const QStringList& paths, bool isCheck = false,
                Wanted wanted = Wanted::Benchmarks);

/// A large library gives only outlines of its runs.
Inputs readRunsOfHistory(const Invocation& call, const QStringList& paths, bool isCheck);
/// For `--history`. The labels `--commit`, `--branch` and `--variant` do not apply to these runs.
Inputs readPastRuns(const Invocation& call, const QStringList& paths, bool isCheck);
/// A side for each path, and for a workspace its own sides. Throws if one gives no run.
Inputs readSides(const Invocation& call, const QStringList& paths, bool isCheck = false,
                 Wanted wanted = Wanted::Benchmarks);

std::vector<Name> metricNames(const std::vector<Side>& sides);

void warnOfEmptyFilter(const Invocation& call, const Runs& runs);

} // namespace benchlens
