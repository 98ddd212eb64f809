#pragma once

#include "base/latest_job.h"
#include "items/tables/runs_table.h"
#include "widgets/view_binding.h"
#include "workspace/selection.h"
#include "workspace/view_state.h"

#include <QUndoStack>
#include <QWidget>

class QComboBox;

namespace benchlens {

class TableView;

/// The tree of open runs, where they are selected, made into sides, renamed and removed.
class RunsPanel : public QWidget
{
    Q_OBJECT

public:
    RunsPanel(Workspace& workspace, Selection& selection);

    void bindView(const ViewBinding& bind, ViewState& view);
    /// For the menu bar; they are in the tree's own menu too.
    QList<QAction*> runActions() const;
    QAction* newUndoAction();
    /// Takes effect once the tree shows the runs.
    void select(const Runs& runs);
    QSize sizeHint() const override { return {std::clamp(window()->width() / 6, 215, 320), 400}; }

signals:
    void compareRequested();
    void columnsRequested(const QString& path);

private:
    QAction* addRunAction(const QString& text, const QKeySequence& shortcut, void (RunsPanel::*act)());
    void addTimeBasisMenu();
    void addColourMenu();
    void refresh();
    void showTree(RunsTree tree);
    void takeSelection();
    Runs selectedRuns() const;
    /// The selection as one side.
    Side selectedSide() const;
    /// Among the compared sides, if the selection is one of them.
    std::optional<size_t> placeOfSelectedSide() const;

    void markBaseline();
    void compareSelection();
    void addSide();
    void toggleExclusion();
    void rename();
    void label();
    void remove();

    Workspace& m_workspace;
    Selection& m_selection;
    LatestJob<RunsTree> m_job;
    std::vector<Side> m_rows;
    Runs m_runsToSelect;
    QUndoStack m_removals;
    QLineEdit* m_filter = nullptr;
    QComboBox* m_grouping;
    TableView* m_tree;
};

} // namespace benchlens
