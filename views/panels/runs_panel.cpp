#include "panels/runs_panel.h"

#include "results/text.h"
#include "widgets/controls.h"
#include "widgets/table_view.h"

#include <QInputDialog>
#include <QMenu>

#include <algorithm>

namespace benchlens {

RunsPanel::RunsPanel(Workspace& workspace, Selection& selection)
    : m_workspace(workspace)
    , m_selection(selection)
    , m_job([this](RunsTree tree) { showTree(std::move(tree)); })
    , m_grouping(new QComboBox)
    , m_tree(new TableView(phrase("Runs")))
{
    QLineEdit* filter = filterBox(phrase("Filter runs"));
    m_grouping->addItems({phrase("By folder"), phrase("By suite"), phrase("By commit"), phrase("By machine")});
    m_grouping->setAccessibleName(phrase("Grouping"));
    m_tree->setHeaderHidden(true);

    QToolButton* baseline = toolButton({}, {});
    baseline->setDefaultAction(
        addRunAction(phrase("Mark as &baseline"), QKeySequence("Ctrl+B"), &RunsPanel::markBaseline));
    baseline->defaultAction()->setIconText(phrase("Baseline"));
    baseline->defaultAction()->setToolTip(phrase("Make the selected runs the baseline (Ctrl+B)"));
    QToolButton* compare = toolButton({}, {});
    compare->setDefaultAction(
        addRunAction(phrase("&Compare"), QKeySequence("Ctrl+Return"), &RunsPanel::compareSelection));
    compare->defaultAction()->setToolTip(
        phrase("Compare the selected runs with the baseline, or without one, with each other (Ctrl+Return)"));
    for (QToolButton* button : {baseline, compare})
        button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    addRunAction(phrase("&Add as another side"), {}, &RunsPanel::addSide);
    addRunAction(phrase("E&xclude from history, or take that back"), {}, &RunsPanel::toggleExclusion);
    addRunAction(phrase("Re&name…"), Qt::Key_F2, &RunsPanel::rename)->setObjectName("rename");
    addRunAction(phrase("&Remove"), QKeySequence::Delete, &RunsPanel::remove)->setShortcutContext(Qt::WidgetShortcut);
    addTimeBasisMenu();

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 2, 0, 0);
    layout->setSpacing(4);
    layout->addLayout(rowOf({filter, m_grouping}));
    layout->addWidget(m_tree);
    layout->addLayout(rowOf({baseline, compare}));

    connect(&workspace, &Workspace::runsChanged, this, &RunsPanel::refresh);
    connect(&selection, &Selection::sidesChanged, this, &RunsPanel::refresh);
    connect(&selection, &Selection::historyChoicesChanged, this, &RunsPanel::refresh);
    connect(m_grouping, &QComboBox::currentIndexChanged, this, &RunsPanel::refresh);
    connect(filter, &QLineEdit::textChanged, m_tree, &TableView::setFilter);
    connect(m_tree, &TableView::selectedRowsChanged, this, &RunsPanel::takeSelection);
    takeSelection();
}

QList<QAction*> RunsPanel::runActions() const
{
    return m_tree->actions();
}

QAction* RunsPanel::addRunAction(const QString& text, const QKeySequence& shortcut, void (RunsPanel::*act)())
{
    return m_tree->addAction(text, shortcut, this, act);
}

void RunsPanel::addTimeBasisMenu()
{
    auto* menu = new QMenu(phrase("&Times are in"), this);
    m_tree->addAction(menu->menuAction());
    connect(menu, &QMenu::aboutToShow, this, [this, menu] {
        menu->clear();
        Runs runs = selectedRuns();
        std::erase_if(runs, [](const RunPtr& run) { return run->source.declaresTimeUnit; });
        if (runs.empty())
            return menu->addAction(phrase("These files state their unit"))->setEnabled(false);
        const TimeBasis basis = runs.front()->source.timeBasis;
        const auto offer = [&](const QString& text, const TimeBasis& other, bool isChecked) {
            QAction* action =
                menu->addAction(text, this, [this, runs, other] { m_workspace.setTimeBasis(runIds(runs), other); });
            action->setCheckable(true);
            action->setChecked(isChecked);
        };
        offer(phrase("The writer's usual unit"), {{}, basis.isTotal}, !basis.secondsPerUnit);
        for (const auto& [text, seconds] :
             {std::pair("Seconds", 1.0), {"Milliseconds", 1e-3}, {"Microseconds", 1e-6}, {"Nanoseconds", 1e-9}})
            offer(translated(text), {seconds, basis.isTotal}, basis.secondsPerUnit == seconds);
        menu->addSeparator();
        offer(phrase("Totals, to divide by the iterations"), {basis.secondsPerUnit, !basis.isTotal}, basis.isTotal);
    });
}

