#include "pages/tensor_page.h"

#include "base/text.h"
#include "charts/chart_view.h"
#include "items/charts/tensor_charts.h"
#include "items/tables/named_tensor_tables.h"
#include "items/tables/tensor_tables.h"
#include "items/tensor_text.h"
#include "query/first_questions.h"
#include "widgets/controls.h"
#include "widgets/slice_view.h"
#include "widgets/table_view.h"

namespace benchlens {
namespace {

using Shown = TensorView::Shown;

QLineEdit* toleranceBox(const QString& name, double usual)
{
    auto* box = new QLineEdit;
    box->setObjectName(name);
    box->setAccessibleName(name);
    box->setPlaceholderText(errorText(usual));
    box->setToolTip(Tr::tr("An element is close if |A − B| ≤ atol + rtol × |B|"));
    box->setMaximumWidth(80);
    return box;
}

} // namespace

TensorPage::TensorPage(const Workspace& workspace, Selection& selection)
    : Page(selection)
    , m_workspace(workspace)
    , m_job([this](Content content) { showContent(std::move(content)); })
    , m_chartJob([this](Chart chart) { m_chart->setSource(fixedChart(std::move(chart))); })
    , m_namesJob([this](std::vector<NamedTensorDiff> all) { showNames(std::move(all)); })
    , m_pairControls(new QWidget)
    , m_shown(new QComboBox)
    , m_relative(toleranceBox("rtol", Tolerance().relative))
    , m_absolute(toleranceBox("atol", Tolerance().absolute))
    , m_suitsDtype(toolButton(Tr::tr("Tolerances for the dtype"),
                              Tr::tr("Set rtol and atol from the less precise dtype and the size of B's values")))
    , m_namesSummary(new ElidedLabel(QPalette::WindowText))
    , m_names(new TableView(Tr::tr("Tensors")))
    , m_summary(new QLabel)
    , m_placeholder(placeholderLabel())
    , m_slice(new SliceView)
    , m_list(new TableView(Tr::tr("Worst elements")))
    , m_chartKind(new QComboBox)
    , m_chart(new ChartView)
{
    m_shown->setObjectName("shown");
    m_shown->setAccessibleName(Tr::tr("Values to show"));
    m_shown->addItems({"A − B", "A", "B"});
    m_shown->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_chartKind->setObjectName("chart");
    m_chartKind->setAccessibleName(Tr::tr("Kind of chart"));
    m_chartKind->addItems({Tr::tr("Heat map"), Tr::tr("Histogram")});
    m_chart->addControl(m_chartKind);
    m_placeholder->setText(
        Tr::tr("Open a TensorProto, .npy, .npz or safetensors file to see its values, or two to compare them."));
    QToolButton* swap = toolButton(Tr::tr("Swap"), Tr::tr("Make A the baseline, and so the reference"));
    m_suitsDtype->setCheckable(true);
    m_summary->setTextFormat(Qt::PlainText);
    m_summary->setWordWrap(true);
    m_pairControls->setLayout(rowOf(
        {m_shown, swap, new QLabel(" rtol"), m_relative, new QLabel(" atol"), m_absolute, m_suitsDtype, nullptr}));
    m_pairControls->layout()->setContentsMargins({});
    QSplitter* body = stackedPair(m_slice, m_chart);
    body->insertWidget(0, m_list);
    body->setSizes({550, 800, 1200});
    m_body = body;
    column().addWidget(m_pairControls);
    m_names->setFixedHeight(6 * (fontMetrics().height() + 5));
    column().addWidget(m_namesSummary);
    column().addWidget(m_names);
    column().addWidget(m_summary);
    m_names->hide();
    m_namesSummary->hide();
    column().addWidget(m_body, 1);
    column().addWidget(m_placeholder, 1);
    showContent({});
    follow(m_job);
    follow(m_chartJob);
    follow(m_namesJob);

    connect(&workspace, &Workspace::runsChanged, this, &TensorPage::invalidate);
    for (const auto signal : {&Selection::runsChanged, &Selection::sidesChanged, &Selection::secretsChanged})
        connect(&selection, signal, this, &TensorPage::invalidate);
    connect(m_shown, &QComboBox::currentIndexChanged, this, &TensorPage::invalidate);
    for (QLineEdit* box : {m_relative, m_absolute})
        connect(box, &QLineEdit::textChanged, this, &TensorPage::invalidate);
    connect(m_suitsDtype, &QToolButton::toggled, this, &TensorPage::invalidate);
    connect(swap, &QToolButton::clicked, this, [this] { this->selection().setSides(chosenSides()); });
    connect(m_names, &TableView::selectedRowsChanged, this, [this] {
        if (const int row = m_names->currentRow(); row >= 0 && !m_names->isHidden()) {
            Runs pair = {m_named[row].a, m_named[row].b};
            std::erase(pair, nullptr);
            requestContent(pair);
        }
    });
    connect(m_chartKind, &QComboBox::currentIndexChanged, this, &TensorPage::requestChart);
    connect(m_slice, &SliceView::sliceChanged, this, &TensorPage::requestChart);
    connect(m_list, &TableView::selectedRowsChanged, this, [this] {
        if (const int row = m_list->currentRow(); row >= 0 && m_content.diff && m_content.diff->obstacle.isEmpty())
            m_slice->goTo(positionOf(m_content.diff->worst[row].index, m_content.diff->a->shape));
    });
    connect(m_chart, &ChartView::cellClicked, this, [this](qint64 row, qint64 column) {
        const Slice& slice = m_slice->slice();
        if (row < slice.rowCount() && column < slice.columnCount())
            m_slice->goTo(positionOf(slice.indexAt(row, column), slice.shape));
    });
}

std::vector<Side> TensorPage::chosenSides() const
{
    std::vector<Side> sides = sidesWhere(selection().sides(), &Run::tensor);
    sides.resize(std::min<size_t>(2, sides.size()));
    const Runs compared = runsOf(sides);
    Runs runs = runsWhere(selection().runs(), &Run::tensor);
    const bool isWithinSides =
        std::ranges::all_of(runs, [&](const RunPtr& run) { return std::ranges::count(compared, run) > 0; });
    if (sides.size() == 2 && isWithinSides)
        return {sides[1], sides[0]};
    runs = runs.empty() ? runsWhere(m_workspace.runs(), &Run::tensor) : runs;
    // Many are a file of tensors, whose first two are no pair.
    runs.resize(std::min<size_t>(runs.size() == 2 ? 2 : 1, runs.size()));
    // The reference comes last, as on the command line.
    if (!sides.empty() && !runs.empty() && sides.front().runs == Runs{runs.front()})
        std::ranges::reverse(runs);
    return sidePerRun(runs);
}

std::optional<Tolerance> TensorPage::tolerance() const
{
    return m_suitsDtype->isChecked() ? std::nullopt : std::optional(typedTolerance().value_or(Tolerance()));
}

std::optional<Tolerance> TensorPage::typedTolerance() const
{
    Tolerance given;
    for (const auto& [box, value] : {std::pair(m_relative, &given.relative), {m_absolute, &given.absolute}}) {
        bool isNumber = true;
        if (!box->text().isEmpty())
            *value = box->text().toDouble(&isNumber);
        if (!isNumber || !std::isfinite(*value) || *value < 0)
            return std::nullopt;
    }
    return given;
}

void TensorPage::bindView(const ViewBinding& bind, ViewState& view)
{
    bind(m_shown, view.tensor.shown);
    bind(m_relative, view.tensor.relativeTolerance);
    bind(m_absolute, view.tensor.absoluteTolerance);
    bind(m_suitsDtype, view.tensor.suitsDtype);
    bind(m_chartKind, view.tensor.chart);
}

CommandLine TensorPage::command(const Workspace& workspace) const
{
    const std::vector<Side> sides = chosenSides();
    const bool suits = m_suitsDtype->isChecked();
    // A tensor with a name is a part of its file.
    const QString name =
        runsOf(sides).size() > 2 || sides.empty() ? QString() : sides.front().runs.front()->origin.part;
    const auto wholeFileOf = [&](const Side& side) {
        return name.isEmpty() ? side.runs : runsAtOrBelow(side.runs.front()->origin.path, workspace.runs());
    };
    if (sides.size() == 2)
        return CommandLine(workspace, {"tensor", "diff"})
            .sides({{{}, wholeFileOf(sides[0])}, {{}, wholeFileOf(sides[1])}})
            .option("tensor", name)
            .flag("suit-dtype", suits)
            .option("rtol", suits ? QString() : m_relative->text())
            .option("atol", suits ? QString() : m_absolute->text());
    const Slice& slice = m_slice->slice();
    return CommandLine(workspace, {"tensor", "show"})
        .runs(sides.empty() ? Runs() : wholeFileOf(sides.front()))
        .option("tensor", name)
        .option("slice", slice.shape.size() > 2 ? slice.text() : QString());
}

void TensorPage::refresh()
{
    m_relative->setEnabled(!m_suitsDtype->isChecked());
    m_absolute->setEnabled(!m_suitsDtype->isChecked());
    if (!typedTolerance())
        return m_summary->setText(Tr::tr("A tolerance is a number of 0 or more, such as 1e-3."));
    const std::vector<Side> sides = chosenSides();
    const bool areNamed = runsOf(sides).size() > 2;
    m_names->setVisible(areNamed);
    m_namesSummary->setVisible(areNamed);
    if (areNamed)
        m_namesJob.request(
            [sides, given = tolerance()] { return diffNamedTensors(sides[0].runs, sides[1].runs, given); });
    else
        requestContent(runsOf(sides));
}

void TensorPage::showNames(std::vector<NamedTensorDiff> all)
{
    m_named = std::move(all);
    m_namesSummary->setFullText(namedDiffSummary(m_named));
    m_names->setTable(namedDiffTable(m_named));
    if (m_names->currentRow() < 0)
        m_names->selectRow(0);
}

void TensorPage::requestContent(const Runs& runs)
{
    m_job.request([runs, shown = static_cast<Shown>(m_shown->currentIndex()), tolerance = tolerance()] {
        Content content{runs};
        if (runs.empty())
            return content;
        const Run& run = shown == Shown::Second ? *runs.back() : *runs.front();
        content.name = run.name;
        content.numbers = {run.tensor};
        if (runs.size() == 2) {
            content.diff = std::make_shared<TensorDiff>(diffTensors(runs[0]->tensor, runs[1]->tensor, tolerance));
            if (shown == Shown::Difference && content.diff->obstacle.isEmpty() && run.tensor->type.isNumeric()) {
                content.name += " − " + runs[1]->name;
                content.numbers.subtracted = runs[1]->tensor;
            }
        }
        if (run.tensor->type.isNumeric())
            content.statistics = statisticsOf(content.numbers);
        return content;
    });
}

void TensorPage::showContent(Content content)
{
    if (!typedTolerance()) // the answer is to what was typed before
        return;
    m_list->clearSelection();
    const bool areOtherRuns = content.runs != m_content.runs;
    m_content = std::move(content);
    const auto& [runs, name, numbers, statistics, diff] = m_content;
    m_placeholder->setVisible(runs.empty());
    m_body->setVisible(!runs.empty());
    m_summary->setVisible(!runs.empty());
    m_pairControls->setVisible(diff || !m_names->isHidden());
    if (runs.empty())
        return setDetails({});

    const bool wasCompared = diff && diff->obstacle.isEmpty();
    const bool hasElements = numbers.tensor->type.hasElements();
    m_shown->setItemText(static_cast<int>(Shown::First), "A: " + elidedMiddle(printable(runs.front()->name), 26));
    m_shown->setItemText(static_cast<int>(Shown::Second), "B: " + elidedMiddle(printable(runs.back()->name), 26));
    m_summary->setText(printable(diff ? QStringList{diffSummary(*diff), toleranceHint(*diff),
                                                    Tr::tr("The reference, B, is %1.").arg(runs.back()->name)}
                                            .join(u' ')
                                            .simplified()
                                      : joinedCaption({name, tensorSummary(*numbers.tensor)})));
    m_slice->setVisible(hasElements);
    m_chart->setVisible(numbers.tensor->type.isNumeric());
    m_list->setVisible(!hasElements || (wasCompared && diff->unequal > 0 && m_names->isHidden()));
    if (hasElements)
        m_slice->setTensor(numbers, wasCompared ? diff : nullptr, selection().secrets());
    if (wasCompared)
        m_list->setTable(worstElementsTable(*diff, selection().secrets()));
    else if (!hasElements)
        m_list->setTable(opaqueTensorTable(numbers.tensor, 1 << 20, selection().secrets()));

    if (areOtherRuns && wasCompared && diff->unequal > 0)
        m_list->selectRow(0);

    Details details = tensorDetails(numbers, statistics);
    if (diff) {
        const Details compared = tensorDiffDetails(*diff);
        details.verdict = compared.verdict;
        details.tone = compared.tone;
        if (numbers.subtracted)
            details.facts.insert(details.facts.begin(), compared.facts.begin(), compared.facts.end());
    }
    details.title = name;
    setDetails(details);
    requestChart();
}

void TensorPage::requestChart()
{
    if (!m_content.numbers.tensor)
        return;
    m_chartJob.request([content = m_content, slice = m_slice->slice(), isMap = m_chartKind->currentIndex() == 0] {
        return isMap ? heatMapChart(content.name, content.numbers, slice)
                     : histogramChart(content.name, content.numbers, content.statistics);
    });
}

} // namespace benchlens
