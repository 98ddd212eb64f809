#pragma once

#include "analysis/events/review.h"
#include "items/table.h"

namespace benchlens {

/// A row for each event, below a row for its standing.
struct EventsTable {
    Table table;
    std::vector<const Event*> events; ///< by row; null for a group

    /// The rows of the events with that standing.
    std::vector<int> rowsOf(Event::Standing standing) const;
};

/// The window leaves the suspects and the note, and the kind in an id, to its Details panel.
EventsTable eventsTable(const ReviewPtr& review, bool isForWindow);

} // namespace benchlens
