#include "analysis/history/main_line.h"

#include "base/text.h"

#include <QMap>

#include <algorithm>

namespace benchlens {
namespace {

/// The places of each recorded branch's commits, rising.
using BranchCommits = QMap<QString, QList<int>>;

BranchCommits recordedBranches(const Timeline& timeline)
{
    BranchCommits branches;
    for (int place = 0; place < std::ssize(timeline.commits); ++place) {
        for (const RunPtr& run : timeline.commits[place].runs) {
            if (QList<int>& commits = branches[run->commit.branch]; !commits.endsWith(place))
                commits.append(place);
        }
    }
    branches.remove({});
    return branches;
}

/// Empty if no branch stands out.
QString likeliestMainLine(const BranchCommits& branches)
{
    const auto countOf = [&](const QString& name) { return branches.value(name).size(); };
    const QString usual = std::ranges::max(usualMainBranches(), {}, countOf);
    QString busiest = std::ranges::max(branches.keys(), {}, countOf);
    qsizetype total = 0;
    for (const QList<int>& commits : branches)
        total += commits.size();
    if (2 * countOf(busiest) >= total && outweighsUsualBranch(countOf(busiest), countOf(usual)))
        return busiest;
    return branches.contains(usual) ? usual : QString();
}

/// With its other name, where master was renamed to main.
QStringList namesOfLine(const QString& line, const BranchCommits& branches)
{
    const QStringList both = {"master", "main"};
    const bool wasRenamed = both.contains(line) && branches.contains(both[0]) && branches.contains(both[1]) &&
                            branches[both[0]].last() <= branches[both[1]].first();
    return wasRenamed ? both : QStringList{line};
}

} // namespace

const QStringList& usualMainBranches()
{
    static const QStringList names = {"main", "master", "develop", "trunk"};
    return names;
}

bool outweighsUsualBranch(qsizetype itsCommits, qsizetype usualCommits)
{
    return itsCommits > 5 * usualCommits || (usualCommits < 2 && itsCommits > 2);
}

void followRecordedBranch(Timeline& timeline, const QString& branch)
{
    const BranchCommits branches = recordedBranches(timeline);
    if (branches.isEmpty())
        return;
    const QString likeliest = likeliestMainLine(branches);
    timeline.mainLine = branch.isEmpty() ? likeliest : branchName(branch);
    if (timeline.mainLine.isEmpty()) {
        timeline.warnings.append(Tr::tr("These branches are taken as one line, since none looks like the main one: %1. "
                                        "Choose a branch to follow it alone.")
                                     .arg(listed(branches.keys())));
        return;
    }
    QStringList names = namesOfLine(timeline.mainLine, branches);
    if (likeliest.isEmpty() || names.contains(likeliest)) // runs from before branches were recorded are the main line's
        names.append(QString());
    else
        timeline.warnings.append(Tr::tr("Without a repository, where %1 forked is unknown, so its first commit is "
                                        "compared with nothing.")
                                     .arg(timeline.mainLine));
    for (TimelineCommit& commit : timeline.commits) {
        const auto isOnLine = [&](const RunPtr& run) { return names.contains(run->commit.branch); };
        commit.isOnMainLine = std::ranges::any_of(commit.runs, isOnLine);
        if (commit.isOnMainLine)
            commit.branch = (*std::ranges::find_if(commit.runs, isOnLine))->commit.branch;
    }
}

void nameRecordedBranches(Timeline& timeline)
{
    for (TimelineCommit& commit : timeline.commits) {
        for (auto run = commit.runs.begin(); run != commit.runs.end() && commit.branch.isEmpty(); ++run)
            commit.branch = (*run)->commit.branch;
    }
}

} // namespace benchlens