void RunsPanel::refresh()
{
    const auto grouping = static_cast<RunGrouping>(m_grouping->currentIndex());
    m_job.request(
        [runs = m_workspace.runs(), grouping, sides = m_selection.sides(),
         excluded = m_selection.historyChoices().excludedRuns] { return runsTree(runs, grouping, sides, excluded); });
}

void RunsPanel::showTree(RunsTree tree)
{
    m_rows = std::move(tree.rows);
    m_tree->setTable(std::move(tree.table));
    const Runs wanted = std::exchange(m_runsToSelect, {});
    auto row = std::ranges::find(m_rows, wanted, &Side::runs);
    if (row == m_rows.end() && !wanted.empty())
        row = std::ranges::find(m_rows, Runs{wanted.front()}, &Side::runs);
    if (row != m_rows.end())
        m_tree->selectRow(static_cast<int>(row - m_rows.begin()));
}

void RunsPanel::select(const Runs& runs)
{
    m_runsToSelect = runs;
    refresh();
}

Runs RunsPanel::selectedRuns() const
{
    // By id, since the tree may be a moment behind the workspace.
    QStringList ids;
    for (const int row : m_tree->selectedBranches()) {
        if (!m_tree->tableModel().table().isGroup(row))
            ids.append(runId(*m_rows[row].runs.front()));
    }
    return m_workspace.find(ids);
}

Side RunsPanel::selectedSide() const
{
    const std::vector<int> rows = m_tree->selectedRows();
    Side side = sideOf(selectedRuns());
    if (rows.size() == 1)
        side.name = m_rows[rows.front()].name;
    return side;
}

void RunsPanel::takeSelection()
{
    const Runs runs = selectedRuns();
    m_selection.selectRuns(runs);
    for (QAction* action : runActions())
        action->setEnabled(action->objectName() == "rename" ? runs.size() == 1 : !runs.empty());
}

void RunsPanel::markBaseline()
{
    m_selection.setSide(0, selectedSide());
}

void RunsPanel::compareSelection()
{
    const std::vector<Side>& sides = m_selection.sides();
    const Runs runs = selectedRuns();
    const auto isSelected = [&](const RunPtr& run) { return std::ranges::count(runs, run) > 0; };
    if (!sides.empty() && !isSelected(sides.front().runs.front())) {
        m_selection.setSides({sides.front(), selectedSide()});
    } else {
        const std::vector<int> selected = m_tree->selectedRows();
        std::vector<Side> chosen;
        for (const int row : m_tree->selectedBranches()) {
            if (std::ranges::count(selected, row) > 0 && chosen.size() < 8)
                chosen.push_back(m_rows[row]);
        }
        if (chosen.size() > 1 || sides.empty())
            m_selection.setSides(chosen);
    }
    emit compareRequested();
}

void RunsPanel::addSide()
{
    m_selection.setSide(m_selection.sides().size(), selectedSide());
    emit compareRequested();
}

void RunsPanel::toggleExclusion()
{
    const QStringList ids = runIds(selectedRuns());
    const QSet<QString> selected(ids.begin(), ids.end());
    HistoryChoices choices = m_selection.historyChoices();
    choices.excludedRuns =
        choices.excludedRuns.contains(selected) ? choices.excludedRuns - selected : choices.excludedRuns + selected;
    m_selection.setHistoryChoices(choices);
}

void RunsPanel::rename()
{
    const RunPtr run = selectedRuns().front();
    m_workspace.rename(
        runId(*run),
        QInputDialog::getText(this, phrase("Rename run"), phrase("Name"), QLineEdit::Normal, run->name).trimmed());
}

void RunsPanel::remove()
{
    m_workspace.remove(runIds(selectedRuns()));
}

} // namespace benchlens
