#include "keyboard_navigation.h"

#include <QApplication>
#include <QKeyEvent>
#include <QPainter>
#include <QTextBrowser>

#include <algorithm>

namespace benchlens {
namespace {

class FocusRing : public QWidget
{
public:
    explicit FocusRing(QWidget* control)
        : QWidget(control)
    {
        setObjectName("focus ring");
        setAttribute(Qt::WA_TransparentForMouseEvents);
        resize(control->size());
        show();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(QApplication::palette().link(), 2));
        painter.drawRoundedRect(QRectF(rect()).adjusted(1, 1, -1, -1), 2, 2);
    }
};

QList<QWidget*> childrenInReadingOrder(const QWidget& parent)
{
    QList<QWidget*> children = parent.findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
    children.removeIf(
        [](const QWidget* child) { return child->isWindow() || !child->isVisible() || !child->isEnabled(); });
    std::ranges::stable_sort(children, {}, &QWidget::y);
    for (auto first = children.begin(); first != children.end();) {
        const int bottom = (*first)->geometry().bottom();
        const auto end =
            std::find_if(first + 1, children.end(), [&](const QWidget* child) { return child->y() >= bottom; });
        std::ranges::stable_sort(first, end, {}, &QWidget::x);
        first = end;
    }
    return children;
}

/// To type it, or to go through links.
bool usesTabItself(const QWidget* control)
{
    const auto* browser = qobject_cast<const QTextBrowser*>(control);
    const QVariant isReadOnly = control->property("readOnly");
    return browser ? browser->openLinks() : control->property("tabChangesFocus") == false && isReadOnly == false;
}

} // namespace

QList<QWidget*> tabStopsOf(const QWidget& window)
{
    QList<QWidget*> stops;
    for (QWidget* child : childrenInReadingOrder(window)) {
        if ((child->focusPolicy() & Qt::TabFocus) && !child->focusProxy())
            stops.append(child);
        stops += tabStopsOf(*child);
    }
    return stops;
}

KeyboardNavigation::KeyboardNavigation(QObject* parent)
    : QObject(parent)
{
    QApplication::instance()->installEventFilter(this);
}

bool KeyboardNavigation::eventFilter(QObject* target, QEvent* event)
{
    const QEvent::Type type = event->type();
    if (type != QEvent::KeyPress && type != QEvent::FocusIn && type != QEvent::FocusOut && type != QEvent::Resize)
        return false;
    QWidget* control = QApplication::focusWidget();
    if (m_ring && target == m_ring->parent() && type == QEvent::Resize)
        m_ring->resize(m_ring->parentWidget()->size());
    if (m_ring && target == m_ring->parent() && type == QEvent::FocusOut)
        delete m_ring;
    if (target != control)
        return false;
    if (type == QEvent::FocusIn && !m_ring &&
        QList{Qt::TabFocusReason, Qt::BacktabFocusReason, Qt::ShortcutFocusReason}.contains(
            static_cast<QFocusEvent*>(event)->reason()))
        m_ring = new FocusRing(control);
    if (type != QEvent::KeyPress)
        return false;

    const auto* press = static_cast<QKeyEvent*>(event);
    if ((press->key() != Qt::Key_Tab && press->key() != Qt::Key_Backtab) ||
        (press->modifiers() & (Qt::ControlModifier | Qt::AltModifier)) || QApplication::activePopupWidget() ||
        usesTabItself(control))
        return false;
    const QList<QWidget*> stops = tabStopsOf(*control->window());
    if (!stops.contains(control))
        return false;
    const bool goesBack = press->key() == Qt::Key_Backtab || (press->modifiers() & Qt::ShiftModifier);
    stops[(stops.indexOf(control) + (goesBack ? stops.size() - 1 : 1)) % stops.size()]->setFocus(
        goesBack ? Qt::BacktabFocusReason : Qt::TabFocusReason);
    return true;
}

} // namespace benchlens
