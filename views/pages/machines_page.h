#pragma once

#include "base/latest_job.h"
#include "pages/page.h"

class QCheckBox;
class QComboBox;

namespace benchlens {

class ElidedLabel;
class NoticeBar;
class TableView;

/// What differed between machines, builds and invocations.
class MachinesPage : public Page
{
    Q_OBJECT

public:
    MachinesPage(const Workspace& workspace, Selection& selection);

    CommandLine command(const Workspace& workspace) const override;
    void bindView(const ViewBinding& bind, ViewState& view) override;

    void showComparedSides();

protected:
    void refresh() override;

private:
    using Columns = MachinesPageView::Columns;

    Columns chosenColumns() const;
    void setColumns(Columns columns);
    void showMachines(MachinesPtr machines);
    void showSelection();

    const Workspace& m_workspace;
    LatestJob<MachinesPtr> m_job;
    MachinesPtr m_machines;
    QComboBox* m_columns;
    QCheckBox* m_onlyDifferences;
    QCheckBox* m_addsThisMachine;
    NoticeBar* m_hazards;
    ElidedLabel* m_summary;
    QLineEdit* m_filter = nullptr;
    TableView* m_table;
};

} // namespace benchlens
