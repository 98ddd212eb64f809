#pragma once

#include <QString>

namespace benchlens {

/// What a column's title means, where one word cannot say it; otherwise empty. A title means the same in every table.
QString helpForColumn(const QString& title);

} // namespace benchlens
