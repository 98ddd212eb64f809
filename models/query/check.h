#pragma once

#include "analysis/gate/gate.h"
#include "query/queries.h"

namespace benchlens {

/// Whether a change is worse than the history that it starts from.
struct CheckQuery {
    SideQuery change;
    HistoryQuery history;
    Annotations annotations;
    GateChoices choices;
};

/// The change comes from `source`, and the history from `past`, which may hold the change too.
OrProblem<GatePtr> evaluate(const CheckQuery& query, const RunSource& source, const RunSource& past,
                            const Cancellation& cancellation = {});

} // namespace benchlens
