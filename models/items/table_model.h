#pragma once

#include "items/table.h"

#include <QAbstractItemModel>

#include <span>

namespace benchlens {

/// Shows any Table, flat or as a tree. It sorts and filters a vector of rows, and persistent indexes follow.
class TableModel : public QAbstractItemModel
{
    Q_OBJECT

public:
    using QAbstractItemModel::QAbstractItemModel;

    void setTable(Table table);
    const Table& table() const { return m_table; }
    /// Of all the names. The header shows it, so the cells need not.
    const QString& sharedEnding() const { return m_sharedEnding; }
    /// Keeps the rows that match, with everything above and below them.
    void setFilter(const QString& text);
    /// Then no row is shown, since some of them would pass for all that match.
    bool isFilterTooSlow() const { return m_isFilterTooSlow; }

    /// The table's row behind an index.
    static int rowOf(const QModelIndex& index) { return static_cast<int>(index.internalId()); }
    /// Invalid for a row that the filter hides.
    QModelIndex indexOf(int row, int column = 0) const;
    /// The shown rows at and below `row`, from top to bottom; -1 for all.
    std::vector<int> shownRows(int row = -1) const;

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& index) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    /// Column -1 gives the table's own order.
    void sort(int column, Qt::SortOrder order) override;

private:
    std::span<const int> childrenOf(int row) const;
    void sortRows();
    void filterRows();
    void arrangeRows();
    void changeLayout(void (TableModel::*change)());

    Table m_table;
    QString m_sharedEnding;
    QString m_filter;
    bool m_isFilterTooSlow = false;
    int m_sortColumn = -1;
    Qt::SortOrder m_sortOrder = Qt::AscendingOrder;

    std::vector<int> m_sorted;
    std::vector<bool> m_isShown;
    std::vector<int> m_children;             ///< the shown rows, those of one parent together
    std::vector<int> m_childStarts = {0, 0}; ///< into m_children, by parent + 1
    std::vector<int> m_places;               ///< each row's place among its shown siblings
};

} // namespace benchlens
