#pragma once

#include "items/table.h"
#include "results/problem.h"

namespace benchlens {

Table problemsTable(std::vector<Problem> problems);

} // namespace benchlens
