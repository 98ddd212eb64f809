#pragma once

#include "items/details.h"
#include "items/tables/autotune_tables.h"

namespace benchlens {

/// For the row of an op or of a candidate.
Details tuningDetails(const TuningRow& row);

/// For a row of failuresAnswer.
Details failureDetails(const Table& failures, int row, const CandidateFailure& example);

Details opDiffDetails(const TuningDiff& diff, const OpDiff& row);

} // namespace benchlens
