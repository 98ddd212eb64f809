#include "items/table_model.h"

#include "base/text.h"
#include "items/natural_order.h"
#include "items/short_names.h"
#include "items/text_search.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace benchlens {
namespace {

Qt::Alignment alignmentOf(const Column& column)
{
    return Qt::AlignVCenter | (column.isRightAligned() ? Qt::AlignRight : Qt::AlignLeft);
}

} // namespace

void TableModel::setTable(Table table)
{
    beginResetModel();
    m_table = std::move(table);
    m_sharedEnding = sharedEndingOf(m_table, m_table.allRows());
    sortRows();
    filterRows();
    arrangeRows();
    endResetModel();
}

void TableModel::setFilter(const QString& text)
{
    m_filter = text;
    changeLayout(&TableModel::filterRows);
}

void TableModel::sort(int column, Qt::SortOrder order)
{
    m_sortColumn = column;
    m_sortOrder = order;
    changeLayout(&TableModel::sortRows);
}

void TableModel::changeLayout(void (TableModel::*change)())
{
    emit layoutAboutToBeChanged();
    (this->*change)();
    arrangeRows();
    const QModelIndexList before = persistentIndexList();
    QModelIndexList after;
    for (const QModelIndex& index : before)
        after.append(indexOf(rowOf(index), index.column()));
    changePersistentIndexList(before, after);
    emit layoutChanged();
}

void TableModel::sortRows()
{
    m_sorted = m_table.allRows();
    if (m_sortColumn < 0 || m_sortColumn >= columnCount())
        return;
    const Column& column = m_table.columns[m_sortColumn];
    const bool rises = m_sortOrder == Qt::AscendingOrder;
    if (column.number) {
        std::vector<double> numbers(m_sorted.size());
        std::ranges::transform(m_sorted, numbers.begin(), column.number);
        const auto comesFirst = [rises](double left, double right) {
            return std::isnan(right) ? !std::isnan(left) : rises ? left < right : left > right;
        };
        std::ranges::stable_sort(m_sorted, comesFirst, [&](int row) { return numbers[row]; });
    } else {
        QStringList texts(m_table.rowCount);
        std::ranges::transform(m_sorted, texts.begin(), column.text);
        m_sorted = naturalOrder(texts, m_sortOrder);
    }
}

void TableModel::filterRows()
{
    const bool showsAll = m_filter.isEmpty();
    m_isShown.assign(m_table.rowCount, showsAll);
    m_isFilterTooSlow = false;
    if (showsAll)
        return;
    TextSearch search(m_filter);
    for (int row = 0; row < m_table.rowCount; ++row) {
        const int parent = m_table.parentOf(row);
        const auto matches = [&](const Column& column) { return search.isIn(column.text(row)); };
        const auto holdsMatch = [&] {
            return m_table.searchTexts ? std::ranges::any_of(m_table.searchTexts(row),
                                                             [&](const QString& text) { return search.isIn(text); })
                                       : search.isIn(m_table.nameOf(row));
        };
        m_isShown[row] = (parent >= 0 && m_isShown[parent]) || holdsMatch() ||
                         (m_table.searchesAllColumns && std::ranges::any_of(m_table.columns, matches));
    }
    m_isFilterTooSlow = search.hasGivenUp();
    if (m_isFilterTooSlow)
        m_isShown.assign(m_table.rowCount, false);
    for (int row = static_cast<int>(m_table.parents.size()) - 1; row >= 0; --row) {
        if (m_isShown[row] && m_table.parentOf(row) >= 0)
            m_isShown[m_table.parentOf(row)] = true;
    }
}

void TableModel::arrangeRows()
{
    m_childStarts.assign(m_table.rowCount + 2, 0);
    m_places.assign(m_table.rowCount, -1);
    for (const int row : m_sorted) {
        if (m_isShown[row])
            m_places[row] = m_childStarts[m_table.parentOf(row) + 2]++;
    }
    std::partial_sum(m_childStarts.begin(), m_childStarts.end(), m_childStarts.begin());
    m_children.resize(m_childStarts.back());
    for (int row = 0; row < m_table.rowCount; ++row) {
        if (m_isShown[row])
            m_children[m_childStarts[m_table.parentOf(row) + 1] + m_places[row]] = row;
    }
}

std::span<const int> TableModel::childrenOf(int row) const
{
    return std::span(m_children).subspan(m_childStarts[row + 1], m_childStarts[row + 2] - m_childStarts[row + 1]);
}

QModelIndex TableModel::indexOf(int row, int column) const
{
    return row < 0 || m_places[row] < 0 ? QModelIndex() : createIndex(m_places[row], column, row);
}

std::vector<int> TableModel::shownRows(int row) const
{
    std::vector<int> rows;
    for (std::vector<int> waiting = {row}; !waiting.empty();) {
        const int next = waiting.back();
        waiting.pop_back();
        if (next >= 0)
            rows.push_back(next);
        const std::span<const int> children = childrenOf(next);
        waiting.insert(waiting.end(), children.rbegin(), children.rend());
    }
    return rows;
}

QModelIndex TableModel::index(int row, int column, const QModelIndex& parent) const
{
    if (!hasIndex(row, column, parent))
        return {};
    return createIndex(row, column, childrenOf(parent.isValid() ? rowOf(parent) : -1)[row]);
}

QModelIndex TableModel::parent(const QModelIndex& index) const
{
    return index.isValid() ? indexOf(m_table.parentOf(rowOf(index))) : QModelIndex();
}

int TableModel::rowCount(const QModelIndex& parent) const
{
    return parent.column() > 0 ? 0 : static_cast<int>(childrenOf(parent.isValid() ? rowOf(parent) : -1).size());
}

int TableModel::columnCount(const QModelIndex& /*parent*/) const
{
    return static_cast<int>(m_table.columns.size());
}

QVariant TableModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const Column& column = m_table.columns[index.column()];
    if (role == Qt::DisplayRole)
        return printable(elidedMiddle(column.text(rowOf(index)), 400));
    return role == Qt::TextAlignmentRole ? QVariant(alignmentOf(column)) : QVariant();
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount())
        return {};
    const Column& column = m_table.columns[section];
    if (role == Qt::DisplayRole)
        return printable(section == 0 ? titleWithEnding(column.title, m_sharedEnding) : column.title);
    if (role == Qt::WhatsThisRole)
        return column.help;
    return role == Qt::TextAlignmentRole ? QVariant(alignmentOf(column)) : QVariant();
}

} // namespace benchlens
