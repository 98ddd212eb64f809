#pragma once

class QString;
class QWidget;

namespace benchlens {

/// Opens the manual that is built into the program, at a page such as "history.md".
void showManual(QWidget& parent, const QString& page);

} // namespace benchlens
