#pragma once

#include <QLabel>
#include <QTimer>

class QTabWidget;

namespace benchlens {

class LoadQueue;

/// Says in the corner of the tabs that the page on show is not the final one.
class BusySign : public QLabel
{
public:
    /// The tabs must have all their pages.
    BusySign(QTabWidget& pages, const LoadQueue& loading);

private:
    QString currentText() const;
    void follow();

    QTabWidget& m_pages;
    const LoadQueue& m_loading;
    QTimer m_delay;
};

} // namespace benchlens
