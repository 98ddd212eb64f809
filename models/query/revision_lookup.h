#pragma once

#include "analysis/history/timeline.h"
#include "base/problem.h"

#include <exception>

/// Finds the commits of a timeline that users mean by a hash, tag, branch or range. Both functions may wait for git,
/// and throw UnresolvedRevision or GitError.
namespace benchlens {

class UnresolvedRevision : public std::exception
{
public:
    UnresolvedRevision(const QString& revision, const QString& cause)
        : problem{.path = revision, .cause = cause, .wasNamed = true}
    {
    }

    Problem problem;
};

struct Revision {
    QString name;
    std::vector<int> commits; ///< places on the timeline, rising; never empty
    QString branch;           ///< set for a branch: its tip, or without a repository its name
};

struct ComparedRevisions {
    std::vector<Revision> revisions; ///< the base first
    QStringList notes;               ///< which commit was taken, where that is not the one that was named
};

/// A lone revision gets the main line before it as its base, and branches get their merge base.
ComparedRevisions revisionsToCompare(const QStringList& names, const Timeline& timeline, const QString& repository);

/// The place of that commit, or else of its nearest measured ancestor; -1 if it has none.
int placeAtOrBefore(const QString& name, const Timeline& timeline, const QString& repository);

} // namespace benchlens
