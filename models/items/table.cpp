#include "items/table.h"

#include <numeric>

namespace benchlens {

std::vector<int> Table::allRows() const
{
    std::vector<int> rows(rowCount);
    std::iota(rows.begin(), rows.end(), 0);
    return rows;
}

void Table::markSecondary(const QStringList& titles)
{
    for (Column& column : columns)
        column.isSecondary |= titles.contains(column.title);
}

} // namespace benchlens
