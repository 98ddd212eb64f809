#pragma once

#include "analysis/tensors/slice.h"
#include "analysis/tensors/tensor_diff.h"
#include "analysis/tensors/tensor_numbers.h"
#include "base/secrets.h"
#include "items/table.h"

#include <QAbstractTableModel>
#include <QRect>

namespace benchlens {

/// The cells of a slice, made when they are seen.
struct SliceCells {
    TensorNumbers numbers;
    Slice slice;
    std::shared_ptr<const TensorDiff> diff; ///< marks the cells outside the tolerance
    Secrets secrets = Secrets::Masked;

    QString textAt(qint64 row, qint64 column) const;
    QString previewAt(qint64 row, qint64 column) const;
};

/// Of a very long axis it shows only the part around the slice's position, since a QHeaderView takes memory for each
/// row or column.
class SliceModel : public QAbstractTableModel
{
public:
    static constexpr qint64 longestAxis = 1'000'000;
    static constexpr int isOutsideRole = Qt::UserRole;

    void setCells(SliceCells cells);
    /// The cell of the slice's position.
    QModelIndex positionIndex() const;
    Shape positionAt(const QModelIndex& index) const;
    /// A block of cells, to be copied or saved.
    Table tableOf(const QRect& block) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    qint64 placeAlong(int axis) const { return axis < 0 ? 0 : m_cells.slice.position[axis]; }

    SliceCells m_cells;
    qint64 m_firstRow = 0;
    qint64 m_firstColumn = 0;
};

} // namespace benchlens
