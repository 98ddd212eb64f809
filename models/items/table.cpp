#include "items/table.h"

#include <numeric>

namespace benchlens {

std::vector<int> Table::allRows() const
{
    std::vector<int> rows(rowCount);
    std::iota(rows.begin(), rows.end(), 0);
    return rows;
}

} // namespace benchlens
