#pragma once

#include "results/run.h"

#include <QHash>

namespace benchlens {

struct GitCommit {
    QString hash;
    QString subject;
    QString author;
    QStringList tags;
    double date = 0;
    int order = 0;     ///< greater than that of every ancestor
    QString forkPoint; ///< the newest commit of the main line that it descends from; its own hash if it is on that line
    QString branch;    ///< for a commit that was never merged: a branch that holds it
};

/// What a repository says about the commits of some runs.
struct GitCommits {
    QHash<QString, GitCommit> byId; ///< by the ids that runs give; one that it does not know is absent
    QString mainLine;               ///< the name of the branch
};

struct TimelineCommit {
    QString id;
    QString subject;
    QString author;
    QStringList tags;
    std::optional<double> date; ///< the commit's, or else that of its first run
    Runs runs;
    bool isPlaced = true; ///< false where the order has nothing to place it by; its place is then a guess
    bool isOnMainLine = true;
    QString branch;
    QString forkPoint; ///< of a commit off the main line, where a repository tells it

    bool formsSteps() const { return isPlaced && isOnMainLine; }
    /// By its id, an abbreviation of its hash or the whole of it, or a tag.
    bool isCalled(const QString& name) const;
    QString label() const { return shortCommit(id); }
    /// Lines for a tooltip.
    QString describe() const;
};

enum class CommitOrder : std::uint8_t { Ancestry, Changelist, CommitDate, StartTime, Name };

/// "start_time", as JSON gives it.
const char* orderKey(CommitOrder order);

struct Timeline {
    std::vector<TimelineCommit> commits; ///< the oldest first
    CommitOrder order = CommitOrder::Name;
    QString mainLine;   ///< empty where no branch is known
    Runs withoutCommit; ///< left out, among runs that have one
    QStringList warnings;

    /// "108 commits, in order of commit date".
    QString describe() const;
    /// The place of the one commit with that name.
    std::optional<int> find(const QString& name) const;
};

/// Orders by the repository if there is one, or else by the best thing that the commits have. Without a repository,
/// `branch` picks the main line among the recorded branches.
Timeline timelineOf(const Runs& runs, const std::optional<GitCommits>& repository = {}, const QString& branch = {});

/// Whether files or folders of these names could stand for commits: most are hashes, or count up after one prefix.
bool lookLikeSequence(const QStringList& names);

} // namespace benchlens
