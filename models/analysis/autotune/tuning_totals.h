#pragma once

#include "analysis/autotune/tuned_ops.h"
#include "analysis/statistics/interval.h"

namespace benchlens {

/// Of the ops of one kind, or of one backend.
struct TuningTotal {
    QString name;
    int opCount = 0; ///< for a backend, those that it won
    double winnerSeconds = 0;
    double tuningSeconds = 0;
    /// For a backend: what the next best one would have taken longer, over the ops that it won against any.
    double gainedSeconds = 0;
    int contestedCount = 0;
};

/// The largest time first.
std::vector<TuningTotal> totalsByKind(const TunedOps& all);
std::vector<TuningTotal> totalsByBackend(const TunedOps& all);

struct FailureGroup {
    QString cause;
    int count = 0;
    int opCount = 0;
    /// Where messages have them; else NaN.
    Interval requested = {notANumber, notANumber};
    double available = notANumber;
    const CandidateFailure* example = nullptr;

    struct Value {
        QString text; ///< "block_n=256"
        int failed = 0;
        int tried = 0;
    };
    std::vector<Value> values; ///< those with which it is clearly more frequent than among its backends' candidates
};

/// The most frequent first. A denylist has no failures.
std::vector<FailureGroup> failureGroupsOf(const TunedOps& all);

struct Shortlist {
    struct Entry {
        QString choice;
        int nearBestCount = 0; ///< ops
        int coveredCount = 0;  ///< with the entries before it
    };

    std::vector<Entry> entries;
    int opCount = 0; ///< with several contenders
};

/// A few configurations, one of which is within 5% of the best for most ops. Each adds the most ops that are left.
Shortlist shortlistOf(const TunedOps& all);

} // namespace benchlens
