#include "window/main_window.h"

#include "base/text.h"
#include "charts/chart_view.h"
#include "explore/explore_page.h"
#include "pages/tensor_page.h"
#include "panels/columns_dialog.h"
#include "panels/conflicts_dialog.h"
#include "panels/runs_panel.h"
#include "query/run_groups.h"
#include "report/report_dialog.h"
#include "widgets/controls.h"
#include "widgets/saving.h"
#include "window/preferences.h"
#include "workspace/workspace_file.h"

#include "base/paths.h"
#include "widgets/table_view.h"
#include <QApplication>
#include <QClipboard>
#include <QDir>
#include <QFileInfo>
#include <QMessageBox>
#include <QPushButton>
#include <QStatusBar>

namespace benchlens {

void MainWindow::openTable(const QString& path)
{
    const OpenedPaths holder = m_workspace.sources().holderOf(path);
    ColumnsDialog dialog(path, holder.options, this);
    if (dialog.exec() != QDialog::Accepted)
        return;
    // The tables that were opened with it are most likely of one harness. One that a folder passed over must be named.
    const bool isKnown = holder.paths.contains(path) || !runsAtOrBelow(path, m_workspace.listedRuns()).empty();
    const QStringList paths = isKnown || !dialog.options().columns.isEmpty() ? holder.paths : QStringList{path};
    addRecentPaths(paths);
    m_workspace.open(paths, dialog.options());
}

void MainWindow::offerColumns()
{
    const QStringList named = std::exchange(m_justNamed, {});
    for (const Problem& problem : m_workspace.problems()) {
        if (problem.needsColumns && named.contains(problem.path))
            return QTimer::singleShot(0, this, [this, path = problem.path] { openTable(path); });
    }
}

void MainWindow::openWorkspace(const QString& path)
{
    if (!mayDropWork())
        return;
    agreeToServersOf(path);
    if (const std::optional<Problem> problem = m_document.open(path))
        m_workspace.report({*problem});
    else
        addRecentPaths({path});
}

bool MainWindow::saveWork(bool asksForPath)
{
    const QFileInfo saved(m_document.path());
    const QString suggested =
        m_document.path().isEmpty() ? besideSources("workspace") : saved.dir().filePath(saved.completeBaseName());
    QString path = m_document.path();
    if (asksForPath || path.isEmpty())
        path = askWhereToSave(this, suggested, {{Tr::tr("Benchlens workspace"), workspaceSuffix}});
    if (path.isEmpty())
        return false;
    Resolutions resolutions;
    for (std::vector<WorkConflict> open; !(open = m_document.conflictsAt(path, resolutions)).empty();) {
        const std::optional<Resolutions> answers = askAboutConflicts(this, open);
        if (!answers)
            return false;
        resolutions.insert(*answers);
    }
    if (const std::optional<Problem> problem = m_document.save(path, viewState(), resolutions)) {
        tellNotSaved(this, *problem);
        return false;
    }
    addRecentPaths({path});
    announce(this, Tr::tr("Wrote %1").arg(path));
    return true;
}

QString MainWindow::besideSources(const QString& name) const
{
    const QString first = m_workspace.sources().paths().value(0);
    return first.isEmpty() || first.startsWith(u':') || isServerUrl(first) ? name
                                                                           : QFileInfo(first).dir().filePath(name);
}

void MainWindow::bindViews(ViewBinding::Way way, ViewState& view) const
{
    m_runs->bindView(ViewBinding(way), view);
    for (Page* page : m_pages->findChildren<Page*>())
        page->bindView(ViewBinding(way), view);
}

ViewState MainWindow::viewState() const
{
    ViewState view{m_pages->currentWidget()->objectName(), m_selection.benchmark().text()};
    bindViews(ViewBinding::Way::FromControls, view);
    view.report = m_reportChoices;
    return view;
}

void MainWindow::resetView()
{
    ViewState fresh;
    bindViews(ViewBinding::Way::ToControls, fresh);
    for (const Page* page : m_pages->findChildren<Page*>())
        page->findChild<TableView*>()->clearSelection();
    m_selection.selectBenchmark({});
    m_reportChoices = {};
}

void MainWindow::restoreView(const SavedWork& work)
{
    ViewState view = work.view;
    m_reportChoices = view.report;
    m_runs->select(m_workspace.findListed(work.selectedRuns));
    m_selection.selectBenchmark(Name(view.benchmark));
    bindViews(ViewBinding::Way::ToControls, view);
    for (Page* page : m_pages->findChildren<Page*>()) {
        if (page->objectName() == view.page)
            showPage(page);
        page->awaitSharedBenchmark();
    }
}

bool MainWindow::mayDropWork()
{
    if (!m_document.isModified())
        return true;
    QMessageBox question(QMessageBox::Question, Tr::tr("Unsaved work"),
                         Tr::tr("Save your notes, names and choices as a workspace?"),
                         QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, this);
    const int answer = question.exec();
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && saveWork(false));
}

