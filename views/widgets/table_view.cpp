#include "widgets/table_view.h"

#include "base/text.h"
#include "items/table_text.h"
#include "items/text_search.h"
#include "widgets/cell_delegate.h"
#include "widgets/controls.h"
#include "widgets/table_export.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QMenu>
#include <QPainter>
#include <QProxyStyle>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QToolTip>

#include <algorithm>
#include <numeric>

namespace benchlens {
namespace {

/// Of a column of texts, in pixels: below the first, secondary columns go; below the second, the table scrolls.
constexpr int readableWidth = 140;
constexpr int leastWidth = 76;

/// Keeps a right-aligned column clear of a left-aligned neighbour.
class RoomyStyle : public QProxyStyle
{
public:
    RoomyStyle()
        : QProxyStyle("Fusion")
    {
    }

    int pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const override
    {
        return metric == PM_FocusFrameHMargin || metric == PM_HeaderMargin
                   ? 4
                   : QProxyStyle::pixelMetric(metric, option, widget);
    }

    /// Fusion cuts a title off where other styles elide it.
    void drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override
    {
        const auto* header = qstyleoption_cast<const QStyleOptionHeader*>(option);
        if (element != CE_HeaderLabel || !header)
            return QProxyStyle::drawControl(element, option, painter, widget);
        QStyleOptionHeader elided = *header;
        const QFontMetrics& font = header->fontMetrics;
        elided.text = withoutSuffixIfTight(header->text, font, header->rect.width());
        const auto* view = qobject_cast<const QHeaderView*>(widget);
        if (view && font.horizontalAdvance(elided.text) > header->rect.width()) {
            constexpr int reach = 20;
            QStringList titles;
            for (int column = std::max(0, header->section - reach);
                 column < std::min(view->count(), header->section + reach); ++column)
                titles.append(view->model()->headerData(column, Qt::Horizontal).toString());
            elided.text = shortenedAmong(titles, header->text, font, header->rect.width());
        }
        QProxyStyle::drawControl(element, &elided, painter, widget);
    }
};

QStringList titlesOf(const Table& table)
{
    QStringList titles;
    for (const Column& column : table.columns)
        titles.append(column.title);
    return titles;
}

} // namespace

TableView::TableView(const QString& name)
{
    setObjectName(name);
    setAccessibleName(name);
    setModel(&m_model);
    auto* roomy = new RoomyStyle;
    roomy->setParent(this);
    setStyle(roomy);
    header()->setStyle(roomy);
    setItemDelegate(new CellDelegate(m_model, this));
    setUniformRowHeights(true);
    setAllColumnsShowFocus(true);
    setSelectionMode(ExtendedSelection);
    setIndentation(14);
    header()->setMinimumSectionSize(24);
    header()->setSectionsMovable(false);
    header()->viewport()->installEventFilter(this);
    header()->setSortIndicator(-1, Qt::AscendingOrder);
    header()->setSortIndicatorClearable(true);
    setSortingEnabled(true);

    const auto remember = [this](const QModelIndex& index) {
        if (m_isArranging)
            return;
        m_openedByUser.insert(m_model.table().keyOf(TableModel::rowOf(index)), isExpanded(index));
        spanRowsBelow(index);
        m_refit.start();
    };
    m_refit.setSingleShot(true);
    connect(&m_refit, &QTimer::timeout, this, [this] {
        measureColumns();
        fitColumns();
    });
    connect(header(), &QHeaderView::sortIndicatorChanged, &m_refit, qOverload<>(&QTimer::start));
    connect(this, &QTreeView::expanded, this, remember);
    connect(this, &QTreeView::collapsed, this, remember);
    connect(header(), &QHeaderView::sectionResized, this, [this](int section) {
        m_hasUserWidths |= !m_isArranging && header()->underMouse() && section + 1 < header()->count();
    });
}

void TableView::setTable(Table table)
{
    QSet<QString> selectedKeys;
    for (const int row : selectedRows())
        selectedKeys.insert(m_model.table().keyOf(row));
    const QString currentKey = currentRow() < 0 ? QString() : m_model.table().keyOf(currentRow());
    const int scrolled = verticalScrollBar()->value();
    {
        const QScopedValueRollback arranging(m_isArranging, true);
        const QStringList titles = titlesOf(table);
        const QString sortedTitle = titlesOf(m_model.table()).value(header()->sortIndicatorSection());
        m_hasUserWidths &= titles == titlesOf(m_model.table());
        setRootIsDecorated(std::ranges::any_of(table.parents, [](int parent) { return parent >= 0; }));
        m_model.setTable(std::move(table));
        header()->setSortIndicator(static_cast<int>(titles.indexOf(sortedTitle)), header()->sortIndicatorOrder());
        openBranches();

        QItemSelection selection;
        for (int row = 0; !selectedKeys.isEmpty() && row < m_model.table().rowCount; ++row) {
            const QString key = m_model.table().keyOf(row);
            if (selectedKeys.contains(key))
                selection.select(m_model.indexOf(row), m_model.indexOf(row, m_model.columnCount() - 1));
            if (key == currentKey)
                selectionModel()->setCurrentIndex(m_model.indexOf(row), QItemSelectionModel::NoUpdate);
        }
        selectionModel()->select(selection, QItemSelectionModel::Select);
        executeDelayedItemsLayout();
        verticalScrollBar()->setValue(scrolled);
        measureColumns();
        fitColumns();
    }
    emit selectedRowsChanged();
}

void TableView::setFilter(const QString& text)
{
    {
        const QScopedValueRollback arranging(m_isArranging, true);
        m_isFiltered = !text.isEmpty();
        m_model.setFilter(text);
        collapseAll();
        openBranches();
    }
    emit selectedRowsChanged();
}

void TableView::setEmptyText(const QString& text)
{
    m_emptyText = text;
    viewport()->update();
}

void TableView::openBranches()
{
    // With a layout pending, Qt notes each branch instead of laying out the tree again for it.
    scheduleDelayedItemsLayout();
    const Table& table = m_model.table();
    const std::vector<int> rows = table.parents.empty() ? std::vector<int>() : m_model.shownRows();
    const bool opensAll = m_isFiltered && rows.size() < 300;
    for (const int row : rows) {
        const QModelIndex index = m_model.indexOf(row);
        if (m_model.rowCount(index) == 0)
            continue;
        const bool startsOpen = !table.startsOpen || table.startsOpen(row);
        if (opensAll || (m_openedByUser.isEmpty() ? startsOpen : m_openedByUser.value(table.keyOf(row), startsOpen))) {
            expand(index);
            spanRowsBelow(index);
        }
    }
    spanRowsBelow({});
}

void TableView::spanRowsBelow(const QModelIndex& parent)
{
    constexpr int mostRows = 500; // each costs a persistent index
    const std::function<bool(int)>& spans = m_model.table().spansColumns;
    for (int row = 0; spans && row < std::min(mostRows, m_model.rowCount(parent)); ++row) {
        if (spans(TableModel::rowOf(m_model.index(row, 0, parent))))
            setFirstColumnSpanned(row, parent, true);
    }
}

int TableView::titleWidth(int column) const
{
    const int arrow = column == header()->sortIndicatorSection() ? header()->height() : 0;
    const QString title = m_model.headerData(column, Qt::Horizontal, Qt::DisplayRole).toString();
    return isHeaderHidden() ? 0 : fontMetrics().horizontalAdvance(title) + 12 + arrow;
}

void TableView::measureColumns()
{
    QStyleOptionViewItem option;
    initViewItemOption(&option);
    m_wantedWidths.assign(m_model.columnCount(), 0);
    for (int column = 0; column < m_model.columnCount(); ++column)
        m_wantedWidths[column] = titleWidth(column);
    const Table& table = m_model.table();
    const std::vector<int> rows = table.rowCount <= 500 ? table.allRows() : std::vector<int>();
    m_emptyColumns.clear();
    for (int column = 1; column < m_model.columnCount() && !rows.empty(); ++column) {
        if (!table.columns[column].glyph && std::ranges::all_of(rows, &QString::isEmpty, table.columns[column].text))
            m_emptyColumns.push_back(column);
    }

    QModelIndex index = m_model.index(0, 0);
    for (int count = 0; index.isValid() && count < 80; ++count, index = indexBelow(index)) {
        if (isFirstColumnSpanned(index.row(), index.parent()))
            continue;
        int indent = rootIsDecorated() ? indentation() : 0;
        for (QModelIndex above = index.parent(); above.isValid(); above = above.parent())
            indent += indentation();
        for (int column = 0; column < m_model.columnCount(); ++column) {
            const int width = itemDelegate()->sizeHint(option, index.siblingAtColumn(column)).width();
            m_wantedWidths[column] = std::max(m_wantedWidths[column], width + (column == 0 ? indent : 0));
        }
    }
}

std::vector<int> TableView::fittedWidths() const
{
    const std::vector<Column>& columns = m_model.table().columns;
    const int room = m_showsAllInFull ? std::numeric_limits<int>::max() : viewport()->width();
    const int sorted = header()->sortIndicatorSection();
    std::vector<int> widths = m_wantedWidths;
    for (int& width : widths)
        width = std::max(width, header()->minimumSectionSize());
    const auto isCrowded = [&] { return std::reduce(widths.begin(), widths.end()) > room; };
    const auto cutTextsDownTo = [&](int least) {
        for (int limit = 2 * viewport()->width(); limit >= least && isCrowded(); limit -= 4) {
            for (size_t column = 0; column < widths.size(); ++column) {
                if (!columns[column].number)
                    widths[column] = std::min(widths[column], column == 0 && widths.size() > 2 ? 5 * limit / 2 : limit);
            }
        }
    };
    // Numbers keep their room. Empty columns give way first, then the widest texts, and the names last.
    for (const int column : isCrowded() ? m_emptyColumns : std::vector<int>())
        widths[column] = 0;
    const std::vector<int> uncut = widths;
    cutTextsDownTo(readableWidth);
    if (isCrowded()) {
        widths = uncut;
        for (int column = 0; column < std::ssize(widths); ++column)
            widths[column] = columns[column].isSecondary && column != sorted ? 0 : widths[column];
    }
    cutTextsDownTo(leastWidth);
    if (sorted >= 0 && sorted < std::ssize(widths) && widths[sorted] > 0)
        widths[sorted] = std::max(widths[sorted], std::min(titleWidth(sorted), 160));
    return widths;
}

void TableView::fitColumns()
{
    const QScopedValueRollback arranging(m_isArranging, true);
    const std::vector<Column>& columns = m_model.table().columns;
    for (int column = 0; column < m_model.columnCount(); ++column)
        setColumnHidden(column, isColumnHidden(column) &&
                                    (columns[column].isSecondary || std::ranges::count(m_emptyColumns, column) > 0));
    // While a new table is being set, the widths are still those of the old one.
    if (m_hasUserWidths || m_wantedWidths.empty() || m_wantedWidths.size() != columns.size())
        return;
    std::vector<int> widths = fittedWidths();
    // Numbers stay near their names, rather than at the far edge.
    const int spare = viewport()->width() - std::reduce(widths.begin(), widths.end());
    const bool endsInNumbers = columns.back().isRightAligned() && spare > 0;
    if (isHeaderHidden() || endsInNumbers)
        widths.front() += isHeaderHidden() ? spare : std::min(spare, readableWidth);
    header()->setStretchLastSection(false);
    for (int column = 0; column < std::ssize(widths); ++column) {
        setColumnHidden(column, widths[column] == 0);
        setColumnWidth(column, widths[column]);
    }
    header()->setStretchLastSection(!endsInNumbers);
}

std::vector<int> TableView::selectedRows() const
{
    std::vector<int> rows;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        for (int row = range.top(); range.isValid() && range.left() == 0 && row <= range.bottom(); ++row)
            rows.push_back(TableModel::rowOf(m_model.index(row, 0, range.parent())));
    }
    return rows;
}

