#pragma once

#include "base/problem.h"
#include "results/run.h"

namespace benchlens {

struct ReadOptions {
    QString kind; ///< read the file as this kind, whatever it looks like; empty to tell from the content
    TimeBasis timeBasis;
};

/// What one file gave.
struct Reading {
    /// How the run relates to others in its folder.
    enum class Role : std::uint8_t {
        Whole,
        Part,            ///< of the one run that its folder is, such as one benchmark or one op; see Reader::join
        ExecutionSummary ///< says all that the parts beside it say
    };

    std::vector<Run> runs;
    std::vector<Problem> problems;
    Role role = Role::Whole;
    bool isForeign = false; ///< no result file at all; `problems` says so, for a user who named it
    bool isEmpty = false;   ///< the file has no bytes; `problems` says so
};

} // namespace benchlens
