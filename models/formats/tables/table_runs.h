#pragma once

#include "formats/run_draft.h"
#include "formats/tables/columns.h"

namespace benchlens {

/// Adds the runs that a table's rows make. A series without a column of names is called `fileName`. Throws ReadError.
void addTableRuns(const PlainTable& table, const TableColumns& columns, const QString& fileName, const TimeBasis& basis,
                  RunDrafts& drafts);

} // namespace benchlens
