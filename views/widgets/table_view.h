#pragma once

#include "items/table_model.h"

#include <QSet>
#include <QTimer>
#include <QTreeView>

namespace benchlens {

/// Any Table in the window. It sorts, filters, copies and saves, and keeps its selection across new tables.
class TableView : public QTreeView
{
    Q_OBJECT

public:
    explicit TableView(const QString& name);

    void setTable(Table table);
    const TableModel& tableModel() const { return m_model; }
    void setFilter(const QString& text);
    /// Stands in the view while it has no rows.
    void setEmptyText(const QString& text);

    /// Rows of the table, in no special order.
    std::vector<int> selectedRows() const;
    /// The selected rows with everything below them, from top to bottom.
    std::vector<int> selectedBranches() const;
    /// The current row if it is selected, or else -1.
    int currentRow() const;
    void selectRow(int row);
    void selectRows(const std::vector<int>& rows);

signals:
    /// Also after a new table, since its rows are other rows.
    void selectedRowsChanged();

protected:
    /// Gives the titles their tooltips.
    bool eventFilter(QObject* watched, QEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;

private:
    void openBranches();
    void spanRowsBelow(const QModelIndex& parent);
    /// With room for the arrow, if it is the sorted column.
    int titleWidth(int column) const;
    void measureColumns();
    /// 0 for a column that is left out.
    std::vector<int> fittedWidths() const;
    void fitColumns();
    /// The selection if it has several rows, or else every row that is shown.
    std::vector<int> rowsToExport() const;

    TableModel m_model;
    QString m_emptyText;
    QHash<QString, bool> m_openedByUser; ///< by key
    bool m_isFiltered = false;
    bool m_isArranging = false; ///< changes are the view's own, not the user's
    bool m_hasUserWidths = false;
    bool m_showsAllInFull = false;
    QTimer m_refit; ///< once, however many branches open together
    std::vector<int> m_wantedWidths;
    std::vector<int> m_emptyColumns; ///< looked for in short tables only
};

} // namespace benchlens
