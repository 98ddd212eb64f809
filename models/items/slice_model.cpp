#include "items/slice_model.h"

#include "base/text.h"
#include "items/tensor_text.h"

namespace benchlens {

QString SliceCells::textAt(qint64 row, qint64 column) const
{
    const qint64 index = slice.indexAt(row, column);
    if (!numbers.subtracted)
        return elementText(*numbers.tensor, index, secrets);
    const double difference = numbers.at(index);
    return std::isnan(difference) ? exactNumber(difference) : errorText(difference);
}

QString SliceCells::previewAt(qint64 row, qint64 column) const
{
    return numbers.subtracted ? textAt(row, column)
                              : elementPreview(*numbers.tensor, slice.indexAt(row, column), secrets);
}

void SliceModel::setCells(SliceCells cells)
{
    beginResetModel();
    m_cells = std::move(cells);
    const auto firstShown = [](qint64 place, qint64 length) {
        return std::max<qint64>(0, std::min(place - longestAxis / 2, length - longestAxis));
    };
    m_firstRow = firstShown(placeAlong(m_cells.slice.rowAxis), m_cells.slice.rowCount());
    m_firstColumn = firstShown(placeAlong(m_cells.slice.columnAxis), m_cells.slice.columnCount());
    endResetModel();
}

QModelIndex SliceModel::positionIndex() const
{
    return index(static_cast<int>(placeAlong(m_cells.slice.rowAxis) - m_firstRow),
                 static_cast<int>(placeAlong(m_cells.slice.columnAxis) - m_firstColumn));
}

Shape SliceModel::positionAt(const QModelIndex& index) const
{
    const Slice& slice = m_cells.slice;
    return positionOf(slice.indexAt(m_firstRow + index.row(), m_firstColumn + index.column()), slice.shape);
}

Table SliceModel::tableOf(const QRect& block) const
{
    const auto cells = std::make_shared<const SliceCells>(m_cells);
    const qint64 top = m_firstRow + block.top();
    Table table{.rowCount = block.height(), .columns = {{Tr::tr("Row"), [top](int row) { return asText(top + row); }}}};
    table.data.push_back({"row", [top](int row) { return top + row; }});
    for (qint64 column = m_firstColumn + block.left(); column <= m_firstColumn + block.right(); ++column) {
        table.columns.push_back({asText(column), [=](int row) { return cells->textAt(top + row, column); }});
        table.data.push_back({asText(column), [=](int row) {
                                  const qint64 index = cells->slice.indexAt(top + row, column);
                                  return cells->numbers.subtracted
                                             ? cells->numbers.at(index)
                                             : elementJson(*cells->numbers.tensor, index, cells->secrets);
                              }});
    }
    return table;
}

int SliceModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() || !m_cells.numbers.tensor
               ? 0
               : static_cast<int>(std::min(longestAxis, m_cells.slice.rowCount()));
}

int SliceModel::columnCount(const QModelIndex& parent) const
{
    return rowCount(parent) == 0 ? 0 : static_cast<int>(std::min(longestAxis, m_cells.slice.columnCount()));
}

QVariant SliceModel::data(const QModelIndex& index, int role) const
{
    const qint64 row = m_firstRow + index.row();
    const qint64 column = m_firstColumn + index.column();
    if (role == Qt::DisplayRole)
        return printable(elidedMiddle(m_cells.previewAt(row, column), 400));
    if (role == isOutsideRole)
        return m_cells.diff && m_cells.diff->errorAt(m_cells.slice.indexAt(row, column)).isOutside;
    if (role == Qt::TextAlignmentRole)
        return QVariant(Qt::AlignVCenter | (m_cells.numbers.tensor->type.isNumeric() ? Qt::AlignRight : Qt::AlignLeft));
    return {};
}

QVariant SliceModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    return role == Qt::DisplayRole ? asText(section + (orientation == Qt::Vertical ? m_firstRow : m_firstColumn))
                                   : QVariant();
}

} // namespace benchlens
