#include "results/problem.h"

#include "results/text.h"

namespace benchlens {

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
