#include "vcs/commit_graph.h"

#include "vcs/git.h"

#include <algorithm>

namespace benchlens {

QStringList gitLines(const QString& repository, const QStringList& arguments, const QStringList& input)
{
    return askGit(repository, arguments, input).split(u'\n', Qt::SkipEmptyParts);
}

QStringList resolveRevisions(const QString& repository, const QStringList& revisions)
{
    // On stdin, where none can pass for an option.
    QStringList questions;
    for (const QString& revision : revisions)
        questions.append(revision.simplified() + "^{commit}");
    QStringList hashes = gitLines(repository, {"cat-file", "--batch-check=%(objectname)"}, questions);
    for (QString& hash : hashes) {
        if (hash.contains(u' ')) // "missing" or "ambiguous" follows
            hash.clear();
    }
    hashes.resize(revisions.size());
    return hashes;
}

QString tipOfBranch(const QString& repository, const QString& name)
{
    if (name.contains(u'~') || name.contains(u'^') || name.contains("@{") || name == "HEAD")
        return {};
    QStringList tips =
        resolveRevisions(repository, {"refs/heads/" + name, "refs/remotes/" + name, "refs/remotes/origin/" + name});
    tips.removeAll(QString());
    return tips.value(0);
}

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
