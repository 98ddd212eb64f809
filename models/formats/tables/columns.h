#pragma once

#include "formats/tables/plain_table.h"

namespace benchlens {

struct TableColumn : ColumnChoice {
    size_t place;
    Header meaning;
    bool isChosen = false;     ///< by the user
    bool namesVariant = false; ///< a setting with a few values side by side
    bool isSettled = false;    ///< while roles are being found
};

struct TableColumns {
    std::vector<TableColumn> all;
    QStringList missing; ///< headers that the user named and the table lacks

    std::vector<const TableColumn*> with(ColumnRole role) const;
    /// Null if there is none.
    const TableColumn* first(ColumnRole role) const;
    /// Those whose cells say which run a row is of.
    std::vector<const TableColumn*> ofRun() const;
    /// Whether the headers alone show benchmark results, so that the table is read without the user naming it.
    bool arePlainlyResults() const;
};

/// The user's choices first, then the headers, and for the rest what the cells look like.
TableColumns findColumns(const PlainTable& table, const QStringList& choices);

/// Equal for rows whose cells in these columns are equal.
std::string rowKey(const PlainTable& table, size_t row, std::span<const TableColumn* const> columns);

} // namespace benchlens
