#pragma once

#include "query/queries.h"

/// Commits, tags, branches and ranges, as users name them. These may wait for git: keep them off the GUI thread.
namespace benchlens {

/// Sides that are revisions of one source. A lone revision is compared with the main line before it.
struct RevisionsQuery {
    QStringList revisions;
    HistoryChoices choices;
    QString variant; ///< as ReviewFilter has them
    QString machine;
};

struct RevisionSides {
    /// For each variant and machine class that all the revisions have, a side for each revision.
    std::vector<std::vector<Side>> bySetup;
    QStringList notes;      ///< where another commit stands in for the one that was named
    bool isPartial = false; ///< some variant could not be compared
};

OrProblem<RevisionSides> evaluate(const RevisionsQuery& query, const RunSource& source,
                                  const Cancellation& cancellation = {});

/// The place of the first commit after a revision, or from a date on. It may be past the end.
OrProblem<int> firstCommitSince(const QString& dateOrRevision, const Timeline& timeline, const QString& repository);

} // namespace benchlens
