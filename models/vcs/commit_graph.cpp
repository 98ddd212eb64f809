#include "vcs/commit_graph.h"

#include <algorithm>

namespace benchlens {

void CommitGraph::add(const QString& commit, const QStringList& parents)
{
    m_commits.append(commit);
    m_parents.insert(commit, parents);
}

QStringList CommitGraph::firstParentChain(const QString& tip) const
{
    QStringList chain;
    for (QString commit = tip; m_parents.contains(commit); commit = m_parents[commit].value(0))
        chain.append(commit);
    return chain;
}

QHash<QString, qsizetype> CommitGraph::forkPlaces(const QStringList& chain) const
{
    QHash<QString, qsizetype> places;
    for (qsizetype place = 0; place < chain.size(); ++place)
        places.insert(chain[place], place);
    for (const QString& commit : m_commits) {
        qsizetype newest = places.value(commit, chain.size());
        for (const QString& parent : m_parents[commit])
            newest = std::min(newest, places.value(parent, chain.size()));
        places.insert(commit, newest);
    }
    return places;
}

} // namespace benchlens
