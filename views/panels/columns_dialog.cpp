#include "panels/columns_dialog.h"

#include "base/secrets.h"
#include "base/text.h"
#include "results/units.h"
#include "sources/files/archive_reading.h"
#include "widgets/controls.h"

#include <QDialogButtonBox>
#include <QFileInfo>
#include <QHeaderView>
#include <QPushButton>
#include <QTableWidget>

namespace benchlens {
namespace {

enum ChoiceRow : std::uint8_t { RoleRow, UnitRow, FirstCellRow };

/// Each with its text for `--columns`.
std::vector<std::pair<QString, QString>> roleItems()
{
    return {{Tr::tr("Benchmark name"), "benchmark"},
            {Tr::tr("Measured value"), "value"},
            {Tr::tr("Metric name"), "metric"},
            {Tr::tr("Unit"), "unit"},
            {Tr::tr("Parameter"), "parameter"},
            {Tr::tr("Setting of the run"), "setting"},
            {Tr::tr("Commit"), "commit"},
            {Tr::tr("Date"), "date"},
            {Tr::tr("Date, day first"), "date:dmy"},
            {Tr::tr("Date, month first"), "date:mdy"},
            {Tr::tr("Branch"), "branch"},
            {Tr::tr("Variant"), "variant"},
            {Tr::tr("Suite"), "suite"},
            {Tr::tr("Run name"), "run"},
            {Tr::tr("Sample count"), "samples"},
            {Tr::tr("Note or status"), "note"},
            {Tr::tr("Ignore"), "ignore"}};
}

QString describeRuns(const std::vector<Run>& runs)
{
    const Measurements& first = runs.front().measurements;
    QStringList lines = {Tr::tr("This gives %1. The first has %2:")
                             .arg(counted(std::ssize(runs), Tr::tr("run"), Tr::tr("runs")),
                                  counted(std::ssize(first.benchmarks()), Tr::tr("benchmark"), Tr::tr("benchmarks")))};
    for (const Benchmark& benchmark : first.benchmarks().first(std::min<size_t>(3, first.benchmarks().size()))) {
        QStringList values;
        for (const Metric& metric : first.metrics(benchmark))
            values.append(metric.name.text() + u' ' + formatValue(first.value(metric), first.meaning(metric).unit));
        const int count = first.primary(benchmark) ? first.count(*first.primary(benchmark)) : 0;
        lines.append("    " + printable(joinedCaption({elidedMiddle(benchmark.name.text(), 60), listed(values),
                                                       counted(count, Tr::tr("sample"), Tr::tr("samples"))})));
    }
    return lines.join(u'\n');
}

} // namespace

ColumnsDialog::ColumnsDialog(QString path, ReadOptions options, QWidget* parent)
    : QDialog(parent)
    , m_path(std::move(path))
    , m_options(std::move(options))
    , m_table(new QTableWidget)
    , m_outcome(new QLabel(Tr::tr("Reading…")))
{
    setWindowTitle(Tr::tr("Columns of %1").arg(printable(QFileInfo(m_path).fileName())));
    m_table->setAccessibleName(Tr::tr("The table's first rows"));
    m_table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_table->setSelectionMode(QAbstractItemView::NoSelection);
    m_table->setTabKeyNavigation(false);
    m_table->horizontalHeader()->setDefaultSectionSize(fontMetrics().averageCharWidth() * 22);
    m_outcome->setObjectName("outcome");
    m_outcome->setTextFormat(Qt::PlainText);
    m_outcome->setWordWrap(true);
    m_outcome->setAlignment(Qt::AlignTop);
    m_outcome->setMinimumHeight(fontMetrics().lineSpacing() * 4);
    QDialogButtonBox* buttons = okAndCancel(*this);
    m_accept = buttons->button(QDialogButtonBox::Ok);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(
        new QLabel(Tr::tr("Say what each column holds. Rows of one benchmark in one run are its samples.")));
    layout->addWidget(m_table, 1);
    layout->addWidget(m_outcome);
    layout->addWidget(buttons);
    resize(960, 520);
    readAgain();
}

void ColumnsDialog::readAgain()
{
    m_accept->setEnabled(false);
    m_job.request([path = m_path, options = m_options] {
        const Reading reading = std::move(readFileOrArchive(path, options, {}).front().reading);
        if (!reading.preview)
            return Outcome{nullptr, Tr::tr("This file is no CSV or TSV table with a header and numbers.")};
        const Problem problem = reading.problems.empty() ? Problem() : reading.problems.front();
        return Outcome{reading.preview,
                       reading.runs.empty() ? printable(problem.describe()) : describeRuns(reading.runs),
                       !reading.runs.empty()};
    });
}

void ColumnsDialog::showOutcome(const Outcome& outcome)
{
    m_outcome->setText(outcome.text);
    m_accept->setEnabled(outcome.isRead);
    if (!outcome.preview)
        return;
    if (m_table->columnCount() == 0)
        showCells(*outcome.preview);
    showRoles(*outcome.preview);
}

void ColumnsDialog::showCells(const TablePreview& preview)
{
    constexpr int mostColumns = 200;
    m_table->setColumnCount(std::min(mostColumns, static_cast<int>(preview.columns.size())));
    m_table->setRowCount(FirstCellRow + static_cast<int>(preview.rows.size()));
    QStringList rowLabels = {Tr::tr("Holds"), Tr::tr("Unit")};
    for (int row = 0; row < preview.rows.size(); ++row) {
        rowLabels.append(asText(row + 1));
        for (int column = 0; column < m_table->columnCount(); ++column)
            m_table->setItem(FirstCellRow + row, column,
                             new QTableWidgetItem(printable(maskedText(preview.rows[row][column]))));
    }
    m_table->setVerticalHeaderLabels(rowLabels);
    for (int column = 0; column < m_table->columnCount(); ++column) {
        const QString header = preview.columns[column].header;
        m_table->setHorizontalHeaderItem(column, new QTableWidgetItem(printable(header)));
        auto* role = new QComboBox;
        role->setAccessibleName(Tr::tr("What %1 holds").arg(header));
        role->setMaxVisibleItems(20);
        for (const auto& [text, key] : roleItems())
            role->addItem(text, key);
        auto* unit = new QLineEdit;
        unit->setAccessibleName(Tr::tr("The unit of %1").arg(header));
        const auto take = [this, role, unit, header] {
            ColumnChoice choice =
                ColumnChoice::parse(role->currentData().toString() + u'=' + header).value_or(ColumnChoice());
            if (choice.role == ColumnRole::Value)
                choice.detail = unit->text().remove(u'=').trimmed();
            choose(choice);
        };
        connect(role, &QComboBox::activated, this, take);
        connect(unit, &QLineEdit::textEdited, this, take);
        m_table->setCellWidget(RoleRow, column, role);
        m_table->setCellWidget(UnitRow, column, unit);
    }
}

void ColumnsDialog::showRoles(const TablePreview& preview)
{
    for (int column = 0; column < std::min<qsizetype>(m_table->columnCount(), std::ssize(preview.columns)); ++column) {
        const ColumnChoice& choice = preview.columns[column];
        const bool isValue = choice.role == ColumnRole::Value;
        auto* role = qobject_cast<QComboBox*>(m_table->cellWidget(RoleRow, column));
        role->setCurrentIndex(role->findData(isValue ? "value" : choice.text().section(u'=', 0, 0)));
        auto* unit = qobject_cast<QLineEdit*>(m_table->cellWidget(UnitRow, column));
        unit->setEnabled(isValue);
        unit->setPlaceholderText(isValue ? Tr::tr("As in the table") : QString());
        if (!unit->hasFocus())
            unit->setText(isValue ? choice.detail : QString());
    }
}

void ColumnsDialog::choose(const ColumnChoice& choice)
{
    m_options.columns.removeIf([&](const QString& text) {
        return ColumnChoice::parse(text).value_or(ColumnChoice()).header.compare(choice.header, Qt::CaseInsensitive) ==
               0;
    });
    m_options.columns.append(choice.text());
    readAgain();
}

} // namespace benchlens
