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
        return column > 0 ? Tr::tr("line %1, column %2").arg(asText(line), asText(column))
                          : Tr::tr("line %1").arg(line);
    return byte >= 0 ? Tr::tr("byte %1").arg(byte) : QString();
}

QString Problem::describe() const
{
    QStringList parts = {path, place.describe(), cause};
    parts.removeAll(QString());
    return parts.join(": ");
}

} // namespace benchlens
