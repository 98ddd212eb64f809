#include "panels/busy_sign.h"

#include "base/text.h"
#include "pages/page.h"

#include <QTabWidget>

namespace benchlens {

BusySign::BusySign(QTabWidget& pages, const LoadQueue& loading)
    : m_pages(pages)
    , m_loading(loading)
{
    QFont bold = font();
    bold.setBold(true);
    setFont(bold);
    setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    setContentsMargins(0, 4, 8, 4);
    setMinimumWidth(fontMetrics().horizontalAdvance(Tr::tr("Updating…")) + 12);
    pages.setCornerWidget(this);

    m_delay.setSingleShot(true);
    m_delay.setInterval(150); // most answers come sooner, and a sign for each would only flicker
    connect(&m_delay, &QTimer::timeout, this, [this] { setText(currentText()); });
    connect(&pages, &QTabWidget::currentChanged, this, &BusySign::follow);
    for (const Page* page : pages.findChildren<Page*>())
        connect(page, &Page::busyChanged, this, &BusySign::follow);
    connect(&loading, &LoadQueue::progressed, this, &BusySign::follow);
    connect(&loading, &LoadQueue::becameIdle, this, &BusySign::follow);
}

QString BusySign::currentText() const
{
    const auto* page = qobject_cast<const Page*>(m_pages.currentWidget());
    return m_loading.isBusy() ? Tr::tr("Loading…") : page && page->isBusy() ? Tr::tr("Updating…") : QString();
}

void BusySign::follow()
{
    if (currentText().isEmpty())
        m_delay.stop();
    if (currentText().isEmpty() || !text().isEmpty())
        setText(currentText());
    else if (!m_delay.isActive())
        m_delay.start();
}

} // namespace benchlens
