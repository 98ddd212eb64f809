#include "vcs/commit_lookup.h"

#include "analysis/history/main_line.h"
#include "base/text.h"
#include "vcs/commit_graph.h"

#include <QRegularExpression>

#include <algorithm>

namespace benchlens {
namespace {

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
    const QStringList answers = resolveRevisions(repository, QStringList(ids).replaceInStrings(extension, QString()));
    QHash<QString, QString> hashes;
    for (qsizetype i = 0; i < ids.size(); ++i) {
        if (!answers[i].isEmpty())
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
    return commits;
}

struct BranchTip {
    QString name;
    QString hash;
    bool isUsual = false;
};

/// The branches that may be the main line. The checkout's own comes last.
std::vector<BranchTip> candidateLines(const QString& repository, const QString& branch)
{
    QStringList names = branch.isEmpty() ? usualMainBranches() : QStringList{branch};
    for (const QString& name : QStringList(names))
        names.append("origin/" + name);
    if (branch.isEmpty())
        names << "origin/HEAD" << "HEAD";
    const QStringList hashes = resolveRevisions(repository, names);
    std::vector<BranchTip> tips;
    for (qsizetype i = 0; i < names.size(); ++i) {
        const bool isOwn = branch.isEmpty() && names[i] == "HEAD";
        if (!hashes[i].isEmpty())
            tips.push_back(
                {isOwn ? askGit(repository, {"rev-parse", "--abbrev-ref", "HEAD"}) : names[i], hashes[i], !isOwn});
    }
    if (tips.empty() && !branch.isEmpty())
        throw GitError(Tr::tr("has no branch '%1'").arg(branch));
    return tips;
}

BranchTip chooseMainLine(const std::vector<BranchTip>& tips, const CommitGraph& graph,
                         const QHash<QString, GitCommit>& measured)
{
    BranchTip best;
    qsizetype bestCount = -1;
    for (const BranchTip& tip : tips) {
        const QStringList chain = graph.firstParentChain(tip.hash);
        const auto count = std::ranges::count_if(chain, [&](const QString& hash) { return measured.contains(hash); });
        // CI checks out a commit without its branch, whose own reference may lag behind.
        const bool extendsBest = tip.name == "HEAD" && chain.contains(best.hash);
        if (count > bestCount && (tip.isUsual || extendsBest || outweighsUsualBranch(count, bestCount))) {
            best = {extendsBest ? best.name : tip.name, tip.hash};
            bestCount = count;
        }
    }
    return best;
}

void nameUnmergedBranches(const QString& repository, const QString& mainTip, QHash<QString, GitCommit>& commits)
{
    for (const QString& line : gitLines(repository, {"log", "--no-show-signature", "--source", "--format=%H %S",
                                                     "--branches", "--remotes", "--not", mainTip, "--"})) {
        if (const auto commit = commits.find(line.section(u' ', 0, 0)); commit != commits.end())
            commit->branch = branchName(line.section(u' ', 1));
    }
}

/// Orders the commits along the main line, each of the others after its fork point. Gives the line's name.
QString placeOnMainLine(const QString& repository, const QString& branch, QHash<QString, GitCommit>& commits)
{
    std::vector<BranchTip> tips = candidateLines(repository, branch);
    QStringList starts = commits.keys();
    starts.sort(); // git's order among unrelated tips may follow that of its input
    for (const BranchTip& tip : tips)
        starts.append(tip.hash);
    const CommitGraph graph = CommitGraph::read(repository, starts);
    QStringList measured = graph.commits();
    measured.removeIf([&](const QString& hash) { return !commits.contains(hash); });
    if (branch.isEmpty())
        tips.push_back({shortCommit(measured.last()), measured.last()});

    const BranchTip line = chooseMainLine(tips, graph, commits);
    const QStringList chain = graph.firstParentChain(line.hash);
    const QHash<QString, qsizetype> forks = graph.forkPlaces(chain);
    std::ranges::stable_sort(measured, std::greater(), [&](const QString& hash) { return forks[hash]; });
    int order = 0;
    for (const QString& hash : std::as_const(measured)) {
        commits[hash].order = ++order;
        commits[hash].forkPoint = chain.value(forks[hash]);
    }
    if (std::ranges::any_of(commits, [](const GitCommit& commit) { return commit.forkPoint != commit.hash; }))
        nameUnmergedBranches(repository, line.hash, commits);
    return line.name;
}

} // namespace

Commit describeCommit(const QString& repository, const QString& revision)
{
    const QString line = askGit(repository, {"log", "-1", "--no-show-signature", "--format=%H %ct %s", revision, "--"});
    return {.id = line.section(u' ', 0, 0),
            .date = line.section(u' ', 1, 1).toDouble(),
            .subject = maskedText(line.section(u' ', 2))};
}

Problem problemOf(const QString& repository, const GitError& error)
{
    return {.path = repository, .cause = error.message.section("fatal: ", -1), .wasNamed = true};
}

OrProblem<GitCommits> lookUpCommits(const QString& repository, const Runs& runs, const QString& branch)
{
    try {
        const QHash<QString, QString> hashes = resolve(repository, runs);
        if (hashes.isEmpty())
            return GitCommits();
        QHash<QString, GitCommit> commits = describe(repository, hashes.values());
        GitCommits known{.mainLine = placeOnMainLine(repository, branch, commits)};
        for (const auto& [id, hash] : hashes.asKeyValueRange())
            known.byId.insert(id, commits[hash]);
        return known;
    } catch (const GitError& error) {
        return problemOf(repository, error);
    }
}

} // namespace benchlens
