#pragma once

#include "formats/run_draft.h"
#include "formats/text_lines.h"

namespace benchlens {

FamilyMember parseGoName(const QString& name);

/// `ns/op` is `wall_time` and `MB/s` is `bytes_per_second`. Other metrics are called by their unit, as in Go.
Measure measureOfGoUnit(std::string_view unit);

/// Adds a run for each package that the text has results of.
void readGoText(std::string_view text, RunDrafts& drafts);

} // namespace benchlens
