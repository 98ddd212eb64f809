#pragma once

#include "base/problem.h"
#include "items/table.h"

namespace benchlens {

Table problemsTable(std::vector<Problem> problems);

} // namespace benchlens
