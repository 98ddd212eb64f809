#include "base/paths.h"
#include "base/text.h"
#include "items/tables/library_tables.h"
#include "panels/conflicts_dialog.h"
#include "sources/files/output_file.h"
#include "sources/library/importing.h"
#include "widgets/controls.h"
#include "widgets/saving.h"
#include "widgets/table_view.h"
#include "window/main_window.h"
#include "workspace/bundle.h"
#include "workspace/library_work.h"
#include "workspace/workspace_file.h"

#include <QApplication>
#include <QFileDialog>
#include <QInputDialog>
#include <QMenuBar>
#include <QMessageBox>
#include <QStatusBar>

namespace benchlens {

void MainWindow::addLibraryMenu()
{
    QMenu* menu = menuBar()->addMenu(Tr::tr("&Library"));
    menu->addAction(Tr::tr("A library is a team's shared database of runs and triage."))->setEnabled(false);
    menu->addSeparator();
    const QString files = Tr::tr("Benchlens libraries (*.%1)").arg(QString(librarySuffix));
    menu->addAction(Tr::tr("&Open library…"), this, [this, files] {
        if (const QString path = QFileDialog::getOpenFileName(this, Tr::tr("Open a library"), {}, files);
            !path.isEmpty())
            open({path});
    });
    menu->addAction(Tr::tr("&Connect to PostgreSQL…"), this, &MainWindow::connectToServer);
    menu->addAction(Tr::tr("&New library from the open runs…"), this, [this] {
        const QString path =
            askWhereToSave(this, besideSources("team"), {{Tr::tr("Benchlens library"), librarySuffix}});
        if (!path.isEmpty())
            m_workspace.readHistory([this, path] { addOpenRunsTo(path); });
    });
    menu->addSeparator();
    const QList<QAction*> withLibrary = {
        menu->addAction(Tr::tr("&Load all of the library's commits"), &m_workspace, &Workspace::loadWholeLibraries),
        menu->addAction(
            Tr::tr("&Add the open runs to the library"), this,
            [this] { m_workspace.readHistory([this] { addOpenRunsTo(m_document.library().location()); }); }),
        menu->addAction(Tr::tr("&Move this workspace's triage and settings into the library"), this,
                        [this] {
                            m_document.library().moveOwnTriageIn();
                            announce(this,
                                     Tr::tr("Sharing this workspace's triage, thresholds and rules with the library"));
                        }),
        menu->addAction(Tr::tr("&Store the library's events in tables for SQL queries"), this,
                        [this] {
                            statusBar()->showMessage(Tr::tr("Finding the library's events…"));
                            m_libraryJob.request([location = m_document.library().location()] {
                                return libraryOutcomeOf([&](LibraryOutcome& outcome) {
                                    outcome.summary = storeLibraryEvents(location, outcome.problems);
                                });
                            });
                        }),
        menu->addAction(Tr::tr("&Who changed what…"), this, [this] {
            m_libraryJob.request([location = m_document.library().location()] {
                return libraryOutcomeOf(
                    [&](LibraryOutcome& outcome) { outcome.log = libraryTriageTable(Library(location).triage()); });
            });
        })};
    connect(menu, &QMenu::aboutToShow, this, [this, withLibrary] {
        for (QAction* action : withLibrary)
            action->setEnabled(!m_document.library().location().isEmpty());
    });
    m_document.library().holdBackWhile([] { return QApplication::activeModalWidget() != nullptr; });
    // Queued, so that no dialog runs inside the delivery of a job.
    connect(&m_document.library(), &LibrarySync::conflicted, this, [this](const std::vector<WorkConflict>& conflicts) {
        QTimer::singleShot(0, this, [this, conflicts] {
            Resolutions theirs;
            for (const WorkConflict& conflict : conflicts)
                theirs.insert(conflict.id, Resolution::Theirs);
            m_document.library().resolve(askAboutConflicts(this, conflicts).value_or(theirs));
        });
    });
    connect(&m_workspace.loading(), &LoadQueue::becameIdle, this, &MainWindow::offerPassword, Qt::QueuedConnection);
}

MainWindow::LibraryOutcome MainWindow::libraryOutcomeOf(const std::function<void(LibraryOutcome&)>& work)
{
    LibraryOutcome outcome;
    try {
        work(outcome);
    } catch (const LibraryError& error) {
        outcome = {.problems = {error.problem}};
    }
    return outcome;
}

void MainWindow::connectToServer()
{
    const std::optional<QString> url = askForLine(
        this, Tr::tr("Connect to PostgreSQL"),
        Tr::tr("The library's URL, such as postgresql://user@host/database?sslmode=require"), "postgresql://");
    if (url && isServerUrl(url->trimmed()))
        open({url->trimmed()});
    else if (url)
        m_workspace.report({{.path = Tr::tr("The URL"), .cause = Tr::tr("must begin with postgresql://")}});
}

void MainWindow::agreeToServersOf(const QString& workspacePath)
{
    const OrProblem<SavedWork> work = readWorkspaceFile(workspacePath);
    for (const QString& path :
         std::holds_alternative<SavedWork>(work) ? std::get<SavedWork>(work).sources.paths() : QStringList()) {
        if (!isServerUrl(path) || isAllowedServer(path))
            continue;
        QMessageBox question(QMessageBox::Question, Tr::tr("Connect to a server?"),
                             Tr::tr("This workspace names a library on a server:\n%1\n\nConnect to it?")
                                 .arg(printable(withoutPassword(path))),
                             QMessageBox::Yes | QMessageBox::No, this);
        question.setTextFormat(Qt::PlainText);
        if (question.exec() == QMessageBox::Yes)
            allowServer(path);
    }
}

void MainWindow::offerPassword()
{
    const auto refusal = std::ranges::find_if(m_workspace.problems(), &Problem::needsPassword);
    if (refusal == m_workspace.problems().end() || m_workspace.loading().isBusy() ||
        std::exchange(m_hasAskedForPassword, true))
        return;
    const QString location = refusal->path;
    const QString password = QInputDialog::getText(
        this, Tr::tr("Password"),
        plainToolTip(Tr::tr("The password for %1. It is not saved.").arg(libraryLabel(location))), QLineEdit::Password);
    if (password.isEmpty())
        return;
    allowServer(location, password);
    open({location});
}

void MainWindow::addOpenRunsTo(const QString& location)
{
    if (m_libraryJob.isBusy())
        return announce(this, Tr::tr("The library is still being written"));
    statusBar()->showMessage(Tr::tr("Adding runs to %1…").arg(printable(libraryLabel(location))));
    const Runs runs = runsWhere(m_workspace.runs(), [&](const Run& run) { return run.origin.root != location; });
    m_libraryJob.request([location, runs, repository = m_selection.historyChoices().repository] {
        return libraryOutcomeOf([&](LibraryOutcome& outcome) {
            Import import(location);
            import.add(runs);
            if (!repository.isEmpty())
                import.addCommitsOf(repository);
            outcome = {import.summary(), import.problems, location, runs};
        });
    });
}

void MainWindow::exportBundle()
{
    if (m_libraryJob.isBusy() || m_workspace.loading().isBusy())
        return announce(this, Tr::tr("Wait until reading and writing have finished"));
    const QString path = askWhereToSave(this, besideSources("bundle"), {{Tr::tr("Benchlens bundle"), librarySuffix}});
    if (path.isEmpty())
        return;
    SavedWork work = m_document.work();
    takeSharedPart({m_selection.choices()}, work);
    work.view = viewState();
    statusBar()->showMessage(Tr::tr("Writing the bundle…"));
    m_libraryJob.request([path, work, runs = m_workspace.runs()] {
        return libraryOutcomeOf([&](LibraryOutcome& outcome) {
            if (const auto problem = saveFile(path, bundleOf(work, runs, outcome.problems), work.sources.paths()))
                outcome.problems.push_back(*problem);
            else
                outcome.summary = Tr::tr("Wrote %1").arg(path);
        });
    });
}

bool MainWindow::openBundle(const QString& path)
{
    std::optional<SavedWork> bundled;
    // What is wrong with a library is reported when it is loaded.
    libraryOutcomeOf(
        [&](LibraryOutcome&) { bundled = isLibrary(path) ? bundledWorkIn(cleanedPath(path)) : std::nullopt; });
    if (bundled && mayDropWork()) {
        addRecentPaths({path});
        m_document.openBundle(*bundled);
    }
    return bundled.has_value();
}

void MainWindow::showLibraryOutcome(const LibraryOutcome& outcome)
{
    announce(this, outcome.summary);
    m_workspace.report(outcome.problems);
    // The library's copies take their place. An excluded run stays, so that its exclusion can be moved in.
    QStringList replaced;
    for (const RunPtr& run : outcome.problems.empty() ? outcome.added : Runs()) {
        if (!m_selection.historyChoices().excludedRuns.contains(originKey(*run)))
            replaced.append(originKey(*run));
    }
    if (!replaced.isEmpty() &&
        (m_document.library().location().isEmpty() || m_document.library().location() == outcome.written))
        m_workspace.remove(replaced);
    if (!outcome.written.isEmpty() && m_document.library().location().isEmpty())
        open({outcome.written});
    if (!outcome.log)
        return;
    auto* dialog = new QDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(Tr::tr("Who changed what"));
    auto* table = new TableView(Tr::tr("Triage"));
    table->setEmptyText(Tr::tr("Nothing has been triaged yet."));
    table->setTable(*outcome.log);
    auto* layout = new QVBoxLayout(dialog);
    layout->addWidget(table);
    layout->addWidget(closeButton(*dialog));
    dialog->resize(860, 400);
    dialog->show();
}

} // namespace benchlens
