#pragma once

#include "items/details.h"
#include "workspace/selection.h"

#include <QWidget>

class QVBoxLayout;

namespace benchlens {

/// A tab of the window. It does no work while it is hidden.
class Page : public QWidget
{
    Q_OBJECT

public:
    const Details& details() const { return m_details; }

signals:
    void detailsChanged();

protected:
    explicit Page(Selection& selection);

    /// Calls refresh() soon, once, and not before the page is seen.
    void invalidate();
    virtual void refresh() = 0;
    void setDetails(Details details);
    Selection& selection() const { return m_selection; }
    QVBoxLayout& column() const { return *m_column; }

    void showEvent(QShowEvent* event) override;

private:
    void refreshIfStale();

    Selection& m_selection;
    QVBoxLayout* m_column;
    Details m_details;
    bool m_isStale = true;
};

} // namespace benchlens
