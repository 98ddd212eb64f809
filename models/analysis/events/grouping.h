#pragma once

#include "analysis/events/event.h"

namespace benchlens {

/// Puts each failure, missing benchmark and change beyond the threshold into one event, and leaves the other findings
/// in `findings`. An event has only its kind, commits and findings yet.
std::vector<Event> takeEvents(std::vector<Finding>& findings);

} // namespace benchlens
