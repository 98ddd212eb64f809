#pragma once

#include "analysis/history/timeline.h"
#include "base/problem.h"

namespace benchlens {

/// Asks the `git` program about the runs' commits. It only reads, and waits for git: keep it off the GUI thread.
OrProblem<GitCommits> lookUpCommits(const QString& repository, const Runs& runs);

} // namespace benchlens
