#pragma once

#include "workspace/probe_queue.h"
#include "workspace/selection.h"

#include <QMainWindow>

class QStackedWidget;

namespace benchlens {

class AutotunePage;
class ComparePage;
class DetailsPanel;
class HistoryPage;
class MachinesPage;
class Page;
class RunsPanel;
class WelcomePage;

/// Wires the pages and panels to one workspace and one selection.
class MainWindow : public QMainWindow
{
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    void open(const QStringList& paths, const ReadOptions& options = {});
    void openExamples();
    void setSecrets(Secrets secrets) { m_selection.setSecrets(secrets); }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addPage(Page* page, const QString& title);
    QDockWidget* addDock(const QString& name, QWidget* content, Qt::DockWidgetArea area);
    void addProblemsDock();
    /// Gives the actions that the welcome page offers too.
    QList<QAction*> addFileMenu();
    void addViewMenu();
    /// With its dock. Gives the action that the welcome page offers too.
    QAction* addProbeMenu();
    void addHelpMenu();

    void chooseFirstPage(const std::vector<Side>& opened);
    void showComparison();
    void showWelcomeIfEmpty();
    void showDetails();

    Workspace m_workspace;
    Selection m_selection{m_workspace};
    ProbeQueue m_probe;

    QStackedWidget* m_centre = nullptr;
    WelcomePage* m_welcome = nullptr;
    QTabWidget* m_pages = nullptr;
    ComparePage* m_compare = nullptr;
    HistoryPage* m_history = nullptr;
    MachinesPage* m_machines = nullptr;
    AutotunePage* m_autotune = nullptr;
    Page* m_tensor = nullptr;
    RunsPanel* m_runs = nullptr;
    DetailsPanel* m_details = nullptr;
    QList<QDockWidget*> m_sideDocks;
    QDockWidget* m_problems = nullptr;
    QDockWidget* m_jobs = nullptr;
    QByteArray m_layout; ///< of the docks, while the welcome page hides them
};

} // namespace benchlens
