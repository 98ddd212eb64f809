#pragma once

#include "analysis/history/timeline.h"
#include "results/known_commits.h"
#include "vcs/commit_graph.h"
#include "vcs/git.h"

namespace benchlens {

/// What is asked of a project's commits. A clone answers through `git`, which is waited for: keep it off the GUI
/// thread. Every function may throw GitError.
class Repository
{
public:
    virtual ~Repository() = default;

    /// For messages.
    virtual QString name() const = 0;
    /// The commit that each revision names; empty for one that names none.
    virtual QStringList resolve(const QStringList& revisions) const = 0;
    /// Empty if there is no such branch.
    virtual QString tipOfBranch(const QString& name) const = 0;
    /// What HEAD stands for.
    virtual QString checkedOutBranch() const = 0;
    /// Without what depends on the main line.
    virtual QHash<QString, GitCommit> describe(const QStringList& hashes) const = 0;
    virtual CommitGraph graphOf(const QStringList& tips) const = 0;
    /// From `tip` back, along first parents, to the first that `excluded` has among its ancestors.
    virtual QStringList firstParents(const QString& tip, const QString& excluded = {}) const = 0;
    virtual QString mergeBase(const QStringList& hashes) const = 0;
    /// By hash, a branch that holds each commit which `mainTip` lacks.
    virtual QHash<QString, QString> unmergedBranches(const QString& mainTip) const = 0;
};

using RepositoryPtr = std::shared_ptr<const Repository>;

RepositoryPtr cloneAt(const QString& folder);
RepositoryPtr repositoryOf(std::shared_ptr<const KnownCommits> commits);

/// The clone if a folder is given, or else the graph that came with the runs; null if there is neither.
RepositoryPtr repositoryFor(const QString& folder, const Runs& runs);

/// A clone's branches and tags, with their commits and `more`, except the ancestors of `known`. Throws GitError.
KnownCommits readCommits(const QString& folder, const QStringList& more, const QStringList& known);

} // namespace benchlens
