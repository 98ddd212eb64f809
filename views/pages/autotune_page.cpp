#include "pages/autotune_page.h"

#include "base/text.h"
#include "charts/chart_view.h"
#include "items/autotune_details.h"
#include "items/charts/autotune_charts.h"
#include "items/text_search.h"
#include "pages/merge_dialog.h"
#include "widgets/controls.h"
#include "widgets/notice_bar.h"
#include "widgets/table_view.h"

#include <QCheckBox>
#include <QIntValidator>

#include <algorithm>

namespace benchlens {
namespace {

enum Mode : std::uint8_t { Browse, Differences, Check };

/// The first item means any. The choice stays even if no op has it now, or the filter would lift itself unasked.
void offer(QComboBox* box, const QString& anyText, QStringList values)
{
    const QSignalBlocker quiet(box);
    const QString chosen = box->currentData().toString();
    values.append(chosen);
    values.removeAll(QString());
    values.removeDuplicates();
    values.sort();
    box->clear();
    box->addItem(anyText, QString());
    for (const QString& value : values)
        box->addItem(printable(value), value);
    box->setCurrentIndex(std::max(0, box->findData(chosen)));
}

} // namespace

AutotunePage::AutotunePage(const Workspace& workspace, Selection& selection)
    : Page(selection)
    , m_workspace(workspace)
    , m_job([this](Content content) { showContent(std::move(content)); })
    , m_mode(new QComboBox)
    , m_filter(filterBox(Tr::tr("Search names, HLO, failures")))
    , m_kind(new QComboBox)
    , m_backend(new QComboBox)
    , m_onlyFailed(new QCheckBox(Tr::tr("Failed")))
    , m_device(new QLineEdit)
    , m_entryVersion(new QLineEdit)
    , m_newCacheFormat(new QCheckBox(Tr::tr("New format")))
    , m_merge(toolButton(Tr::tr("Merge…"), Tr::tr("Merge the selected dumps into one that XLA loads")))
    , m_summary(new ElidedLabel(QPalette::WindowText))
    , m_notices(new NoticeBar)
    , m_table(new TableView(Tr::tr("Autotune")))
    , m_chartKind(new QComboBox)
    , m_chart(new ChartView)
{
    m_mode->addItems({Tr::tr("Browse"), Tr::tr("Differences"), Tr::tr("Check")});
    m_chartKind->addItems(
        {Tr::tr("Candidates"), Tr::tr("Time and scratch"), Tr::tr("Backends"), Tr::tr("Tuning time")});
    m_chart->addControl(m_chartKind);
    for (const auto& [box, key, name] : {std::tuple(m_mode, "mode", Tr::tr("View")),
                                         {m_kind, "kind", Tr::tr("Kind of op")},
                                         {m_backend, "backend", Tr::tr("Backend")},
                                         {m_chartKind, "chart", Tr::tr("Kind of chart")}}) {
        box->setObjectName(key);
        box->setAccessibleName(name);
        box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    }

    m_device->setAccessibleName(Tr::tr("Device"));
    m_entryVersion->setAccessibleName(Tr::tr("Entry version"));
    m_onlyFailed->setObjectName("failed");
    m_newCacheFormat->setObjectName("new_cache_format");
    m_newCacheFormat->setToolTip(Tr::tr("XLA will run with --xla_gpu_use_new_autotune_cache_format"));
    m_device->setObjectName("device");
    m_entryVersion->setObjectName("entry_version");
    m_device->setPlaceholderText(Tr::tr("The device string that XLA will look for"));
    m_entryVersion->setPlaceholderText(Tr::tr("Entry version"));
    m_entryVersion->setValidator(new QIntValidator(1, 99'999, this));
    m_entryVersion->setMaximumWidth(110);
    column().addLayout(rowOf(
        {m_mode, m_filter, m_kind, m_backend, m_onlyFailed, m_device, m_entryVersion, m_newCacheFormat, m_merge}));
    column().addWidget(m_summary);
    column().addWidget(m_notices);
    column().addWidget(stackedPair(m_table, m_chart), 1);
    follow(m_job);

    connect(&workspace, &Workspace::runsChanged, this, &AutotunePage::invalidate);
    connect(&selection, &Selection::runsChanged, this, &AutotunePage::invalidate);
    connect(&selection, &Selection::sidesChanged, this, &AutotunePage::invalidate);
    for (QComboBox* box : {m_mode, m_kind, m_backend})
        connect(box, &QComboBox::currentIndexChanged, this, &AutotunePage::invalidate);
    for (QLineEdit* edit : {m_filter, m_device, m_entryVersion})
        connect(edit, &QLineEdit::textChanged, this, &AutotunePage::invalidate);
    for (QCheckBox* box : {m_onlyFailed, m_newCacheFormat})
        connect(box, &QCheckBox::toggled, this, &AutotunePage::invalidate);
    connect(m_merge, &QToolButton::clicked, this, [this] {
        mergeWithDialog(this, m_mode->currentIndex() == Differences ? runsOf(chosenSides()) : chosenRuns());
    });
    connect(m_notices, &NoticeBar::machinesRequested, this, [this] {
        this->selection().setSides(chosenSides());
        emit machinesRequested();
    });
    connect(m_table, &TableView::selectedRowsChanged, this, &AutotunePage::showSelection);
    connect(m_chartKind, &QComboBox::currentIndexChanged, this, &AutotunePage::showSelection);
}

void AutotunePage::showOps()
{
    m_mode->setCurrentIndex(Browse);
}

void AutotunePage::showDifferences()
{
    m_mode->setCurrentIndex(Differences);
}

Runs AutotunePage::chosenRuns() const
{
    const Runs selected = runsWhere(selection().runs(), &Run::tuning);
    return selected.empty() ? runsWhere(m_workspace.runs(), &Run::tuning) : selected;
}

std::vector<Side> AutotunePage::chosenSides() const
{
    const std::vector<Side>& compared = selection().sides();
    const Runs selected = runsWhere(selection().runs(), &Run::tuning);
    if (selected.size() < 2 && compared.size() > 1 &&
        std::ranges::all_of(compared, [](const Side& side) { return !runsWhere(side.runs, &Run::tuning).empty(); }))
        return compared;
    return sidePerRun(selected);
}

void AutotunePage::bindView(const ViewBinding& bind, ViewState& view)
{
    bind(m_mode, view.autotune.mode);
    bind(m_filter, view.autotune.filter);
    bind(m_kind, view.autotune.kind);
    bind(m_backend, view.autotune.backend);
    bind(m_onlyFailed, view.autotune.showsOnlyFailed);
    bind(m_device, view.autotune.device);
    bind(m_entryVersion, view.autotune.entryVersion);
    bind(m_newCacheFormat, view.autotune.usesNewCacheFormat);
    bind(m_chartKind, view.autotune.chart);
}

CommandLine AutotunePage::command(const Workspace& workspace) const
{
    const int mode = m_mode->currentIndex();
    if (mode == Check)
        return CommandLine(workspace, {"autotune", "check"})
            .runs(chosenRuns())
            .option("device", m_device->text().trimmed())
            .option("entry-version", m_entryVersion->text())
            .flag("new-cache-format", m_newCacheFormat->isChecked());
    CommandLine line(workspace, {"autotune", mode == Browse ? "show" : "diff"});
    return (mode == Browse ? line.runs(chosenRuns()) : line.sides(chosenSides()).flag("all"))
        .filter(searchPattern(m_filter->text()))
        .option("kind", m_kind->currentData().toString())
        .option("backend", m_backend->currentData().toString())
        .flag("failed", m_onlyFailed->isChecked());
}

void AutotunePage::refresh()
{
    const int mode = m_mode->currentIndex();
    for (QWidget* control : std::initializer_list<QWidget*>{m_filter, m_kind, m_backend, m_onlyFailed})
        control->setVisible(mode != Check);
    m_device->setVisible(mode == Check);
    m_entryVersion->setVisible(mode == Check);
    m_newCacheFormat->setVisible(mode == Check);
    m_chart->setVisible(mode == Browse);
    m_merge->setEnabled(!chosenRuns().empty());

    const auto search = std::make_shared<TextSearch>(m_filter->text());
    const OpFilter filter{[search](const QString& text) { return search->isIn(text); },
                          m_kind->currentData().toString(), m_backend->currentData().toString(),
                          m_onlyFailed->isChecked()};
    LoadTarget target{.device = m_device->text().trimmed(), .usesNewCacheFormat = m_newCacheFormat->isChecked()};
    if (m_entryVersion->hasAcceptableInput())
        target.entryVersion = m_entryVersion->text().toInt();
    m_job.request([mode, search, filter, target, runs = chosenRuns(), sides = chosenSides()] {
        Content content{tunedOpsOf(sideOf(runs), filter)};
        content.tree = tuningTree(mode == Browse ? content.ops : tunedOpsOf({}), filter, true);
        for (const JudgedOp& op : content.ops->ops) {
            content.kinds.append(op.facts.kind);
            for (const Candidate& candidate : op.op->candidates)
                content.backends.append(candidate.choice.backend.text());
        }
        if (runs.empty()) {
            content.summary = Tr::tr("Open XLA's autotune results, logs or cache folders to see them here.");
        } else if (mode == Browse) {
            content.summary = joinedCaption({content.ops->side.name, content.ops->summary()});
        } else if (mode == Check) {
            content.tree.table = loadFaultsTable(loadFaultsOf(runs, target));
            content.summary = joinedCaption({content.ops->side.name, loadSummary(content.tree.table.rowCount, target)});
        } else if (sides.size() < 2) {
            content.summary = Tr::tr("Select two or more autotune files on the left.");
        } else {
            content.diff = diffTunings(sides, filter);
            content.tree.table = tuningDiffTable(content.diff);
            content.summary = content.diff->summary();
        }
        if (mode != Check && search->hasGivenUp())
            return Content{
                .ops = tunedOpsOf({}), .tree = tuningTree(tunedOpsOf({}), {}, true), .summary = tooSlowText()};
        return content;
    });
}

void AutotunePage::showContent(Content content)
{
    m_content = std::move(content);
    offer(m_kind, Tr::tr("All kinds"), m_content.kinds);
    offer(m_backend, Tr::tr("All backends"), m_content.backends);
    m_summary->setFullText(m_content.summary);
    m_table->setEmptyText(printable(m_content.summary));
    std::vector<Notice> notices;
    for (const QString& note : m_content.diff ? m_content.diff->notes : QStringList())
        notices.push_back({Notice::Kind::Warning, note});
    if (m_content.diff && m_content.diff->devicesDiffer)
        notices.front().kind = Notice::Kind::Machines;
    m_notices->setNotices(notices);
    m_table->setTable(m_content.tree.table);
    // Details has room for the whole change, which the table has not.
    const TuningDiffPtr& diff = m_content.diff;
    if (diff && !diff->ops.empty() && diff->ops.front().status != OpStatus::Same && m_table->selectedRows().empty())
        m_table->selectRow(0);
}

void AutotunePage::showSelection()
{
    if (!m_content.ops)
        return;
    const int row = m_table->currentRow();
    const TuningRow current =
        row >= 0 && row < m_content.tree.rows.count() ? m_content.tree.rows.items()[row] : TuningRow();
    if (m_content.diff && row >= 0)
        setDetails(opDiffDetails(*m_content.diff, m_content.diff->ops[row]));
    else
        setDetails(current.op ? tuningDetails(current) : sideDetails(m_content.ops->side));
    m_chart->setSource([ops = m_content.ops, op = current.op,
                        kind = static_cast<TuningChart>(m_chartKind->currentIndex())](int mostRows) {
        return ops->ops.empty() ? Chart() : tuningChart(kind, *ops, op, mostRows);
    });
}

} // namespace benchlens
