#include "pages/autotune_page.h"

#include "base/text.h"
#include "charts/chart_view.h"
#include "items/autotune_details.h"
#include "items/charts/autotune_charts.h"
#include "items/charts/parameter_charts.h"
#include "items/text_search.h"
#include "pages/merge_dialog.h"
#include "widgets/controls.h"
#include "widgets/notice_bar.h"
#include "widgets/table_view.h"

#include <QCheckBox>
#include <QIntValidator>
#include <QRegularExpressionValidator>

#include <algorithm>

namespace benchlens {

AutotunePage::AutotunePage(const Workspace& workspace, Selection& selection)
    : Page(selection)
    , m_workspace(workspace)
    , m_job([this](TuningContent content) { showContent(std::move(content)); })
    , m_mode(new QComboBox)
    , m_filter(filterBox(Tr::tr("Search names, HLO, failures")))
    , m_kind(new QComboBox)
    , m_backend(new QComboBox)
    , m_onlyFailed(new QCheckBox(Tr::tr("Failed")))
    , m_device(new QLineEdit)
    , m_entryVersion(new QLineEdit)
    , m_newCacheFormat(new QCheckBox(Tr::tr("New format")))
    , m_merge(toolButton(Tr::tr("Merge…"), Tr::tr("Merge the selected dumps into one that XLA loads")))
    , m_like(new QComboBox)
    , m_threshold(new QLineEdit)
    , m_summary(new QLabel)
    , m_notices(new NoticeBar)
    , m_table(new TableView(Tr::tr("Autotune")))
    , m_chartKind(new QComboBox)
    , m_chart(new ChartView)
{
    m_mode->addItems({Tr::tr("Ops"), Tr::tr("Differences"), Tr::tr("Check"), Tr::tr("Totals"), Tr::tr("Failures"),
                      Tr::tr("Parameters"), Tr::tr("Shortlist")});
    m_chartKind->addItems({Tr::tr("Candidates"), Tr::tr("Time and scratch"), Tr::tr("Backends"), Tr::tr("Tuning time"),
                           Tr::tr("Automatic")});
    m_chartKind->setCurrentIndex(static_cast<int>(TuningChart::Shares));
    m_chart->addControl(m_chartKind);
    m_kind->addItem(Tr::tr("All kinds"), QString());
    m_backend->addItem(Tr::tr("All backends"), QString());
    for (const auto& [box, key, name] : {std::tuple(m_mode, "mode", Tr::tr("View")),
                                         {m_kind, "kind", Tr::tr("Kind of op")},
                                         {m_backend, "backend", Tr::tr("Backend")},
                                         {m_chartKind, "chart", Tr::tr("Kind of chart")}}) {
        box->setObjectName(key);
        box->setAccessibleName(name);
        box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    }

    m_summary->setTextFormat(Qt::PlainText);
    m_summary->setWordWrap(true);
    m_like->setAccessibleName(Tr::tr("A file from the machine that will load these"));
    m_like->setToolTip(Tr::tr("Take the device and the versions from another open file"));
    m_like->setMaximumWidth(190);
    m_threshold->setAccessibleName(Tr::tr("Threshold for times, in percent"));
    m_threshold->setToolTip(Tr::tr("The threshold for calling a winner slower or faster, in percent"));
    m_threshold->setPlaceholderText("5%");
    m_threshold->setValidator(new QRegularExpressionValidator(QRegularExpression(R"(\d{1,4}(\.\d+)?)"), this));
    m_threshold->setMaximumWidth(50);
    m_device->setAccessibleName(Tr::tr("Device"));
    m_entryVersion->setAccessibleName(Tr::tr("Entry version"));
    m_device->setToolTip(Tr::tr("The text of the device field in a results file that the machine wrote"));
    m_entryVersion->setToolTip(Tr::tr("The number in each entry's version field, in a results file that the machine's "
                                      "XLA wrote.\nXLA ignores entries with another number."));
    m_onlyFailed->setObjectName("failed");
    m_newCacheFormat->setObjectName("new_cache_format");
    m_newCacheFormat->setToolTip(Tr::tr("XLA will run with --xla_gpu_use_new_autotune_cache_format"));
    m_device->setObjectName("device");
    m_entryVersion->setObjectName("entry_version");
    m_device->setPlaceholderText(Tr::tr("Or the device string"));
    m_entryVersion->setPlaceholderText(Tr::tr("Entry version"));
    m_entryVersion->setValidator(new QIntValidator(1, 99'999, this));
    m_entryVersion->setMaximumWidth(110);
    column().addLayout(rowOf({m_mode, m_filter, m_kind, m_backend, m_onlyFailed, m_threshold, m_like, m_device,
                              m_entryVersion, m_newCacheFormat, m_merge}));
    column().addWidget(m_summary);
    column().addWidget(m_notices);
    column().addWidget(stackedPair(m_table, m_chart), 1);
    follow(m_job);

    connect(&workspace, &Workspace::runsChanged, this, &AutotunePage::invalidate);
    connect(&selection, &Selection::runsChanged, this, &AutotunePage::invalidate);
    connect(&selection, &Selection::sidesChanged, this, &AutotunePage::invalidate);
    for (QComboBox* box : {m_mode, m_kind, m_backend, m_like})
        connect(box, &QComboBox::currentIndexChanged, this, &AutotunePage::invalidate);
    for (QLineEdit* edit : {m_filter, m_device, m_entryVersion, m_threshold})
        connect(edit, &QLineEdit::textChanged, this, &AutotunePage::invalidate);
    for (QCheckBox* box : {m_onlyFailed, m_newCacheFormat})
        connect(box, &QCheckBox::toggled, this, &AutotunePage::invalidate);
    connect(m_merge, &QToolButton::clicked, this, [this] {
        Runs runs = view() == TuningView::Differences ? runsOf(chosenSides()) : chosenRuns();
        // Without a selection, all open files are shown, and the logs among them cannot be merged.
        const Runs dumps = runsWhere(
            runs, [](const Run& run) { return run.tuning->ops.empty() || !run.tuning->ops.front().isHloRebuilt; });
        if (!dumps.empty() &&
            std::ranges::none_of(this->selection().runs(), [](const RunPtr& run) { return run->tuning != nullptr; }))
            runs = dumps;
        mergeWithDialog(this, runs);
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
    m_mode->setCurrentIndex(static_cast<int>(TuningView::Ops));
}

void AutotunePage::showDifferences()
{
    m_mode->setCurrentIndex(static_cast<int>(TuningView::Differences));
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
    // A folder may hold a log beside its dumps, and every op would be missing from one or the other.
    const Runs dumps = runsWhere(selected, [](const Run& run) { return run.tuning->kind == Tuning::Kind::Results; });
    return sidePerRun(dumps.size() > 1 ? dumps : selected);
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
    bind(m_threshold, view.autotune.timeThreshold);
}

TuningView AutotunePage::view() const
{
    return static_cast<TuningView>(m_mode->currentIndex());
}

RunPtr AutotunePage::likeRun() const
{
    const Runs found = m_workspace.find({m_like->currentData().toString()});
    return found.empty() || !found.front()->tuning ? nullptr : found.front();
}

CommandLine AutotunePage::command(const Workspace& workspace) const
{
    const QStringList actions = {"show", "diff", "check", "summary", "failures", "parameters", "shortlist"};
    CommandLine line(workspace, {"autotune", actions[m_mode->currentIndex()]});
    if (view() == TuningView::Check)
        return line.runs(chosenRuns())
            .option("like", likeRun() ? likeRun()->origin.path : QString())
            .option("device", m_device->text().trimmed())
            .option("entry-version", m_entryVersion->text())
            .flag("new-cache-format", m_newCacheFormat->isChecked());
    const bool namesOp = m_content.study && m_content.ops->ops.size() > 1;
    return (view() == TuningView::Differences
                ? line.sides(chosenSides()).flag("all").option("threshold", m_threshold->text())
                : line.runs(chosenRuns()))
        .filter(namesOp ? QRegularExpression(u'^' + QRegularExpression::escape(m_content.study->op->label()) + u'$')
                        : searchPattern(m_filter->text()))
        .option("kind", m_kind->currentData().toString())
        .option("backend", m_backend->currentData().toString())
        .flag("failed", m_onlyFailed->isChecked());
}

void AutotunePage::showControlsFor(TuningView view)
{
    for (QWidget* control : std::initializer_list<QWidget*>{m_filter, m_kind, m_backend, m_onlyFailed})
        control->setVisible(view != TuningView::Check);
    for (QWidget* control : std::initializer_list<QWidget*>{m_like, m_device, m_entryVersion, m_newCacheFormat})
        control->setVisible(view == TuningView::Check);
    m_threshold->setVisible(view == TuningView::Differences);
    m_chart->setVisible(view == TuningView::Ops || view == TuningView::Totals || view == TuningView::Parameters);
    m_chartKind->setVisible(view != TuningView::Parameters);
    m_merge->setEnabled(!chosenRuns().empty());

    const QSignalBlocker quiet(m_like);
    const QVariant chosen = m_like->currentData();
    m_like->clear();
    m_like->addItem(Tr::tr("Target machine's file…"), QString());
    for (const RunPtr& run : view == TuningView::Check ? runsWhere(m_workspace.runs(), &Run::tuning) : Runs()) {
        if (run->tuning->kind == Tuning::Kind::Results)
            m_like->addItem(printable(elidedMiddle(run->name, 40)), originKey(*run));
    }
    m_like->setCurrentIndex(std::max(0, m_like->findData(chosen)));
}

void AutotunePage::refresh()
{
    showControlsFor(view());
    const auto search = std::make_shared<TextSearch>(m_filter->text());
    TuningQuestion question{
        view(),
        chosenRuns(),
        chosenSides(),
        {[search](const QString& text) { return search->isIn(text); }, m_kind->currentData().toString(),
         m_backend->currentData().toString(), m_onlyFailed->isChecked()},
        {.device = m_device->text().trimmed(), .usesNewCacheFormat = m_newCacheFormat->isChecked(), .like = likeRun()},
        m_threshold->hasAcceptableInput() ? m_threshold->text().toDouble() / 100 : MetricSettings().threshold,
        m_studied};
    if (m_entryVersion->hasAcceptableInput())
        question.target.entryVersion = m_entryVersion->text().toInt();
    m_job.request([search, question] {
        TuningContent content = tuningContentOf(question);
        const bool hasGivenUp = question.view != TuningView::Check && search->hasGivenUp();
        return hasGivenUp ? TuningContent{.ops = tunedOpsOf({}), .summary = tooSlowText()} : content;
    });
}

void AutotunePage::showContent(TuningContent content)
{
    std::swap(m_content, content);
    offerValues(*m_kind, m_content.kinds, m_kind->currentData().toString());
    offerValues(*m_backend, m_content.backends, m_backend->currentData().toString());
    m_summary->setText(printable(elidedMiddle(m_content.summary, 700)));
    std::vector<Notice> notices;
    for (const QString& note : m_content.diff ? m_content.diff->notes : QStringList())
        notices.push_back({Notice::Kind::Warning, note});
    if (m_content.diff && m_content.diff->devicesDiffer)
        notices.front().kind = Notice::Kind::Machines;
    if (m_content.diff && runsOf(chosenSides()).size() < runsWhere(selection().runs(), &Run::tuning).size())
        notices.push_back({.text = Tr::tr("Of the selected files, only the results files are compared.")});
    m_notices->setNotices(notices);
    m_table->setTable(m_content.tree.table);
    jobPool()->start([old = std::move(content)] {}); // taking a large one apart would stall the window
    if (!m_content.failures.empty() && m_table->selectedRows().empty())
        m_table->selectRow(0);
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
    m_studied = current.op ? current.op->op : m_studied;
    if (m_content.diff && row >= 0)
        setDetails(opDiffDetails(*m_content.diff, m_content.diff->ops[row]));
    else if (!m_content.failures.empty() && row >= 0)
        setDetails(failureDetails(m_content.tree.table, row, *m_content.failures[row].example));
    else if (m_content.study)
        setDetails(
            {.title = m_content.study->op->label(),
             .paragraphs = {Tr::tr(
                 "Select a parameter to see it alone, or two for a grid. To study another op, select it under Ops.")}});
    else
        setDetails(current.op ? tuningDetails(current) : sideDetails(m_content.ops->side));
    showChart(current);
}

void AutotunePage::showChart(const TuningRow& current)
{
    if (m_content.study) {
        std::vector<int> rows = m_table->selectedRows();
        std::ranges::sort(rows);
        return m_chart->setSource([study = m_content.study, rows](int mostRows) {
            return rows.size() == 2 ? parameterGrid(*study, rows[0], rows[1]) : parameterChart(*study, rows, mostRows);
        });
    }
    m_chart->setSource([ops = m_content.ops, op = current.op,
                        kind = static_cast<TuningChart>(m_chartKind->currentIndex())](int mostRows) {
        return ops->ops.empty() ? Chart() : tuningChart(kind, *ops, op, mostRows);
    });
}

} // namespace benchlens
