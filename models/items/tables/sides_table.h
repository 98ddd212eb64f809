#pragma once

#include "items/tables/comparison_table.h"

namespace benchlens {

/// For three or more sides: a row for each of `lines`, which come from `rows`, and a column for each side.
Table sidesTable(const ComparedRows& rows, std::vector<RowAcrossSides> lines);

} // namespace benchlens
