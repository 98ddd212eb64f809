#include "base/secrets.h"
#include "base/text.h"
#include "vcs/repository.h"

namespace benchlens {
namespace {

/// Git lists other marks among them, such as `grafted` in a shallow clone.
QStringList tagsAmong(const QString& decorations)
{
    QStringList tags = decorations.split(", ").filter("tag: ");
    return tags.replaceInStrings("tag: ", "");
}

/// The commit that each revision names; empty for one that names none.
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

class Clone : public Repository
{
public:
    explicit Clone(QString folder)
        : m_folder(std::move(folder))
    {
    }

    QString name() const override { return m_folder; }
    QStringList resolve(const QStringList& revisions) const override { return resolveRevisions(m_folder, revisions); }

    /// A local branch, or else a remote one of that name.
    QString tipOfBranch(const QString& name) const override
    {
        if (name.contains(u'~') || name.contains(u'^') || name.contains("@{") || name == "HEAD")
            return {};
        QStringList tips =
            resolveRevisions(m_folder, {"refs/heads/" + name, "refs/remotes/" + name, "refs/remotes/origin/" + name});
        tips.removeAll(QString());
        return tips.value(0);
    }

    QString checkedOutBranch() const override { return askGit(m_folder, {"rev-parse", "--abbrev-ref", "HEAD"}); }

    QHash<QString, GitCommit> describe(const QStringList& hashes) const override
    {
        QHash<QString, GitCommit> commits;
        const QStringList log = {"log",
                                 "--no-walk",
                                 "--stdin",
                                 "--no-show-signature",
                                 "--encoding=UTF-8",
                                 "--decorate=short",
                                 "--decorate-refs=refs/tags/",
                                 "--format=%H%x1f%ct%x1f%D%x1f%an%x1f%s"};
        for (const QString& line : gitLines(m_folder, log, hashes)) {
            const QStringList fields = line.split(u'\x1f');
            commits.insert(fields[0], {fields[0], fields.value(4), fields.value(3), tagsAmong(fields.value(2)),
                                       fields.value(1).toDouble()});
        }
        return commits;
    }

    CommitGraph graphOf(const QStringList& tips) const override
    {
        CommitGraph graph;
        for (const QString& line :
             gitLines(m_folder, {"rev-list", "--topo-order", "--reverse", "--parents", "--stdin"}, tips))
            graph.add(line.section(u' ', 0, 0), line.split(u' ').mid(1));
        return graph;
    }

    QStringList firstParents(const QString& tip, const QString& excluded) const override
    {
        return gitLines(m_folder, {"rev-list", "--first-parent", "--stdin"},
                        excluded.isEmpty() ? QStringList{tip} : QStringList{tip, u'^' + excluded});
    }

    QString mergeBase(const QStringList& hashes) const override
    {
        return askGit(m_folder, QStringList{"merge-base", "--octopus"} + hashes);
    }

    QHash<QString, QString> unmergedBranches(const QString& mainTip) const override
    {
        QHash<QString, QString> branches;
        for (const QString& line : gitLines(m_folder, {"log", "--no-show-signature", "--source", "--format=%H %S",
                                                       "--branches", "--remotes", "--not", mainTip, "--"}))
            branches.insert(line.section(u' ', 0, 0), branchName(line.section(u' ', 1)));
        return branches;
    }

private:
    QString m_folder;
};

} // namespace

RepositoryPtr cloneAt(const QString& folder)
{
    return std::make_shared<const Clone>(folder);
}

KnownCommits readCommits(const QString& folder, const QStringList& more, const QStringList& known)
{
    if (askGit(folder, {"rev-parse", "--is-shallow-repository"}) == "true")
        throw GitError(Tr::tr("is a shallow clone, which lacks the commits' parents; fetch the whole history"));
    KnownCommits commits;
    // Remote branches come after local ones, and are what the team shares.
    const QStringList names =
        gitLines(folder, {"for-each-ref", "--format=%(refname)", "refs/heads", "refs/remotes/origin", "refs/tags"});
    const QStringList hashes = resolveRevisions(folder, names);
    for (qsizetype i = 0; i < names.size(); ++i) {
        if (names[i].startsWith("refs/tags/") && !hashes[i].isEmpty())
            commits.tags.insert(names[i].section(u'/', 2), hashes[i]);
        else if (!hashes[i].isEmpty() && !branchName(names[i]).isEmpty())
            commits.branches.insert(branchName(names[i]), hashes[i]);
    }
    QStringList wanted = hashes + resolveRevisions(folder, more + QStringList{"HEAD"});
    wanted.removeAll(QString());
    for (const QString& hash : resolveRevisions(folder, known)) {
        if (!hash.isEmpty())
            wanted.append(u'^' + hash);
    }
    const QStringList log = {"log", "--stdin", "--no-show-signature", "--encoding=UTF-8",
                             "--format=%H%x1f%P%x1f%ct%x1f%an%x1f%s"};
    for (const QString& line : wanted.isEmpty() ? QStringList() : gitLines(folder, log, wanted)) {
        const QStringList fields = line.split(u'\x1f');
        commits.byHash.insert(fields[0], {fields.value(1).split(u' ', Qt::SkipEmptyParts), fields.value(2).toDouble(),
                                          fields.value(3), maskedText(fields.value(4))});
    }
    return commits;
}

} // namespace benchlens
