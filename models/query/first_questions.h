#pragma once

#include "query/run_groups.h"

namespace benchlens {

/// What people who open these paths most likely want to know of their benchmarks. The window opens on it, and a report
/// has a section for each part. With neither part, it is the results themselves.
struct FirstQuestions {
    static constexpr size_t mostSides = mostAlternatives;

    std::vector<Side> compared; ///< none, or two or more
    bool hasHistory = false;
    size_t unusedSides = 0; ///< set if there are too many to compare
};

FirstQuestions firstQuestionsOf(const std::vector<Side>& paths, const Runs& runs);

struct ChangeAndHistory {
    Side change;
    Side history;
};

/// Where some of the paths hold many commits, and the others hold the runs of one change.
std::optional<ChangeAndHistory> changeBesideHistory(const std::vector<Side>& paths);

} // namespace benchlens
