#pragma once

#include "analysis/history/history.h"

namespace benchlens {

/// A suite, or some benchmarks, that ended as a twin began.
struct JoinProposal {
    NameRule rule;
    bool isOfSuite = false;
    int commit = 0; ///< the first with the new name

    QString describe(const History& history) const;
};

std::vector<JoinProposal> proposeJoins(const History& history);

} // namespace benchlens
