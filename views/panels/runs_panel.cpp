#include "panels/runs_panel.h"

#include "base/text.h"
#include "icons.h"
#include "panels/labels_dialog.h"
#include "theme.h"
#include "widgets/controls.h"
#include "widgets/table_view.h"

#include <QMenu>

#include <algorithm>
#include <set>

namespace benchlens {
namespace {

class Removal : public QUndoCommand
{
public:
    Removal(Workspace& workspace, Selection& selection, QStringList ids)
        : m_workspace(workspace)
        , m_selection(selection)
        , m_ids(std::move(ids))
        , m_sides(selection.chosenSides())
    {
    }

    void redo() override { m_workspace.remove(m_ids); }

    void undo() override
    {
        m_workspace.putBack(m_ids);
        const auto hadRemoved = [this](const Side& side) {
            return std::ranges::any_of(side.runs,
                                       [this](const RunPtr& run) { return m_ids.contains(originKey(*run)); });
        };
        if (std::ranges::any_of(m_sides, hadRemoved))
            m_selection.restoreSides(m_sides);
    }

private:
    Workspace& m_workspace;
    Selection& m_selection;
    QStringList m_ids;
    std::vector<Side> m_sides;
};

} // namespace

RunsPanel::RunsPanel(Workspace& workspace, Selection& selection)
    : m_workspace(workspace)
    , m_selection(selection)
    , m_job([this](RunsTree tree) { showTree(std::move(tree)); })
    , m_grouping(new QComboBox)
    , m_tree(new TableView(Tr::tr("Runs")))
{
    m_filter = filterBox(Tr::tr("Filter runs"));
    m_grouping->addItems(
        {Tr::tr("By folder"), Tr::tr("By suite"), Tr::tr("By commit"), Tr::tr("By machine"), Tr::tr("Automatic")});
    m_grouping->setCurrentIndex(static_cast<int>(RunGrouping::Automatic));
    m_grouping->setObjectName("grouping");
    m_grouping->setAccessibleName(Tr::tr("Grouping"));
    m_tree->setHeaderHidden(true);

    QToolButton* baseline = toolButton({}, {});
    baseline->setDefaultAction(
        addRunAction(Tr::tr("Mark as &baseline"), QKeySequence("Ctrl+B"), &RunsPanel::markBaseline));
    baseline->defaultAction()->setIconText(Tr::tr("Baseline"));
    baseline->defaultAction()->setToolTip(Tr::tr("Make the selected runs the baseline (Ctrl+B)"));
    QToolButton* compare = toolButton({}, {});
    compare->setDefaultAction(
        addRunAction(Tr::tr("&Compare"), QKeySequence("Ctrl+Return"), &RunsPanel::compareSelection));
    compare->defaultAction()->setToolTip(
        Tr::tr("Compare the selected runs with the baseline, or without one, with each other (Ctrl+Return)"));
    for (QToolButton* button : {baseline, compare}) {
        button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    }
    addRunAction(Tr::tr("&Add as another side"), {}, &RunsPanel::addSide);
    addRunAction(Tr::tr("E&xclude from history, or include again"), {}, &RunsPanel::toggleExclusion);
    addRunAction(Tr::tr("Re&name…"), Qt::Key_F2, &RunsPanel::rename)->setObjectName("rename");
    addRunAction(Tr::tr("Set commit, branch or &variant…"), {}, &RunsPanel::label)->setObjectName("label");
    QAction* columns = m_tree->addAction(Tr::tr("Columns of this CS&V file…"), this,
                                         [this] { emit columnsRequested(selectedRuns().front()->origin.path); });
    QAction* removal = addRunAction(Tr::tr("&Remove"), QKeySequence::Delete, &RunsPanel::remove);
    removal->setShortcutContext(Qt::WidgetShortcut);
    removal->setIcon(themedIcon("remove"));
    addTimeBasisMenu();
    addColourMenu();
    baseline->defaultAction()->setIcon(themedIcon("baseline"));
    compare->defaultAction()->setIcon(themedIcon("compare"));

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 2, 0, 0);
    layout->setSpacing(4);
    layout->addLayout(rowOf({m_filter, m_grouping}));
    layout->addWidget(m_tree);
    layout->addLayout(rowOf({baseline, compare}));

