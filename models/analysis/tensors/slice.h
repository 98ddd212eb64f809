#pragma once

#include "results/tensor.h"

#include <optional>

namespace benchlens {

/// A plane through a tensor: two of its axes, and a place along each of the others.
struct Slice {
    Shape shape;
    int rowAxis = -1; ///< -1: there is one row
    int columnAxis = -1;
    Shape position; ///< of one element in it

    /// The last two axes that are longer than 1, at the start of the others.
    static Slice firstOf(const Shape& shape);
    /// As NumPy writes it, with a number or a colon for each axis: "2,:,:". The first colon gives the rows.
    static std::optional<Slice> parse(const QString& text, const Shape& shape);
    QString text() const;

    qint64 rowCount() const { return lengthOf(rowAxis); }
    qint64 columnCount() const { return lengthOf(columnAxis); }
    /// The element's flat index in the tensor.
    qint64 indexAt(qint64 row, qint64 column) const;

private:
    qint64 lengthOf(int axis) const;
};

} // namespace benchlens
