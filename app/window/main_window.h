#pragma once

#include "probe/probe_queue.h"
#include "widgets/view_binding.h"
#include "workspace/document.h"

#include <QMainWindow>

class QStackedWidget;

namespace benchlens {

class AutotunePage;
class ComparePage;
class DetailsPanel;
class ExplorePage;
class HistoryPage;
class MachinesPage;
class Page;
class RunsPanel;
class TensorPage;
class WelcomePage;

/// Wires the pages and panels to one workspace and one selection.
class MainWindow : public QMainWindow
{
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    /// A workspace among the paths replaces the open work.
    void open(const QStringList& paths, const ReadOptions& options = {});
    void openExamples();
    /// Asks whether to restore what a crashed window left unsaved, if there is any.
    void offerRecovery();
    void setSecrets(Secrets secrets) { m_selection.setSecrets(secrets); }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void addPage(Page* page, const QString& key, const QString& title);
    QDockWidget* addDock(const QString& key, const QString& title, QWidget* content, Qt::DockWidgetArea area);
    void addProblemsDock();
    /// Gives the actions that the welcome page offers too.
    QList<QAction*> addFileMenu();
    void addViewMenu();
    /// With its dock. Gives the actions that the welcome page offers too.
    QList<QAction*> addProbeMenu();
    void startJob(JobKind kind, JobForm form, const AnyJob& job);
    void letProbeGoOnWhenIdle(bool wasIdle = false);
    /// Asks, if a job is running.
    bool mayEndJobs();
    void addHelpMenu();
    /// The action, put off until the open libraries' history is read.
    std::function<void()> withHistory(void (MainWindow::*act)());
    void showFinder();

    struct LibraryOutcome {
        QString summary;
        std::vector<Problem> problems;
        QString written; ///< the library that runs were added to
        Runs added;
        std::optional<Table> log;
    };
    static LibraryOutcome libraryOutcomeOf(const std::function<void(LibraryOutcome&)>& work);
    void addLibraryMenu();
    void connectToServer();
    /// Asks about each server that the workspace names.
    void agreeToServersOf(const QString& workspacePath);
    void offerPassword();
    void addOpenRunsTo(const QString& location);
    void showLibraryOutcome(const LibraryOutcome& outcome);

    /// Asks what the columns of a table hold, and opens it so.
    void openTable(const QString& path);
    /// For a table that the user named, and that could not be read by its headers.
    void offerColumns();
    void openWorkspace(const QString& path);
    bool saveWork(bool asksForPath);
    QString besideSources(const QString& name) const;
    void bindViews(ViewBinding::Way way, ViewState& view) const;
    ViewState viewState() const;
    /// A filter that outlived its data would hide rows of the next.
    void resetView();
    void restoreView(const SavedWork& work);
    /// Offers to save what is unsaved. False if the user would rather go on.
    bool mayDropWork();
    void showTitle();
    void exportReport();
    void exportBundle();
    /// False if it is none.
    bool openBundle(const QString& path);
    void copyCommand();

    void chooseFirstPage(const std::vector<Side>& opened);
    /// For what is no comparison.
    void showFirstRuns(const std::vector<Side>& opened, bool isHistory);
    void showComparison();
    void showPage(Page* page);
    void showWelcomeIfEmpty();
    void showDetails();
    void widenSideDocks();

    Workspace m_workspace{this}; ///< a child, by which any widget that saves finds what it must not replace
    Selection m_selection{m_workspace};
    Document m_document{m_workspace, m_selection};
#if BENCHLENS_HAS_PROBE
    ProbeQueue m_probe;
#endif
    LatestJob<LibraryOutcome> m_libraryJob{[this](const LibraryOutcome& outcome) { showLibraryOutcome(outcome); }};
    bool m_hasAskedForPassword = false; ///< since something was last opened
    QStringList m_justNamed;
    ReportChoices m_reportChoices;

    QStackedWidget* m_centre = nullptr;
    WelcomePage* m_welcome = nullptr;
    QTabWidget* m_pages = nullptr;
    ComparePage* m_compare = nullptr;
    ExplorePage* m_explore = nullptr;
    HistoryPage* m_history = nullptr;
    MachinesPage* m_machines = nullptr;
    AutotunePage* m_autotune = nullptr;
    Page* m_check = nullptr;
    TensorPage* m_tensor = nullptr;
    RunsPanel* m_runs = nullptr;
    DetailsPanel* m_details = nullptr;
    QList<QDockWidget*> m_sideDocks;
    QDockWidget* m_problems = nullptr;
    QDockWidget* m_jobs = nullptr; ///< null in a build without the probe
    QByteArray m_layout;           ///< of the docks, while the welcome page hides them
};

} // namespace benchlens
