#include "vcs/commit_lookup.h"

#include "analysis/history/main_line.h"
#include "base/text.h"
#include "vcs/commit_graph.h"

#include <QRegularExpression>

#include <algorithm>

namespace benchlens {
namespace {

/// The full hash of each id that names a commit.
QHash<QString, QString> resolve(const Repository& repository, const Runs& runs)
{
    static const QRegularExpression extension(R"(\.(json|pb|pbtxt|txt|tfrecord|zip|tar|tgz)(\.(gz|zst|xz|bz2|lz4))?$)");
    QStringList ids;
    for (const RunPtr& run : runs) {
        if (!run->commit.changelist)
            ids.append(run->commitOrFolder());
    }
    ids.removeDuplicates();
    ids = plainRevisionsAmong(ids);
    const QStringList answers = repository.resolve(QStringList(ids).replaceInStrings(extension, QString()));
    QHash<QString, QString> hashes;
    for (qsizetype i = 0; i < ids.size(); ++i) {
        if (!answers[i].isEmpty())
            hashes.insert(ids[i], answers[i]);
    }
    return hashes;
}

struct BranchTip {
    QString name;
    QString hash;
    bool isUsual = false;
};

/// The branches that may be the main line. The checkout's own comes last.
std::vector<BranchTip> candidateLines(const Repository& repository, const QString& branch)
{
    QStringList names = branch.isEmpty() ? usualMainBranches() : QStringList{branch};
    for (const QString& name : QStringList(names))
        names.append("origin/" + name);
    if (branch.isEmpty())
        names << "origin/HEAD" << "HEAD";
    const QStringList hashes = repository.resolve(names);
    std::vector<BranchTip> tips;
    for (qsizetype i = 0; i < names.size(); ++i) {
        const bool isOwn = branch.isEmpty() && names[i] == "HEAD";
        if (!hashes[i].isEmpty())
            tips.push_back({isOwn ? repository.checkedOutBranch() : names[i], hashes[i], !isOwn});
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

/// Orders the commits along the main line, each of the others after its fork point. Gives the line's name.
QString placeOnMainLine(const Repository& repository, const QString& branch, QHash<QString, GitCommit>& commits)
{
    std::vector<BranchTip> tips = candidateLines(repository, branch);
    QStringList starts = commits.keys();
    starts.sort(); // git's order among unrelated tips may follow that of its input
    for (const BranchTip& tip : tips)
        starts.append(tip.hash);
    const CommitGraph graph = repository.graphOf(starts);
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
    if (std::ranges::any_of(commits, [](const GitCommit& commit) { return commit.forkPoint != commit.hash; })) {
        const QHash<QString, QString> branches = repository.unmergedBranches(line.hash);
        for (GitCommit& commit : commits)
            commit.branch = branches.value(commit.hash);
    }
    return line.name;
}

} // namespace

QStringList plainRevisionsAmong(QStringList ids)
{
    static const QRegularExpression plainName(R"(\A\w[\w./+-]*\z)");
    ids.removeIf([](const QString& id) { return !id.contains(plainName) || id.contains(".."); });
    return ids;
}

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

OrProblem<GitCommits> lookUpCommits(const Repository& repository, const Runs& runs, const QString& branch)
{
    try {
        const QHash<QString, QString> hashes = resolve(repository, runs);
        if (hashes.isEmpty())
            return GitCommits();
        QHash<QString, GitCommit> commits = repository.describe(hashes.values());
        GitCommits known{.mainLine = placeOnMainLine(repository, branch, commits)};
        for (const auto& [id, hash] : hashes.asKeyValueRange())
            known.byId.insert(id, commits[hash]);
        return known;
    } catch (const GitError& error) {
        return problemOf(repository.name(), error);
    }
}

} // namespace benchlens