    connect(&workspace, &Workspace::runsChanged, this, &RunsPanel::refresh);
    connect(&workspace, &Workspace::cleared, &m_removals, &QUndoStack::clear);
    connect(&selection, &Selection::sidesChanged, this, &RunsPanel::refresh);
    connect(&selection, &Selection::historyChoicesChanged, this, &RunsPanel::refresh);
    connect(m_grouping, &QComboBox::currentIndexChanged, this, &RunsPanel::refresh);
    connect(m_filter, &QLineEdit::textChanged, m_tree, &TableView::setFilter);
    connect(m_tree, &TableView::selectedRowsChanged, this, &RunsPanel::takeSelection);
    takeSelection();
    const auto offerColumns = [this, columns] {
        const Runs runs = selectedRuns();
        columns->setEnabled(!runs.empty() && runs.front()->origin.kind == "table");
    };
    connect(m_tree, &TableView::selectedRowsChanged, this, offerColumns);
    offerColumns();
}

QList<QAction*> RunsPanel::runActions() const
{
    return m_tree->actions();
}

QAction* RunsPanel::newUndoAction()
{
    QAction* undo = m_removals.createUndoAction(this, Tr::tr("&Undo removal"));
    undo->setShortcut(QKeySequence::Undo);
    undo->setIcon(themedIcon("undo"));
    return undo;
}

QAction* RunsPanel::addRunAction(const QString& text, const QKeySequence& shortcut, void (RunsPanel::*act)())
{
    return m_tree->addAction(text, shortcut, this, act);
}

void RunsPanel::addTimeBasisMenu()
{
    auto* menu = new QMenu(Tr::tr("Unit of the &times in the file"), this);
    m_tree->addAction(menu->menuAction());
    connect(menu, &QMenu::aboutToShow, this, [this, menu] {
        menu->clear();
        Runs runs = selectedRuns();
        std::erase_if(runs, [](const RunPtr& run) { return run->origin.declaresTimeUnit; });
        if (runs.empty())
            return menu->addAction(Tr::tr("These files state their unit"))->setEnabled(false);
        const TimeBasis basis = runs.front()->origin.timeBasis;
        const auto offer = [&](const QString& text, const TimeBasis& other, bool isChecked) {
            QAction* action =
                menu->addAction(text, this, [this, runs, other] { m_workspace.setTimeBasis(originKeys(runs), other); });
            action->setCheckable(true);
            action->setChecked(isChecked);
        };
        offer(Tr::tr("Automatic: usually seconds"), {{}, basis.isTotal}, !basis.secondsPerUnit);
        for (const auto& [text, seconds] : {std::pair(Tr::tr("Seconds"), 1.0),
                                            {Tr::tr("Milliseconds"), 1e-3},
                                            {Tr::tr("Microseconds"), 1e-6},
                                            {Tr::tr("Nanoseconds"), 1e-9}})
            offer(text, {seconds, basis.isTotal}, basis.secondsPerUnit == seconds);
        menu->addSeparator();
        offer(Tr::tr("The times are totals: divide them by the iterations"), {basis.secondsPerUnit, !basis.isTotal},
              basis.isTotal);
    });
}

void RunsPanel::addColourMenu()
{
    auto* menu = new QMenu(Tr::tr("Colour of the &side"), this);
    m_tree->addAction(menu->menuAction());
    connect(menu, &QMenu::aboutToShow, this, [this, menu] {
        menu->clear();
        const std::vector<Side>& sides = m_selection.sides();
        const Runs runs = selectedRuns();
        const auto side = std::ranges::find_if(
            sides, [&](const Side& each) { return !runs.empty() && std::ranges::count(each.runs, runs.front()) > 0; });
        if (side == sides.end())
            return menu->addAction(Tr::tr("These runs are not being compared"))->setEnabled(false);
        const QStringList names = {Tr::tr("Blue"),     Tr::tr("Orange"), Tr::tr("Green"), Tr::tr("Pink"),
                                   Tr::tr("Sky blue"), Tr::tr("Red"),    Tr::tr("Grey"),  Tr::tr("Brown")};
        for (int colour = 0; colour < names.size(); ++colour) {
            menu->addAction(Theme::of(palette()).swatch(colour, 32), names[colour], this,
                            [this, colour, place = static_cast<size_t>(side - sides.begin())] {
                                if (place < m_selection.sides().size())
                                    m_selection.setColour(place, colour);
                            });
        }
    });
}

