#pragma once

#include "analysis/pivot/pivot.h"
#include "items/table.h"

namespace benchlens {

/// With its title, and what its marks mean.
void printPivotForPeople(const Pivot& pivot, const Table& table, bool isMarkdown);

} // namespace benchlens
