#include "window/main_window.h"

#include "base/text.h"
#include "charts/chart_view.h"
#include "history/history_page.h"
#include "icons.h"
#include "pages/page.h"
#include "pages/welcome_page.h"
#include "panels/finder_dialog.h"
#include "panels/manual_window.h"
#include "panels/runs_panel.h"
#include "panels/shortcuts_dialog.h"
#include "sources/files/result_files.h"
#include "widgets/saving.h"
#include "window/preferences.h"

#include <QActionGroup>
#include <QApplication>
#include <QDockWidget>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenuBar>
#include <QMessageBox>
#include <QStackedWidget>
#include <QTreeView>

namespace benchlens {

QList<QAction*> MainWindow::addFileMenu()
{
    QMenu* menu = menuBar()->addMenu(Tr::tr("&File"));
    const auto openFiles = [this](const QString& kind) {
        open(QFileDialog::getOpenFileNames(this, Tr::tr("Open result files or a workspace")), {kind});
    };
    QAction* files =
        menu->addAction(themedIcon("file"), Tr::tr("&Open files…"), QKeySequence::Open, this, [=] { openFiles({}); });
    QAction* folder =
        menu->addAction(themedIcon("folder"), Tr::tr("Open &folder…"), QKeySequence("Ctrl+Shift+O"), this, [this] {
            if (const QString path = QFileDialog::getExistingDirectory(this, Tr::tr("Open a folder of results"));
                !path.isEmpty())
                open({path});
        });
    menu->addAction(Tr::tr("Open CSV &table…"), this, [this] {
        const QString path = QFileDialog::getOpenFileName(this, Tr::tr("Open a CSV or TSV table"));
        if (!path.isEmpty())
            openTable(path);
    });
    QMenu* openAs = menu->addMenu(Tr::tr("Open &as"));
    const QHash<QString, QString> writers = {{"test-results", "TensorFlow"},
                                             {"entries", "TensorFlow"},
                                             {"tfrecord", "TensorFlow"},
                                             {"perfzero", "TensorFlow"},
                                             {"autotune", "XLA"},
                                             {"t4", Tr::tr("autotuners")},
                                             {"tunableop", "PyTorch"},
                                             {"custom-json", "github-action-benchmark"},
                                             {"libtest", "Rust"}};
    for (const QString& kind : fileKinds())
        openAs->addAction((writers.contains(kind) ? Tr::tr("%1 (%2)").arg(kind, writers[kind]) : kind) + u'…', this,
                          [=] { openFiles(kind); });
    QMenu* recent = menu->addMenu(Tr::tr("Open &recent"));
    connect(menu, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QStringList& paths : recentPaths())
            recent->addAction(recentLabel(paths), this, [this, paths] { open(paths); });
        recent->setEnabled(!recent->isEmpty());
    });
    QAction* examples =
        menu->addAction(themedIcon("examples"), Tr::tr("Open e&xamples"), this, &MainWindow::openExamples);
    QMenu* more = menu->addMenu(Tr::tr("Mo&re examples"));
    const auto addExample = [&](const QString& text, QStringList paths, Page* page) {
        more->addAction(
            text, this, [this, page, paths = paths.replaceInStrings(QRegularExpression("^"), ":/examples/")] {
                if (!mayDropWork())
                    return;
                m_document.close();
                m_workspace.open(paths);
                connect(
                    &m_workspace, &Workspace::opened, this, [this, page] { showPage(page); }, Qt::SingleShotConnection);
            });
    };
    addExample(Tr::tr("A &history with two compilers"), {"nightly"}, m_history);
    addExample(Tr::tr("A &change checked against that history"), {"change", "nightly"}, m_check);
    addExample(Tr::tr("A &sweep over threads"), {"sweep"}, m_explore);
    addExample(Tr::tr("Another harness: &Go's benchmarks"), {"go/before.txt", "go/after.txt"}, m_compare);
    menu->addSeparator();
    const QList<QAction*> withRuns = {
        menu->addAction(themedIcon("save"), Tr::tr("&Save workspace"), QKeySequence::Save, this,
                        [this] { saveWork(false); }),
        menu->addAction(Tr::tr("Save &workspace as…"), QKeySequence("Ctrl+Shift+S"), this, [this] { saveWork(true); }),
        menu->addSeparator(),
        menu->addAction(themedIcon("export"), Tr::tr("&Export chart…"), QKeySequence("Ctrl+Shift+E"), this,
                        [this] {
                            if (auto* chart = m_pages->currentWidget()->findChild<ChartView*>();
                                chart &&
                                (chart->isVisible() || m_history->isVisible())) // also behind an event's small charts
                                chart->exportChart();
                            else
                                announce(this, Tr::tr("This page shows no chart"));
                        }),
        menu->addAction(themedIcon("report"), Tr::tr("Export re&port…"), QKeySequence("Ctrl+Shift+R"), this,
                        withHistory(&MainWindow::exportReport)),
        menu->addAction(Tr::tr("Export &bundle (workspace and data in one file)…"), this,
                        withHistory(&MainWindow::exportBundle)),
        menu->addAction(themedIcon("command"), Tr::tr("Copy as co&mmand"), QKeySequence("Ctrl+Shift+C"), this,
                        &MainWindow::copyCommand)};
    menu->setToolTipsVisible(true);
    for (QAction* action : withRuns.first(2))
        action->setToolTip(
            Tr::tr("A workspace records which files are open, with your settings and notes. It holds no results."));
    const auto offer = [this, withRuns] {
        for (QAction* action : withRuns)
            action->setEnabled(!m_workspace.runs().empty() || m_document.isModified());
    };
    connect(&m_workspace, &Workspace::runsChanged, this, offer);
    offer();
    menu->addSeparator();
    menu->addAction(Tr::tr("&Close all"), QKeySequence("Ctrl+W"), this, [this] {
        if (mayDropWork())
            m_document.close();
    });
    menu->addAction(Tr::tr("&Quit"), QKeySequence("Ctrl+Q"), this, &QWidget::close);
    return {files, folder, examples, more->menuAction()};
}

