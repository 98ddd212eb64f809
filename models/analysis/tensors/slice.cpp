#include "analysis/tensors/slice.h"

#include "base/text.h"

#include <QRegularExpression>

#include <algorithm>

namespace benchlens {

Slice Slice::firstOf(const Shape& shape)
{
    Slice slice{.shape = shape, .position = Shape(shape.size())};
    for (int axis = static_cast<int>(shape.size()) - 1; axis >= 0 && slice.columnAxis < 0; --axis) {
        if (shape[axis] != 1)
            slice.columnAxis = std::exchange(slice.rowAxis, axis);
    }
    return slice;
}

std::optional<Slice> Slice::parse(const QString& text, const Shape& shape)
{
    const QStringList parts = QString(text).remove(QRegularExpression(R"([\s\[\]])")).split(u',');
    if (parts.size() != std::ssize(shape) || parts.count(":") > 2)
        return std::nullopt;
    Slice slice{.shape = shape, .position = Shape(shape.size())};
    for (int axis = 0; axis < parts.size(); ++axis) {
        bool isNumber = false;
        const qint64 place = parts[axis].toLongLong(&isNumber);
        if (parts[axis] == ":")
            (slice.rowAxis < 0 ? slice.rowAxis : slice.columnAxis) = axis;
        else if (!isNumber || place < -shape[axis] || place >= shape[axis])
            return std::nullopt;
        slice.position[axis] = place < 0 ? place + shape[axis] : place;
    }
    return slice;
}

QString Slice::text() const
{
    QStringList parts;
    for (int axis = 0; axis < std::ssize(shape); ++axis)
        parts.append(axis == rowAxis || axis == columnAxis ? ":" : asText(position[axis]));
    return parts.join(u',');
}

qint64 Slice::indexAt(qint64 row, qint64 column) const
{
    qint64 index = 0;
    for (int axis = 0; axis < std::ssize(shape); ++axis)
        index = index * shape[axis] + (axis == rowAxis ? row : axis == columnAxis ? column : position[axis]);
    return index;
}

qint64 Slice::lengthOf(int axis) const
{
    return std::ranges::count(shape, 0) > 0 ? 0 : axis < 0 ? 1 : shape[axis];
}

} // namespace benchlens
