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
    int order = 0; ///< greater than that of every ancestor
};

/// What a repository says about commits, by the ids that runs give. An id that it does not know is absent.
using GitCommits = QHash<QString, GitCommit>;

struct TimelineCommit {
    QString id;
    QString subject;
    QString author;
    QStringList tags;
    std::optional<double> date; ///< the commit's, or else that of its first run
    Runs runs;
    bool isPlaced = true; ///< false where the order has nothing to place it by; its place is then a guess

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
    Runs withoutCommit; ///< left out, among runs that have one
    QStringList warnings;

    /// "108 commits, in order of commit date".
    QString describe() const;
};

/// Orders by the repository if there is one, or else by the best thing that the commits have.
Timeline timelineOf(const Runs& runs, const std::optional<GitCommits>& repository = {});

} // namespace benchlens