void MainWindow::addViewMenu()
{
    QMenu* menu = menuBar()->addMenu(Tr::tr("&View"));
    const QStringList byShortcut = {"results",  "compare", "history", "machines",
                                    "autotune", "tensor",  "check",   "explore"};
    for (int tab = 0; tab < m_pages->count(); ++tab) {
        auto* page = qobject_cast<Page*>(m_pages->widget(tab));
        menu->addAction(m_pages->tabIcon(tab), m_pages->tabText(tab),
                        QKeySequence("Ctrl+" + asText(byShortcut.indexOf(page->objectName()) + 1)), this,
                        [this, page] { showPage(page); });
    }
    menu->addAction(Tr::tr("&Go to the runs"), QKeySequence("Ctrl+0"), this, [this] {
        m_runs->parentWidget()->setVisible(!m_workspace.runs().empty());
        m_runs->findChild<QTreeView*>()->setFocus(Qt::ShortcutFocusReason);
    });
    menu->addAction(Tr::tr("Find &anything…"), QKeySequence("Ctrl+K"), this, withHistory(&MainWindow::showFinder));
    menu->addAction(Tr::tr("&Filter"), QKeySequence::Find, this, [this] {
        if (auto* filter = m_pages->currentWidget()->findChild<QLineEdit*>("filter")) {
            filter->setFocus();
            filter->selectAll();
        }
    });
    menu->addSeparator();
    for (const QDockWidget* dock : m_sideDocks + QList{m_problems})
        menu->addAction(dock->toggleViewAction());
    menu->addSeparator();

    QMenu* themes = menu->addMenu(Tr::tr("&Theme"));
    auto* group = new QActionGroup(this);
    for (const auto& [name, text] :
         {std::pair("system", Tr::tr("&System")), {"light", Tr::tr("&Light")}, {"dark", Tr::tr("&Dark")}}) {
        QAction* action = group->addAction(themes->addAction(text, this, [name = name] { setThemeName(name); }));
        action->setCheckable(true);
        action->setChecked(themeName() == name);
    }
    QAction* secrets = menu->addAction(Tr::tr("Show masked &secrets"), this,
                                       [this](bool isOn) { setSecrets(isOn ? Secrets::Shown : Secrets::Masked); });
    secrets->setCheckable(true);
    connect(&m_selection, &Selection::secretsChanged, secrets,
            [this, secrets] { secrets->setChecked(m_selection.secrets() == Secrets::Shown); });
}

std::function<void()> MainWindow::withHistory(void (MainWindow::*act)())
{
    return [this, act] { m_workspace.readHistory([this, act] { (this->*act)(); }); };
}

void MainWindow::showFinder()
{
    auto* results = findChild<Page*>("results");
    const auto showResultsOf = [&](const Runs& runs) {
        m_runs->select(runs);
        m_selection.selectRuns(runs);
        showPage(results);
        results->awaitSharedBenchmark();
    };
    const auto showBenchmark = [&](Name name, const RunPtr& last) {
        const Runs selected = m_selection.runs();
        const auto hasIt = [&](const RunPtr& run) { return run->measurements.find(name) != nullptr; };
        results->findChild<QLineEdit*>("filter")->clear();
        m_selection.selectBenchmark(name);
        showResultsOf(std::ranges::any_of(selected, hasIt) ? selected : Runs{last});
    };
    findAnything(*menuBar(), Runs(m_workspace.listedRuns()), {showBenchmark, showResultsOf});
}

void MainWindow::addHelpMenu()
{
    QMenu* menu = menuBar()->addMenu(Tr::tr("&Help"));
    menu->addAction(Tr::tr("&Manual for this page"), QKeySequence("Shift+F1"), this, [this] {
        const QHash<QString, QString> topics = {{"compare", "comparing.md"}, {"explore", "explore.md"},
                                                {"history", "history.md"},   {"machines", "machines.md"},
                                                {"autotune", "autotune.md"}, {"tensor", "tensors.md"},
                                                {"check", "check.md"}};
        const bool showsPage = m_centre->currentWidget() != m_welcome;
        showManual(*this, topics.value(showsPage ? m_pages->currentWidget()->objectName() : QString(), "window.md"));
    });
    menu->addAction(themedIcon("keys"), Tr::tr("&Shortcuts"), Qt::Key_F1, this, [this] { showShortcuts(*menuBar()); });
    menu->addAction(Tr::tr("&About Benchlens"), this, [this] {
        QMessageBox::about(this, Tr::tr("About Benchlens"),
                           Tr::tr("Benchlens %1\nA browser for benchmark results.\n\nFree software under the GNU GPL, "
                                  "version 3 or later.")
                               .arg(QApplication::applicationVersion()));
    });
}

} // namespace benchlens
