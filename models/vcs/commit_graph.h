#pragma once

#include <QHash>
#include <QStringList>

namespace benchlens {

/// Some commits with all their ancestors. Every name in it is a full hash.
class CommitGraph
{
public:
    /// After its parents.
    void add(const QString& commit, const QStringList& parents);
    bool contains(const QString& commit) const { return m_parents.contains(commit); }

    /// Every commit comes after its parents.
    const QStringList& commits() const { return m_commits; }
    /// From `tip` back to the root.
    QStringList firstParentChain(const QString& tip) const;
    /// For each commit, the place in `chain` of the newest one that it is or descends from; past the end if none.
    QHash<QString, qsizetype> forkPlaces(const QStringList& chain) const;

private:
    QStringList m_commits;
    QHash<QString, QStringList> m_parents;
};

} // namespace benchlens
