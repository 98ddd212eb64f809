#include "pages/page.h"

#include "base/latest_job.h"
#include "base/text.h"
#include "widgets/notice_bar.h"
#include "widgets/table_view.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QVBoxLayout>

namespace benchlens {

Page::Page(Selection& selection)
    : m_selection(selection)
    , m_column(new QVBoxLayout(this))
{
    m_column->setContentsMargins(4, 6, 4, 0);
    m_column->setSpacing(4);
}

void Page::invalidate()
{
    m_isStale = true;
    QMetaObject::invokeMethod(this, &Page::refreshIfStale, Qt::QueuedConnection);
}

void Page::follow(const JobState& job)
{
    m_jobs.push_back(&job);
    auto* failure = new NoticeBar;
    m_column->insertWidget(0, failure);
    connect(&job, &JobState::busyChanged, this, [this, &job, failure] {
        if (job.isBusy() && !failure->isHidden())
            failure->setNotices({});
        emit busyChanged();
    });
    connect(&job, &JobState::failed, this, [failure](const QString& cause) {
        failure->setNotices(
            {{Notice::Kind::Warning, Tr::tr("This page is out of date, and could not be updated: %1.").arg(cause)}});
    });
}

bool Page::awaitsHistory()
{
    m_selection.workspace().readHistory();
    return m_selection.workspace().isReadingHistory();
}

bool Page::isBusy() const
{
    return std::ranges::any_of(m_jobs, &JobState::isBusy);
}

void Page::awaitSharedBenchmark()
{
    m_awaitsTable = true;
    invalidate();
}

void Page::focusTable()
{
    const QList<TableView*> tables = findChildren<TableView*>();
    const auto shown = std::ranges::find_if(tables, [](const TableView* table) { return !table->isHidden(); });
    (shown == tables.end() ? tables.front() : *shown)->setFocus();
}

void Page::keyPressEvent(QKeyEvent* event)
{
    if (!qobject_cast<QLineEdit*>(focusWidget()) || (event->key() != Qt::Key_Down && event->key() != Qt::Key_Return))
        return QWidget::keyPressEvent(event);
    focusTable();
    selectFirstRow();
}

void Page::selectFirstRow()
{
    if (isBusy()) { // the rows on show are about to be replaced
        connect(this, &Page::busyChanged, this, &Page::selectFirstRow,
                static_cast<Qt::ConnectionType>(Qt::QueuedConnection | Qt::SingleShotConnection));
        return;
    }
    auto* table = findChild<TableView*>();
    if (const std::vector<int> rows = table->tableModel().shownRows(); table->currentRow() < 0 && !rows.empty())
        table->selectRow(rows.front());
}

void Page::setDetails(Details details)
{
    m_details = std::move(details);
    emit detailsChanged();
}

void Page::shareSelectionOf(TableView* table)
{
    m_table = table;
    connect(table, &TableView::selectedRowsChanged, this, [this] {
        if (std::exchange(m_awaitsTable, m_awaitsTable && isBusy()))
            QMetaObject::invokeMethod(this, &Page::selectSharedBenchmark, Qt::QueuedConnection);
        else if (const int row = m_table->currentRow(); row >= 0 && isVisible())
            m_selection.selectBenchmark(m_table->tableModel().table().benchmark(row));
    });
}

void Page::selectSharedBenchmark()
{
    const Name wanted = m_selection.benchmark();
    const auto isWanted = [&](int row) {
        const Table& table = m_table->tableModel().table();
        // An event is about many benchmarks, all of which it is searched by.
        return row >= 0 && (table.benchmark(row) == wanted ||
                            (table.searchTexts && table.searchTexts(row).contains(wanted.text())));
    };
    if (!m_table || wanted.isEmpty() || isWanted(m_table->currentRow()))
        return;
    const std::vector<int> rows = m_table->tableModel().shownRows();
    if (const auto row = std::ranges::find_if(rows, isWanted); row != rows.end())
        m_table->selectRow(*row);
}

void Page::showEvent(QShowEvent* /*event*/)
{
    m_awaitsTable = m_isStale;
    if (!m_isStale)
        selectSharedBenchmark();
    refreshIfStale();
}

void Page::refreshIfStale()
{
    if (isVisible() && std::exchange(m_isStale, false))
        refresh();
}

} // namespace benchlens
