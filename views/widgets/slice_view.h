#pragma once

#include "items/slice_model.h"

#include <QWidget>

class QComboBox;
class QDoubleSpinBox;
class QHBoxLayout;
class QTableView;

namespace benchlens {

/// A grid of any 2-D slice of a tensor, with the controls that choose the slice and the element in it.
class SliceView : public QWidget
{
    Q_OBJECT

public:
    SliceView();

    /// The slice stays if the shape does.
    void setTensor(const TensorNumbers& numbers, std::shared_ptr<const TensorDiff> diff, Secrets secrets);
    const Slice& slice() const { return m_cells.slice; }
    void goTo(const Shape& position);

signals:
    /// It is another plane, not just another element.
    void sliceChanged();

private:
    void offerAxes();
    void chooseAxis(int Slice::* chosen, int Slice::* other, int axis);
    void showPosition();
    void showCells();
    /// The selected cells, or else all, as far as a spreadsheet has room.
    Table tableToExport() const;

    SliceCells m_cells;
    SliceModel m_model;
    QComboBox* m_rowAxis;
    QComboBox* m_columnAxis;
    QHBoxLayout* m_placeRow;
    QHash<int, QDoubleSpinBox*> m_places; ///< by axis
    QTableView* m_grid;
};

} // namespace benchlens
