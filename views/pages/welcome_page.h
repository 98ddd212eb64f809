#pragma once

#include <QWidget>

class QLabel;
class QVBoxLayout;

namespace benchlens {

/// What an empty window offers.
class WelcomePage : public QWidget
{
    Q_OBJECT

public:
    /// A button for each action.
    explicit WelcomePage(const QList<QAction*>& actions);

    void setRecent(const QList<QStringList>& recent);

signals:
    void openRequested(const QStringList& paths);

private:
    QLabel* m_recentTitle;
    QVBoxLayout* m_recent;
};

/// One line for paths that were opened together.
QString recentLabel(const QStringList& paths);

} // namespace benchlens
