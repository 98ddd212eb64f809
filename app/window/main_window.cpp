#include "window/main_window.h"

#include "application_style.h"
#include "base/paths.h"
#include "base/text.h"
#include "charts/chart_view.h"
#include "explore/explore_page.h"
#include "history/history_page.h"
#include "icons.h"
#include "keyboard_navigation.h"
#include "pages/autotune_page.h"
#include "pages/check_page.h"
#include "pages/compare_page.h"
#include "pages/machines_page.h"
#include "pages/results_page.h"
#include "pages/tensor_page.h"
#include "pages/welcome_page.h"
#include "panels/busy_sign.h"
#include "panels/details_panel.h"
#include "panels/incomplete_bar.h"
#include "panels/problems_panel.h"
#include "panels/runs_panel.h"
#include "panels/status_bar.h"
#include "query/first_questions.h"
#include "results/experiment.h"
#include "sources/library/location.h"
#include "widgets/saving.h"
#include "widgets/table_view.h"
#include "window/preferences.h"
#include "workspace/workspace_file.h"

#include <QApplication>
#include <QDockWidget>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>
#include <QStatusBar>
#include <QVBoxLayout>
#include <QtEvents>

#include <algorithm>
#include <ranges>

namespace benchlens {
namespace {

QStringList localPaths(const QMimeData& dropped)
{
    QStringList paths;
    for (const QUrl& url : dropped.urls()) {
        if (url.isLocalFile())
            paths.append(url.toLocalFile());
    }
    return paths;
}

bool allHave(const std::vector<Side>& sides, auto Run::* content)
{
    return !sides.empty() && std::ranges::all_of(sides, [&](const Side& side) {
        return std::ranges::all_of(side.runs, [&](const RunPtr& run) { return (*run).*content != nullptr; });
    });
}

} // namespace

MainWindow::MainWindow()
{
    QApplication::setStyle(new ApplicationStyle);
    new KeyboardNavigation(this);
    setThemeName(themeName());
    setWindowTitle("Benchlens");
    setWindowIcon(QIcon(":/icons/benchlens.svg"));
    setAcceptDrops(true);

    m_pages = new QTabWidget;
    m_pages->setDocumentMode(true);
    m_details = new DetailsPanel(m_selection);
    m_runs = new RunsPanel(m_workspace, m_selection);
    addPage(new ResultsPage(m_selection), "results", Tr::tr("Results"));
    addPage(m_compare = new ComparePage(m_workspace, m_selection), "compare", Tr::tr("Compare"));
    addPage(m_explore = new ExplorePage(m_workspace, m_selection), "explore", Tr::tr("Explore"));
    addPage(m_history = new HistoryPage(m_workspace, m_selection), "history", Tr::tr("History"));
    addPage(m_machines = new MachinesPage(m_workspace, m_selection), "machines", Tr::tr("Machines"));
    addPage(m_autotune = new AutotunePage(m_workspace, m_selection), "autotune", Tr::tr("Autotune"));
    addPage(m_tensor = new TensorPage(m_workspace, m_selection), "tensor", Tr::tr("Tensor"));
    addPage(m_check = new CheckPage(m_workspace, m_selection), "check", Tr::tr("Check"));
    m_sideDocks = {addDock("Runs", Tr::tr("Runs"), m_runs, Qt::LeftDockWidgetArea),
                   addDock("Details", Tr::tr("Details"), m_details, Qt::RightDockWidgetArea)};
    addProblemsDock();
    setStatusBar(new StatusBar(m_workspace, m_problems->toggleViewAction()));

    const QList<QAction*> openActions = addFileMenu();
    menuBar()->addMenu(Tr::tr("&Runs"))->addActions(m_runs->runActions() << m_runs->newUndoAction());
    addViewMenu();
    m_welcome = new WelcomePage(openActions + addProbeMenu());
    addLibraryMenu();
    addHelpMenu();
    m_centre = new QStackedWidget;
    m_centre->addWidget(m_pages);
    m_centre->addWidget(m_welcome);
    new BusySign(*m_pages, m_workspace.loading());
    auto* column = new QVBoxLayout(new QWidget);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(new IncompleteBar(m_workspace.loading()));
    column->addWidget(m_centre, 1);
    setCentralWidget(column->parentWidget());

    connect(&m_workspace, &Workspace::opened, this, &MainWindow::chooseFirstPage);
    connect(&m_workspace, &Workspace::opened, this, &MainWindow::offerColumns);
    connect(m_runs, &RunsPanel::columnsRequested, this, &MainWindow::openTable);
    connect(&m_workspace, &Workspace::runsChanged, this, &MainWindow::showWelcomeIfEmpty);
    connect(&m_workspace.loading(), &LoadQueue::progressed, this, &MainWindow::showWelcomeIfEmpty);
    connect(&m_workspace.loading(), &LoadQueue::becameIdle, this, &MainWindow::showWelcomeIfEmpty);
    connect(&m_workspace, &Workspace::cleared, this, &MainWindow::resetView);
    connect(&m_document, &Document::stateChanged, this, &MainWindow::showTitle);
    connect(&m_document, &Document::restored, this, &MainWindow::restoreView);
    connect(m_pages, &QTabWidget::currentChanged, this, &MainWindow::showDetails);
    // Fields has two columns where Selection has one.
    connect(m_details, &QTabWidget::currentChanged, this, [this, before = QList<int>()](int tab) mutable {
        if (tab == 0)
            return resizeDocks(m_sideDocks, before, Qt::Horizontal);
        before = {m_sideDocks.front()->width(), m_sideDocks.back()->width()};
        resizeDocks({m_sideDocks.back()}, {std::max(before.back(), 420)}, Qt::Horizontal);
    });
    connect(m_welcome, &WelcomePage::openRequested, this, [this](const QStringList& paths) { open(paths); });
    connect(m_runs, &RunsPanel::compareRequested, this, [this] {
        showComparison();
        m_runs->findChild<TableView*>()->setFocus(); // the next comparison is likely to start there too
    });
    const auto showMachines = [this] {
        m_machines->showComparedSides();
        showPage(m_machines);
    };
    connect(m_compare, &ComparePage::machinesRequested, this, showMachines);
    connect(m_autotune, &AutotunePage::machinesRequested, this, showMachines);
    connect(m_history, &HistoryPage::machinesRequested, this, showMachines);
    connect(m_history, &HistoryPage::compareRequested, this, [this] {
        m_compare->usePastNoise(true);
        showPage(m_compare);
    });

    resize(QSize(1280, 720).boundedTo(screen()->availableSize() - QSize(8, 36))); // room for the frame
    restoreGeometry(QSettings().value("geometry").toByteArray());
    restoreState(QSettings().value("layout").toByteArray());
    m_problems->hide();
    if (m_jobs)
        m_jobs->hide();
    showWelcomeIfEmpty();
}

MainWindow::~MainWindow()
{
    // They refer to the workspace and the selection, which would otherwise go first.
    m_pages->disconnect(this);
    delete m_pages->cornerWidget();
    delete centralWidget();
    qDeleteAll(m_sideDocks);
}

void MainWindow::open(const QStringList& paths, const ReadOptions& options)
{
    if (paths.size() == 1 && openBundle(paths.front()))
        return;
    QStringList sources = paths;
    if (const auto workspace = std::ranges::find_if(paths, isWorkspaceFile); workspace != paths.end()) {
        openWorkspace(*workspace);
        sources.removeOne(*workspace);
    }
    for (const QString& url : QStringList(sources)) {
        if (holdsPassword(url)) {
            m_workspace.report({passwordInUrl(url).problem});
            sources.removeAll(url);
        } else if (isServerUrl(url)) {
            allowServer(url);
        }
    }
    m_hasAskedForPassword = false;
    if (sources.isEmpty())
        return;
    addRecentPaths(sources);
    m_workspace.open(sources, options);
    m_justNamed = m_workspace.sources().opened.back().paths;
}

void MainWindow::openExamples()
{
    m_workspace.open(
        {":/examples/before", ":/examples/after", ":/examples/history", ":/examples/autotune", ":/examples/tensors"});
    const auto compareFirstTwo = [this](const std::vector<Side>& sides) {
        m_selection.setSides({sides.begin(), sides.begin() + std::min<std::ptrdiff_t>(2, std::ssize(sides))});
        showPage(m_compare);
    };
    connect(&m_workspace, &Workspace::opened, this, compareFirstTwo, Qt::SingleShotConnection);
}

void MainWindow::addPage(Page* page, const QString& key, const QString& title)
{
    page->setObjectName(key);
    m_pages->addTab(page, themedIcon(key), title);
    for (ChartView* chart : page->findChildren<ChartView*>())
        chart->useStylesOf(m_selection);
    connect(page, &Page::detailsChanged, this, &MainWindow::showDetails);
}

QDockWidget* MainWindow::addDock(const QString& key, const QString& title, QWidget* content, Qt::DockWidgetArea area)
{
    auto* dock = new QDockWidget(title);
    dock->setObjectName(key + "Dock");
    dock->setFeatures(QDockWidget::DockWidgetClosable | QDockWidget::DockWidgetMovable);
    dock->setWidget(content);
    addDockWidget(area, dock);
    return dock;
}

void MainWindow::addProblemsDock()
{
    auto* list = new ProblemsPanel(m_workspace);
    m_problems = addDock("Problems", Tr::tr("Problems"), list, Qt::BottomDockWidgetArea);
    connect(list, &ProblemsPanel::columnsRequested, this, &MainWindow::openTable);
    connect(list, &ProblemsPanel::attentionNeeded, this, [this] {
        if (m_problems->isVisible())
            return;
        m_problems->show();
        resizeDocks({m_problems}, {110}, Qt::Vertical);
    });
    connect(list, &ProblemsPanel::moveRequested, this, [this](const QString& from, const QString& to) {
        if (const std::optional<Problem> problem = m_document.moveSource(from, to, viewState()))
            m_workspace.report({*problem});
        else
            m_problems->hide();
    });
}

void MainWindow::chooseFirstPage(const std::vector<Side>& opened)
{
    if (const std::vector<Side> sides = sidesOfExperiment(runsOf(opened)); opened.size() == 1 && !sides.empty()) {
        m_selection.setSides(sides);
        return showPage(isOfSweep(*sides.front().runs.front()) ? static_cast<Page*>(m_explore) : m_compare);
    }
    const std::vector<Side> all = m_workspace.sources().paths().size() > 1 ? m_workspace.openedPaths() : opened;
    if (const std::optional<ChangeAndHistory> beside = changeBesideHistory(all)) {
        m_runs->select(beside->change.runs);
        return showPage(m_check);
    }
    const FirstQuestions questions = firstQuestionsOf(opened, runsOf(opened));
    // Two paths of any sort are a comparison, also one after the other if they have anything to compare.
    const std::vector<Side>& pair = opened.size() == 2 || !m_selection.sides().empty() ? opened : all;
    if (const Runs both = runsOf(pair); pair.size() == 2 && areLogAndDump(both)) {
        m_runs->select(both);
        m_autotune->showOps();
        return showPage(m_autotune);
    }
    const bool isPair = pair.size() == 2 && pair.front().runs != pair.back().runs &&
                        (opened.size() == 2 || haveSomethingInCommon(pair.front().runs, pair.back().runs));
    if (isPair || (opened.size() != 2 && !questions.compared.empty() && !questions.hasHistory)) {
        m_selection.setSides(isPair ? pair : questions.compared);
        showComparison();
    } else if (!opened.empty()) {
        showFirstRuns(opened, questions.hasHistory);
    }
}

void MainWindow::showFirstRuns(const std::vector<Side>& opened, bool isHistory)
{
    const Runs& runs = opened.front().runs;
    const bool areRepetitions =
        !isHistory && recordedCommitCount(runs) < 2 && std::ranges::all_of(runs, &Run::isBenchmarkRun);
    const RunPtr shown = isHistory ? std::ranges::max(runs | std::views::reverse, {}, &Run::startTime) : runs.front();
    // A Triton cache has a file for each kernel and problem.
    const auto isOfOneOp = [](const RunPtr& run) { return run->tuning && run->tuning->isNamedByFile; };
    m_runs->select(areRepetitions || std::ranges::all_of(runs, isOfOneOp) ? runs : Runs{shown});
    if (allHave(opened, &Run::tuning))
        m_autotune->showOps();
    showPage(allHave(opened, &Run::tuning)   ? m_autotune
             : allHave(opened, &Run::tensor) ? m_tensor
                                             : qobject_cast<Page*>(m_pages->widget(0)));
    // The newest results stay on show while a library's history is read, unless the user goes elsewhere.
    if (isHistory)
        m_workspace.readHistory([this] {
            if (m_pages->currentIndex() == 0)
                showPage(m_history);
        });
}

void MainWindow::showComparison()
{
    if (allHave(m_selection.sides(), &Run::tuning)) {
        m_autotune->showDifferences();
        showPage(m_autotune);
    } else {
        showPage(allHave(m_selection.sides(), &Run::tensor) ? static_cast<Page*>(m_tensor) : m_compare);
    }
}

void MainWindow::showPage(Page* page)
{
    m_pages->setCurrentWidget(page);
    page->focusTable();
}

void MainWindow::showWelcomeIfEmpty()
{
    const bool isEmpty = m_workspace.runs().empty() && !m_workspace.loading().isBusy();
    if (isEmpty == (m_centre->currentWidget() == m_welcome))
        return;
    if (isEmpty) {
        m_layout = saveState();
        m_welcome->setRecent(recentPaths());
        std::ranges::for_each(m_sideDocks, &QWidget::hide);
    } else {
        const bool showsJobs = m_jobs && m_jobs->isVisible();
        restoreState(m_layout);
        QTimer::singleShot(0, this, &MainWindow::widenSideDocks);
        m_problems->setVisible(std::ranges::any_of(
            m_workspace.problems(), [](const Problem& problem) { return problem.kind != Problem::Kind::Note; }));
        if (m_jobs) {
            m_jobs->setVisible(showsJobs);
            resizeDocks({m_jobs}, {140}, Qt::Vertical);
        }
    }
    m_centre->setCurrentWidget(isEmpty ? static_cast<QWidget*>(m_welcome) : m_pages);
}

void MainWindow::showDetails()
{
    m_details->setDetails(qobject_cast<Page*>(m_pages->currentWidget())->details());
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    if (m_libraryJob.isBusy())
        announce(this, Tr::tr("A library or a bundle is still being written"));
    if (m_libraryJob.isBusy() || !mayEndJobs() || !mayDropWork())
        return event->ignore();
    QSettings settings;
    settings.setValue("geometry", saveGeometry());
    settings.setValue("layout", m_centre->currentWidget() == m_welcome ? m_layout : saveState());
    m_document.close();
    event->accept();
}

void MainWindow::resizeEvent(QResizeEvent* event)
{
    QMainWindow::resizeEvent(event);
    widenSideDocks();
}

/// Qt gives all of a large screen to the page. Once the user's own layout is stored, it stays as it is.
void MainWindow::widenSideDocks()
{
    for (QDockWidget* dock : std::as_const(m_sideDocks)) {
        if (dock->width() < width() / 6 && !QSettings().contains("layout"))
            resizeDocks({dock}, {width() / 6}, Qt::Horizontal);
    }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(!localPaths(*event->mimeData()).isEmpty());
}

void MainWindow::dropEvent(QDropEvent* event)
{
    open(localPaths(*event->mimeData()));
}

} // namespace benchlens
