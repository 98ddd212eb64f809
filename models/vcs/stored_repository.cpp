#include "base/text.h"
#include "vcs/repository.h"

namespace benchlens {
namespace {

class StoredRepository : public Repository
{
public:
    explicit StoredRepository(std::shared_ptr<const KnownCommits> commits)
        : m_commits(std::move(commits))
    {
    }

    QString name() const override { return Tr::tr("the library's commit graph"); }

    QStringList resolve(const QStringList& revisions) const override
    {
        QStringList sorted;
        QStringList hashes;
        for (const QString& revision : revisions)
            hashes.append(resolveOne(revision, sorted));
        return hashes;
    }

    QString tipOfBranch(const QString& name) const override { return m_commits->branches.value(branchName(name)); }
    QString checkedOutBranch() const override { return {}; }

    QHash<QString, GitCommit> describe(const QStringList& hashes) const override
    {
        QHash<QString, GitCommit> commits;
        for (const QString& hash : hashes) {
            const KnownCommit known = m_commits->byHash.value(hash);
            commits.insert(hash, {hash, known.subject, known.author, {}, known.date});
        }
        for (const auto& [tag, hash] : m_commits->tags.asKeyValueRange()) {
            if (const auto commit = commits.find(hash); commit != commits.end())
                commit->tags.prepend(tag);
        }
        return commits;
    }

    /// Depth first and the oldest tip first, so that a branch's commits stay together, as git keeps them.
    CommitGraph graphOf(const QStringList& tips) const override
    {
        QStringList waiting = tips;
        std::ranges::stable_sort(waiting, std::greater(),
                                 [this](const QString& hash) { return m_commits->byHash.value(hash).date; });
        CommitGraph graph;
        QSet<QString> entered;
        while (!waiting.isEmpty()) {
            const QString hash = waiting.last();
            const auto commit = m_commits->byHash.constFind(hash);
            if (commit != m_commits->byHash.cend() && !entered.contains(hash)) {
                entered.insert(hash);
                std::copy_if(commit->parents.rbegin(), commit->parents.rend(), std::back_inserter(waiting),
                             [&](const QString& parent) { return !entered.contains(parent); });
                continue;
            }
            if (commit != m_commits->byHash.cend() && !graph.contains(hash))
                graph.add(hash, commit->parents);
            waiting.removeLast();
        }
        return graph;
    }

    QStringList firstParents(const QString& tip, const QString& excluded) const override
    {
        QStringList chain = graphOf({tip}).firstParentChain(tip);
        chain.removeIf([older = graphOf({excluded})](const QString& hash) { return older.contains(hash); });
        return chain;
    }

    QString mergeBase(const QStringList& hashes) const override
    {
        QStringList shared = graphOf({hashes.front()}).commits();
        for (const QString& other : hashes.mid(1))
            shared.removeIf([own = graphOf({other})](const QString& hash) { return !own.contains(hash); });
        if (shared.isEmpty())
            throw GitError(Tr::tr("these commits have no common ancestor"));
        return shared.last();
    }

    QHash<QString, QString> unmergedBranches(const QString& mainTip) const override
    {
        const CommitGraph merged = graphOf({mainTip});
        QHash<QString, QString> branches;
        for (const auto& [name, tip] : m_commits->branches.asKeyValueRange()) {
            for (QStringList waiting = {tip}; !waiting.isEmpty();) {
                const QString hash = waiting.takeLast();
                if (merged.contains(hash) || branches.contains(hash))
                    continue;
                branches.insert(hash, name);
                waiting += m_commits->byHash.value(hash).parents;
            }
        }
        return branches;
    }

private:
    /// Takes hashes, their abbreviations, tags and branches, each also with ~N or ^. `sorted` is filled when needed.
    QString resolveOne(const QString& revision, QStringList& sorted) const
    {
        if (m_commits->byHash.contains(revision))
            return revision;
        static const QRegularExpression ancestor(R"(^(.+)(?:~(\d{0,6})|\^)$)");
        if (const auto match = ancestor.match(revision); match.hasMatch()) {
            QString hash = resolveOne(match.captured(1), sorted);
            for (int count = match.captured(2).isEmpty() ? 1 : match.captured(2).toInt(); count > 0; --count)
                hash = m_commits->byHash.value(hash).parents.value(0);
            return hash;
        }
        if (const QString named = m_commits->tags.value(revision, tipOfBranch(revision));
            !named.isEmpty() || revision.size() < 4)
            return m_commits->byHash.contains(named) ? named : QString();
        if (sorted.isEmpty()) {
            sorted = m_commits->byHash.keys();
            sorted.sort();
        }
        const qsizetype place = std::ranges::lower_bound(sorted, revision) - sorted.begin();
        return sorted.value(place).startsWith(revision) && !sorted.value(place + 1).startsWith(revision) ? sorted[place]
                                                                                                         : QString();
    }

    std::shared_ptr<const KnownCommits> m_commits;
};

} // namespace

RepositoryPtr repositoryOf(std::shared_ptr<const KnownCommits> commits)
{
    return std::make_shared<const StoredRepository>(std::move(commits));
}

RepositoryPtr repositoryFor(const QString& folder, const Runs& runs)
{
    if (!folder.isEmpty())
        return cloneAt(folder);
    // A run that was read earlier has the library's graph as it was then.
    const Origin* newest = nullptr;
    for (const RunPtr& run : runs) {
        const Origin& origin = run->origin;
        if (origin.commits &&
            (!newest || (origin.root == newest->root && origin.commits->version > newest->commits->version)))
            newest = &origin;
    }
    return newest ? repositoryOf(newest->commits) : nullptr;
}

} // namespace benchlens
