#pragma once

#include "analysis/history/timeline.h"
#include "base/problem.h"
#include "vcs/git.h"
#include "vcs/repository.h"

namespace benchlens {

/// Asks about the runs' commits.
/// The main line is that of `branch`, or without one, of the branch that looks like the project's main one.
OrProblem<GitCommits> lookUpCommits(const Repository& repository, const Runs& runs, const QString& branch = {});

/// Ids come from files, so only plain names may reach git: none of its revision syntax.
QStringList plainRevisionsAmong(QStringList ids);

/// Its hash, date and subject. Throws GitError.
Commit describeCommit(const QString& repository, const QString& revision);

Problem problemOf(const QString& repository, const GitError& error);

} // namespace benchlens
