#pragma once

#include "sources/library/ci_labels.h"
#include "sources/library/library.h"

namespace benchlens {

/// Adds runs to a library, a transaction for each batch, so that one which is interrupted can simply be repeated.
/// Every function may throw LibraryError.
class Import
{
public:
    /// Makes the library if it is missing.
    explicit Import(const QString& location, CiLabels labels = {});

    void add(const Runs& runs);
    /// Stores a clone's graph, with the commits of the runs so far. Its tags help to label later runs whose folder is
    /// named after one.
    void addCommitsOf(const QString& repository);

    /// "Added 3 runs to team.benchlib, and skipped 2 duplicates."
    QString summary() const;

    qint64 addedCount = 0;
    qint64 knownCount = 0;
    qint64 withoutCommitCount = 0;
    std::vector<Problem> problems;

private:
    QString m_location;
    Library m_library;
    CiLabels m_labels;
    RunPacker m_packer;
    QSet<QString> m_commits;
};

/// All runs, commits and triage, into a library that may have some already. The newer triage counts. Gives a summary.
QString copyLibrary(const QString& from, const QString& to, std::vector<Problem>& problems);

} // namespace benchlens
