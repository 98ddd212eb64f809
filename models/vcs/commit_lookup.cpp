#include "vcs/commit_lookup.h"

#include "vcs/git.h"

#include <QRegularExpression>

namespace benchlens {
namespace {

QStringList gitLines(const QString& repository, const QStringList& arguments, const QStringList& input)
{
    return askGit(repository, arguments, input).split(u'\n', Qt::SkipEmptyParts);
}

/// Git lists other marks among them, such as `grafted` in a shallow clone.
QStringList tagsAmong(const QString& decorations)
{
    QStringList tags = decorations.split(", ").filter("tag: ");
    return tags.replaceInStrings("tag: ", "");
}

/// The full hash of each id that names a commit.
QHash<QString, QString> resolve(const QString& repository, const Runs& runs)
{
    // Ids come from files, so only plain names reach git: none of its revision syntax.
    static const QRegularExpression plainName(R"(\A\w[\w./+-]*\z)");
    static const QRegularExpression extension(R"(\.(json|pb|pbtxt|txt|tfrecord|zip|tar|tgz)(\.(gz|zst|xz|bz2|lz4))?$)");
    QStringList ids;
    for (const RunPtr& run : runs) {
        if (!run->commit.changelist && run->commitOrFolder().contains(plainName) &&
            !run->commitOrFolder().contains(".."))
            ids.append(run->commitOrFolder());
    }
    ids.removeDuplicates();
    QStringList questions;
    for (QString id : ids)
        questions.append(id.remove(extension) + "^{commit}");
    const QStringList answers = gitLines(repository, {"cat-file", "--batch-check=%(objectname)"}, questions);
    QHash<QString, QString> hashes;
    for (qsizetype i = 0; i < std::min(ids.size(), answers.size()); ++i) {
        if (!answers[i].contains(u' ')) // or else "missing" or "ambiguous" follows
            hashes.insert(ids[i], answers[i]);
    }
    return hashes;
}

QHash<QString, GitCommit> describe(const QString& repository, const QStringList& hashes)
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
    for (const QString& line : gitLines(repository, log, hashes)) {
        const QStringList fields = line.split(u'\x1f');
        const QStringList tags = tagsAmong(fields.value(2));
        commits.insert(fields[0], {fields[0], fields.value(4), fields.value(3), tags, fields.value(1).toDouble()});
    }
    int order = 0;
    for (const QString& hash : gitLines(repository, {"rev-list", "--topo-order", "--reverse", "--stdin"}, hashes)) {
        if (const auto commit = commits.find(hash); commit != commits.end())
            commit->order = ++order;
    }
    return commits;
}

} // namespace

OrProblem<GitCommits> lookUpCommits(const QString& repository, const Runs& runs)
{
    try {
        const QHash<QString, QString> hashes = resolve(repository, runs);
        QStringList distinct = hashes.values();
        distinct.sort(); // git's order among unrelated tips may follow that of its input
        const QHash<QString, GitCommit> commits =
            hashes.isEmpty() ? QHash<QString, GitCommit>() : describe(repository, distinct);
        GitCommits known;
        for (auto each = hashes.cbegin(); each != hashes.cend(); ++each)
            known.insert(each.key(), commits[each.value()]);
        return known;
    } catch (const GitError& error) {
        return Problem{.path = repository, .cause = error.message.section("fatal: ", -1), .wasNamed = true};
    }
}

} // namespace benchlens
