#pragma once

#include "items/table.h"

class QMenu;
class QWidget;

namespace benchlens {

/// Offers to copy or save the rows in each format. `what` names them in the menu.
void addExportActions(QMenu& menu, QWidget* parent, const Table& table, const std::vector<int>& rows,
                      const QString& what);

} // namespace benchlens
