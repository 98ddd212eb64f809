#pragma once

#include "items/table.h"
#include "query/queries.h"

namespace benchlens {

/// One thing that people have said of a history, or could.
struct RuleLine {
    enum class Kind : std::uint8_t { Event, Benchmark, Join, Proposal, Unmatched };

    Kind kind = Kind::Event;
    QString subject; ///< an event's id, a pattern, a join's rule or a commit
    QString text;
    size_t place = 0; ///< among the review's proposals, or its unmatched
};

std::vector<RuleLine> ruleLinesOf(const Review& review, const HistoryChoices& choices, bool withEvents);

Table rulesTable(std::vector<RuleLine> lines);

} // namespace benchlens
