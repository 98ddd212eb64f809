#include "panels/problems_panel.h"

#include "base/text.h"
#include "items/tables/problems_table.h"
#include "workspace/workspace.h"

#include <QAction>
#include <QFileDialog>

#include <algorithm>

namespace benchlens {

ProblemsPanel::ProblemsPanel(const Workspace& workspace)
    : TableView(Tr::tr("Problems"))
    , m_workspace(workspace)
{
    setEmptyText(Tr::tr("All files were read without problems."));
    addAction(Tr::tr("Locate the missing &folder…"), this, [this] { locate(true); });
    addAction(Tr::tr("Locate the missing f&ile…"), this, [this] { locate(false); });
    addAction(Tr::tr("&Remove it from the workspace"), this, [this] { emit moveRequested(missingSource(), {}); });
    const QList<QAction*> locating = actions();
    addAction(Tr::tr("&Choose the table's columns…"), this, [this] {
        if (currentRow() >= 0)
            emit columnsRequested(tableModel().table().nameOf(currentRow()));
    });
    connect(&workspace, &Workspace::problemsChanged, this, &ProblemsPanel::showProblems);
    connect(this, &TableView::selectedRowsChanged, this, [this, locating] {
        const bool lacksSource = !missingSource().isEmpty();
        for (QAction* action : locating)
            action->setVisible(lacksSource);
    });
    showProblems();
}

void ProblemsPanel::showProblems()
{
    const std::vector<Problem>& problems = m_workspace.problems();
    const auto fresh = std::span(problems).subspan(std::min<size_t>(problems.size(), tableModel().table().rowCount));
    if (std::ranges::count(fresh, Problem::Kind::Note, &Problem::kind) < std::ssize(fresh))
        emit attentionNeeded();
    setTable(problemsTable(problems));
}

QString ProblemsPanel::missingSource() const
{
    QStringList missing = m_workspace.sources().paths();
    missing.removeIf([](const QString& path) { return isServerUrl(path) || QFileInfo::exists(storedFileOf(path)); });
    const QString selected = currentRow() < 0 ? QString() : tableModel().table().nameOf(currentRow());
    return missing.contains(selected) ? selected : missing.value(0);
}

void ProblemsPanel::locate(bool isFolder)
{
    const QString from = missingSource();
    const QString title = Tr::tr("Where is %1 now?").arg(printable(QFileInfo(from).fileName()));
    const QString start = QFileInfo(from).path();
    const QString to = isFolder ? QFileDialog::getExistingDirectory(this, title, start)
                                : QFileDialog::getOpenFileName(this, title, start);
    if (!to.isEmpty())
        emit moveRequested(from, to);
}

} // namespace benchlens
