#include "base/problem.h"

#include "base/text.h"

namespace benchlens {

Place Place::countedFrom(const Place& start) const
{
    if (line == 0)
        return *this;
    return {line + start.line - 1, line == 1 && column > 0 ? column + start.column - 1 : column};
}

QString Place::describe() const
{
    if (line > 0)
        return column > 0 ? phrase("line %1, column %2", line, column) : phrase("line %1", line);
    return byte >= 0 ? phrase("byte %1", byte) : QString();
}

QString Problem::describe() const
{
    QStringList parts = {path, place.describe(), cause};
    parts.removeAll(QString());
    return parts.join(": ");
}

} // namespace benchlens
