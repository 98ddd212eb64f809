#pragma once

#include "analysis/events/annotations.h"
#include "analysis/events/event.h"

namespace benchlens {

/// Gives each record to the event whose suspects overlap its own, for the same benchmarks.
/// Returns the keys of those that fit none.
QStringList attachTriage(std::span<Event> events, const History& history, const TriageRecords& records);

/// With nothing said yet.
TriageRecord newRecordOf(const Event& event);

/// Says that of the event from now on. Opening it again takes back the dismissals of its steps.
void setTriage(Annotations& annotations, const Event& event, const Triage& triage);

} // namespace benchlens