void RunsPanel::refresh()
{
    const auto grouping = static_cast<RunGrouping>(m_grouping->currentIndex());
    m_job.request(
        [runs = m_workspace.listedRuns(), grouping, sides = m_selection.sides(),
         excluded = m_selection.historyChoices().excludedRuns] { return runsTree(runs, grouping, sides, excluded); });
}

void RunsPanel::showTree(RunsTree tree)
{
    m_rows = std::move(tree.rows);
    m_tree->setTable(std::move(tree.table));
    // An overtaken tree may lack them, so they are selected again in the next.
    const Runs wanted =
        m_workspace.findListed(originKeys(m_job.isBusy() ? m_runsToSelect : std::exchange(m_runsToSelect, {})));
    if (wanted.empty())
        return;
    if (const auto row = std::ranges::find(m_rows, wanted, &Side::runs); row != m_rows.end())
        return m_tree->selectRow(static_cast<int>(row - m_rows.begin()));
    const std::set<RunPtr> each(wanted.begin(), wanted.end());
    std::vector<int> rows;
    for (int row = 0; row < std::ssize(m_rows); ++row) {
        if (!m_tree->tableModel().table().isGroup(row) && each.contains(m_rows[row].runs.front()))
            rows.push_back(row);
    }
    m_tree->selectRows(rows);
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
            ids.append(originKey(*m_rows[row].runs.front()));
    }
    return m_workspace.findListed(ids);
}

Side RunsPanel::selectedSide() const
{
    const std::vector<int> rows = m_tree->selectedRows();
    Side side = sideOf(selectedRuns());
    if (rows.size() == 1) {
        side.name = m_rows[rows.front()].name;
        side.path = m_rows[rows.front()].path;
    }
    return side;
}

std::optional<size_t> RunsPanel::placeOfSelectedSide() const
{
    const std::vector<Side>& sides = m_selection.sides();
    const auto found = std::ranges::find(sides, selectedRuns(), &Side::runs);
    return found == sides.end() ? std::nullopt : std::optional(found - sides.begin());
}

void RunsPanel::takeSelection()
{
    const Runs runs = selectedRuns();
    m_selection.selectRuns(runs);
    for (QAction* action : runActions())
        action->setEnabled(action->objectName() == "rename" ? runs.size() == 1 || placeOfSelectedSide()
                                                            : !runs.empty());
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
            if (std::ranges::count(selected, row) > 0)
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
    const QStringList ids = originKeys(selectedRuns());
    const QSet<QString> selected(ids.begin(), ids.end());
    HistoryChoices choices = m_selection.historyChoices();
    choices.excludedRuns =
        choices.excludedRuns.contains(selected) ? choices.excludedRuns - selected : choices.excludedRuns + selected;
    m_selection.setHistoryChoices(choices);
}

void RunsPanel::label()
{
    QStringList paths;
    for (const RunPtr& run : selectedRuns())
        paths.append(run->origin.path);
    paths.removeDuplicates();
    if (paths.isEmpty())
        return;
    ReadOptions options = m_workspace.sources().holderOf(paths.front()).options;
    if (const std::optional<RunLabels> labels = askForLabels(this, paths, options.labels)) {
        options.labels = *labels;
        m_workspace.open(paths, options);
    }
}

void RunsPanel::rename()
{
    Side side = selectedSide();
    const auto ask = [this](const QString& name) {
        return askForLine(this, Tr::tr("Rename"), Tr::tr("Name"), name).value_or(QString());
    };
    if (side.runs.size() == 1) {
        // It stays in its folder of the tree.
        const QString& name = side.runs.front()->name;
        const QString folder = name.left(name.lastIndexOf(u'/') + 1);
        if (const QString given = ask(name.mid(folder.size())); !given.isEmpty())
            m_workspace.rename(originKey(*side.runs.front()), folder + given);
    } else if (const std::optional<size_t> place = placeOfSelectedSide()) {
        side.name = ask(m_selection.sides()[*place].name);
        if (!side.name.isEmpty())
            m_selection.setSide(*place, side);
    }
}

void RunsPanel::remove()
{
    m_removals.push(new Removal(m_workspace, m_selection, originKeys(selectedRuns())));
}

void RunsPanel::bindView(const ViewBinding& bind, ViewState& view)
{
    bind(m_filter, view.runs.filter);
    bind(m_grouping, view.runs.grouping);
}

} // namespace benchlens
