#pragma once

#include "probe/measurement.h"

#include <QStringList>
#include <QTemporaryDir>

namespace benchlens {

/// Temporary working trees of a repository. They borrow its objects, and nothing is written into it.
/// Each call throws GitError if git fails.
class Checkouts
{
public:
    explicit Checkouts(const QString& repository);

    QString hashOf(const QString& revision) const;
    QString subjectOf(const QString& hash) const;
    /// With its number along the first parents, which orders commits where dates cannot.
    Commit describe(const QString& hash) const;
    /// The oldest first.
    QStringList firstParentsIn(const QString& range) const;
    bool isAncestor(const QString& older, const QString& newer) const;
    QStringList parentsOf(const QString& hash) const;
    /// The commits that may be the first bad one, `bad` among them; the one that halves them best comes first.
    QStringList suspects(const QStringList& good, const QString& bad) const;

    /// A fresh tree, without the build products of any other commit. It is verified to have every file.
    QString checkOut(const QString& hash) const;
    /// A fresh tree with the user's edits and new files too, but not those that git ignores.
    QString copyWorkingTree() const;
    /// Checks it out and runs `build`, which may be empty. The working folder counts from the top of the tree.
    MeasuredCommand built(const QString& hash, const QStringList& build, Launch launch,
                          const ProbeObserver& observer) const;
    void discard(const QString& hash) const;

private:
    void borrowRepository(const QString& tree) const;
    void makeRemoteUrlsAbsolute(const QString& tree) const;

    QString m_repository;
    QString m_gitFolder; ///< the one that linked working trees share
    QTemporaryDir m_folder;
};

QStringList shortCommits(QStringList hashes);

} // namespace benchlens
