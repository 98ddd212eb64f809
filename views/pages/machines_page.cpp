#include "pages/machines_page.h"

#include "base/text.h"
#include "items/text_search.h"
#include "probe/system_facts.h"
#include "probe/this_machine.h"
#include "widgets/controls.h"
#include "widgets/notice_bar.h"
#include "widgets/table_view.h"

#include <QCheckBox>

#include <algorithm>

namespace benchlens {

MachinesPage::MachinesPage(const Workspace& workspace, Selection& selection)
    : Page(selection)
    , m_workspace(workspace)
    , m_job([this](MachinesPtr machines) { showMachines(std::move(machines)); })
    , m_columns(new QComboBox)
    , m_onlyDifferences(new QCheckBox(Tr::tr("Differences only")))
    , m_addsThisMachine(new QCheckBox(Tr::tr("This machine")))
    , m_hazards(new NoticeBar)
    , m_summary(new ElidedLabel(QPalette::WindowText))
    , m_table(new TableView(Tr::tr("Machines")))
{
    m_filter = filterBox(Tr::tr("Filter settings"));
    m_columns->addItems({Tr::tr("Compared sides"), Tr::tr("Selected runs"), Tr::tr("Machine classes")});
    m_columns->setObjectName("columns");
    m_onlyDifferences->setObjectName("differences_only");
    m_addsThisMachine->setObjectName("this_machine");
    m_columns->setAccessibleName(Tr::tr("What the columns are"));
    setColumns(Columns::SelectedRuns);
    m_onlyDifferences->setChecked(true);
    column().addLayout(rowOf({m_filter, m_columns, m_addsThisMachine, m_onlyDifferences}));
    column().addWidget(m_hazards);
    column().addWidget(m_summary);
    column().addWidget(m_table, 1);
    follow(m_job);

    // The columns follow whatever the user chose last.
    connect(&selection, &Selection::sidesChanged, this, [this] {
        setColumns(this->selection().sides().size() > 1 ? Columns::ComparedSides : Columns::SelectedRuns);
        invalidate();
    });
    connect(&selection, &Selection::runsChanged, this, [this] {
        if (isVisible() && chosenColumns() == Columns::ComparedSides)
            setColumns(Columns::SelectedRuns);
        invalidate();
    });
    connect(&workspace, &Workspace::runsChanged, this, &MachinesPage::invalidate);
    connect(&selection, &Selection::secretsChanged, this, &MachinesPage::invalidate);
    connect(m_columns, &QComboBox::currentIndexChanged, this, &MachinesPage::invalidate);
    connect(m_onlyDifferences, &QCheckBox::toggled, this, &MachinesPage::invalidate);
    connect(m_addsThisMachine, &QCheckBox::toggled, this, &MachinesPage::invalidate);
    connect(m_filter, &QLineEdit::textChanged, m_table, &TableView::setFilter);
    connect(m_table, &TableView::selectedRowsChanged, this, &MachinesPage::showSelection);
}

MachinesPage::Columns MachinesPage::chosenColumns() const
{
    return static_cast<Columns>(m_columns->currentIndex());
}

void MachinesPage::setColumns(Columns columns)
{
    m_columns->setCurrentIndex(static_cast<int>(columns));
}

void MachinesPage::showComparedSides()
{
    setColumns(Columns::ComparedSides);
}

void MachinesPage::bindView(const ViewBinding& bind, ViewState& view)
{
    bind(m_filter, view.machines.filter);
    bind(m_columns, view.machines.columns);
    bind(m_onlyDifferences, view.machines.showsOnlyDifferences);
#if BENCHLENS_HAS_PROBE
    bind(m_addsThisMachine, view.machines.addsThisMachine);
#endif
}

CommandLine MachinesPage::command(const Workspace& workspace) const
{
    std::vector<Side> sides = m_machines ? m_machines->sides : std::vector<Side>();
    if (m_addsThisMachine->isChecked() && !sides.empty())
        sides.pop_back();
    return CommandLine(workspace, {"machine"})
        .sides(sides, chosenColumns() == Columns::ComparedSides)
        .flag("this", m_addsThisMachine->isChecked())
        .flag("all", !m_onlyDifferences->isChecked())
        .filter(searchPattern(m_filter->text()));
}

void MachinesPage::showMachines(MachinesPtr machines)
{
    m_machines = std::move(machines);
    const size_t sideCount = m_machines->sides.size();
    const QString summary = sideCount == 0 ? Tr::tr("Select runs on the left, or choose sides on the Compare page.")
                                           : m_machines->summary();
    m_summary->setFullText(sideCount == 1 ? summary + u' ' + Tr::tr("Select more runs to see what differs.") : summary);
    m_onlyDifferences->setEnabled(sideCount > 1);
    m_table->setEmptyText(summary);
    m_table->setTable(machinesTree(m_machines, {!m_onlyDifferences->isChecked(), selection().secrets()}));
}

void MachinesPage::refresh()
{
    const Columns columns = chosenColumns();
    if (columns == Columns::MachineClasses && awaitsHistory())
        return;

#if BENCHLENS_HAS_PROBE
    std::vector<Notice> hazards;
    for (const QString& hazard : m_addsThisMachine->isChecked() ? timingHazards() : QStringList())
        hazards.push_back({Notice::Kind::Warning, hazard});
    m_hazards->setNotices(hazards);
#else
    m_addsThisMachine->hide();
#endif
    m_job.request([columns, addsThisMachine = m_addsThisMachine->isChecked(), sides = selection().sides(),
                   runs = columns == Columns::SelectedRuns ? selection().runs() : m_workspace.historyRuns()] {
        std::vector<Side> chosen = sides;
        if (columns == Columns::MachineClasses)
            chosen = sidePerMachine(runs);
        else if (columns == Columns::SelectedRuns) // beside this machine, a column for each run would crowd it out
            chosen = addsThisMachine && !runs.empty() ? std::vector{sideOf(runs)} : sidePerRun(runs);
        chosen = fewEnoughToShow(std::move(chosen));
#if BENCHLENS_HAS_PROBE
        if (addsThisMachine)
            chosen.push_back(thisMachineAsSide());
#endif
        return machinesOf(std::move(chosen));
    });
}

void MachinesPage::showSelection()
{
    if (!m_machines)
        return;
    const int row = m_table->currentRow();
    const Name key(row < 0 ? QString() : m_table->tableModel().table().nameOf(row));
    const auto field = std::ranges::find(m_machines->fields, key, &ConfigurationField::key);
    setDetails(field == m_machines->fields.end()
                   ? Details{.paragraphs = {Tr::tr("Select a setting to see its whole value on each side.")}}
                   : settingDetails(*m_machines, *field, selection().secrets()));
}

} // namespace benchlens
