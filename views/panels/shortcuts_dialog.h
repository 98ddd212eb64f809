#pragma once

class QMenuBar;

namespace benchlens {

/// Lists the keys of the menus' actions, and those that tables and charts take.
void showShortcuts(QMenuBar& menus);

} // namespace benchlens
