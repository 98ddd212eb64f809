#include "pages/page.h"

#include <QVBoxLayout>

namespace benchlens {

Page::Page(Selection& selection)
    : m_selection(selection)
    , m_column(new QVBoxLayout(this))
{
    m_column->setContentsMargins(4, 6, 4, 0);
    m_column->setSpacing(4);
}

void Page::invalidate()
{
    m_isStale = true;
    QMetaObject::invokeMethod(this, &Page::refreshIfStale, Qt::QueuedConnection);
}

void Page::setDetails(Details details)
{
    m_details = std::move(details);
    emit detailsChanged();
}

void Page::showEvent(QShowEvent* /*event*/)
{
    refreshIfStale();
}

void Page::refreshIfStale()
{
    if (isVisible() && std::exchange(m_isStale, false))
        refresh();
}

} // namespace benchlens
