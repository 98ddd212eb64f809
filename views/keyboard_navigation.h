#pragma once

#include <QPointer>
#include <QWidget>

namespace benchlens {

/// In every window, Tab goes through the controls as they are laid out, and a ring shows the one that it has reached.
/// Qt's own order is that in which the controls were made, and its ring is missing on charts and faint in the dark.
class KeyboardNavigation : public QObject
{
public:
    explicit KeyboardNavigation(QObject* parent);

protected:
    bool eventFilter(QObject* target, QEvent* event) override;

private:
    QPointer<QWidget> m_ring;
};

/// From left to right and from top to bottom, each group of controls as a whole.
QList<QWidget*> tabStopsOf(const QWidget& window);

} // namespace benchlens
