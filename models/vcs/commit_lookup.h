#pragma once

#include "analysis/history/timeline.h"
#include "base/problem.h"
#include "vcs/git.h"

namespace benchlens {

/// Asks the `git` program about the runs' commits. It only reads, and waits for git: keep it off the GUI thread.
/// The main line is that of `branch`, or without one, of the branch that looks like the project's main one.
OrProblem<GitCommits> lookUpCommits(const QString& repository, const Runs& runs, const QString& branch = {});

/// Its hash, date and subject. Throws GitError.
Commit describeCommit(const QString& repository, const QString& revision);

Problem problemOf(const QString& repository, const GitError& error);

} // namespace benchlens