void MainWindow::offerRecovery()
{
    const QString copy = Document::abandonedCopy();
    if (copy.isEmpty())
        return;
    QMessageBox question(QMessageBox::Question, Tr::tr("Unsaved work"),
                         Tr::tr("Benchlens ended with unsaved work from %1.")
                             .arg(QLocale().toString(QFileInfo(copy).lastModified(), QLocale::ShortFormat)),
                         QMessageBox::Discard, this);
    const OrProblem<SavedWork> unsaved = readWorkspaceFile(copy);
    if (const auto* work = std::get_if<SavedWork>(&unsaved))
        question.setInformativeText(plainToolTip(listed(work->sources.paths())));
    QPushButton* restore = question.addButton(Tr::tr("&Restore"), QMessageBox::AcceptRole);
    question.addButton(Tr::tr("&Later"), QMessageBox::RejectRole);
    question.setDefaultButton(restore);
    if (question.exec() == QMessageBox::Discard)
        QFile::remove(copy);
    if (question.clickedButton() != restore)
        return;
    if (const std::optional<Problem> problem = m_document.recover(copy))
        m_workspace.report({*problem});
}

void MainWindow::showTitle()
{
    const QString name =
        m_document.path().isEmpty() ? Tr::tr("Unsaved") : printable(QFileInfo(m_document.path()).completeBaseName());
    const bool isModified = m_document.isModified();
    setWindowTitle(m_document.path().isEmpty() && !isModified ? "Benchlens"
                                                              : name + (isModified ? "*" : "") + " – Benchlens");
}

void MainWindow::exportReport()
{
    std::vector<Problem> problems = m_workspace.problems();
    if (const QString shortfall = m_workspace.loading().shortfall();
        !shortfall.isEmpty() || m_workspace.loading().isBusy())
        problems.push_back({Problem::Kind::Incomplete, listed(m_workspace.sources().paths()),
                            shortfall.isEmpty() ? Tr::tr("Loading had not finished.") : shortfall});
    ReportInput input{m_workspace.historyRuns(), m_selection.sides(), problems, m_selection.choices()};
    input.tolerance = m_tensor->tolerance();
    input.baseIsReference = true;
    input.secrets = m_selection.secrets();
    input.explored = m_explore->sides();
    applyView(viewState(), input);
    if (input.wanted.title.isEmpty())
        input.wanted.title = QFileInfo(m_document.path()).completeBaseName();
    if (m_pages->currentWidget() == m_explore && input.wanted.sections.isEmpty())
        input.wanted.sections = reportSectionKeys();
    std::vector<ReportDialog::PageChart> charts;
    for (int tab = 0; tab < m_pages->count(); ++tab) {
        if (const auto* view = m_pages->widget(tab)->findChild<ChartView*>();
            view && !view->chart().isEmpty() && m_pages->widget(tab) != m_explore)
            charts.push_back({m_pages->tabText(tab), view->source()});
    }
    ReportDialog dialog(std::move(input), charts, besideSources("report"), this);
    if (dialog.exec() == QDialog::Accepted)
        m_reportChoices = dialog.choices();
}

void MainWindow::copyCommand()
{
    const CommandLine command = qobject_cast<Page*>(m_pages->currentWidget())->command(m_workspace);
    if (!command.isPossible()) {
        QMessageBox::information(this, Tr::tr("Nothing was copied"),
                                 Tr::tr("No command gives this view, since it does not show whole files or folders."));
        return;
    }
    if (command.needsWorkspace() && (m_document.path().isEmpty() || m_document.isModified())) {
        const QString question = Tr::tr("A command can show this view only through a saved workspace. Save one now?");
        if (QMessageBox::question(this, Tr::tr("Copy as command"), question) != QMessageBox::Yes || !saveWork(false))
            return;
    }
    QApplication::clipboard()->setText(command.text(m_document.path()));
    announce(this, Tr::tr("Copied: %1").arg(command.text(m_document.path())));
}

} // namespace benchlens