std::vector<int> TableView::selectedBranches() const
{
    const Table& table = m_model.table();
    std::vector<bool> isTaken(table.rowCount);
    for (const int row : selectedRows())
        isTaken[row] = true;
    std::vector<int> rows;
    for (const int row : m_model.shownRows()) {
        isTaken[row] = isTaken[row] || (table.parentOf(row) >= 0 && isTaken[table.parentOf(row)]);
        if (isTaken[row])
            rows.push_back(row);
    }
    return rows;
}

int TableView::currentRow() const
{
    return currentIndex().isValid() && selectionModel()->isSelected(currentIndex()) ? TableModel::rowOf(currentIndex())
                                                                                    : -1;
}

void TableView::selectRow(int row)
{
    selectionModel()->setCurrentIndex(m_model.indexOf(row),
                                      QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
}

void TableView::selectRows(const std::vector<int>& rows)
{
    QItemSelection selection;
    for (const int row : rows)
        selection.select(m_model.indexOf(row), m_model.indexOf(row, m_model.columnCount() - 1));
    selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
}

std::vector<int> TableView::rowsToExport() const
{
    const std::vector<int> rows = selectedBranches();
    return selectedRows().size() > 1 ? rows : m_model.shownRows();
}

bool TableView::eventFilter(QObject* watched, QEvent* event)
{
    if (watched != header()->viewport() || event->type() != QEvent::ToolTip)
        return QTreeView::eventFilter(watched, event);
    const auto* hover = dynamic_cast<const QHelpEvent*>(event);
    const int column = header()->logicalIndexAt(hover->pos());
    const QString title = m_model.headerData(column, Qt::Horizontal, Qt::DisplayRole).toString();
    const QString help = m_model.headerData(column, Qt::Horizontal, Qt::WhatsThisRole).toString();
    QToolTip::showText(hover->globalPos(), plainToolTip((title + u'\n' + help).trimmed()), header());
    return true;
}

void TableView::contextMenuEvent(QContextMenuEvent* event)
{
    QMenu menu;
    menu.addActions(actions());
    menu.addSeparator();
    if (!isHeaderHidden()) {
        QAction* all = menu.addAction(Tr::tr("Show all columns in &full"), this, [this](bool isOn) {
            m_showsAllInFull = isOn;
            m_hasUserWidths = false;
            fitColumns();
        });
        all->setCheckable(true);
        all->setChecked(m_showsAllInFull);
    }
    addExportActions(menu, this, m_model.table(), rowsToExport(),
                     selectedRows().size() > 1 ? Tr::tr("selection") : Tr::tr("table"));
    menu.exec(event->globalPos());
}

void TableView::keyPressEvent(QKeyEvent* event)
{
    if (event->matches(QKeySequence::Copy) && !selectedRows().empty())
        QGuiApplication::clipboard()->setText(plainTable(m_model.table(), selectedBranches()));
    else if (event->key() == Qt::Key_Escape && !window()->inherits("QDialog"))
        clearSelection();
    else
        QTreeView::keyPressEvent(event);
}

void TableView::paintEvent(QPaintEvent* event)
{
    QTreeView::paintEvent(event);
    if (m_model.rowCount() > 0)
        return;
    QPainter painter(viewport());
    painter.setPen(palette().placeholderText().color());
    const QString ofFilter = m_model.isFilterTooSlow() ? tooSlowText() : Tr::tr("Nothing matches the filter.");
    painter.drawText(viewport()->rect().adjusted(16, 0, -16, 0), Qt::AlignCenter | Qt::TextWordWrap,
                     m_isFiltered && m_model.table().rowCount > 0 ? ofFilter : m_emptyText);
}

void TableView::resizeEvent(QResizeEvent* event)
{
    QTreeView::resizeEvent(event);
    fitColumns();
}

void TableView::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected)
{
    QTreeView::selectionChanged(selected, deselected);
    if (!m_isArranging)
        emit selectedRowsChanged();
}

} // namespace benchlens
