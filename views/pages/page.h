#pragma once

#include "items/details.h"
#include "widgets/view_binding.h"
#include "workspace/command_line.h"
#include "workspace/view_state.h"

#include <QWidget>

class QVBoxLayout;

namespace benchlens {

class JobState;
class TableView;

/// A tab of the window. It does no work while it is hidden.
class Page : public QWidget
{
    Q_OBJECT

public:
    const Details& details() const { return m_details; }
    virtual CommandLine command(const Workspace& workspace) const = 0;
    virtual void bindView(const ViewBinding& bind, ViewState& view) = 0;
    /// Selects the shared benchmark in the next table.
    void awaitSharedBenchmark();
    void focusTable();
    /// Whether a newer answer than the one on show is coming.
    bool isBusy() const;

signals:
    void detailsChanged();
    void busyChanged();

protected:
    explicit Page(Selection& selection);

    /// Calls refresh() soon, once, and not before the page is seen.
    void invalidate();
    virtual void refresh() = 0;
    /// For a page that needs a library's history. While that is being read, refresh() should wait for runsChanged.
    bool awaitsHistory();
    /// The page is busy while that job is, and says so if it fails.
    void follow(const JobState& job);
    /// The benchmark selected in this table is the one selected on the other pages.
    void shareSelectionOf(TableView* table);
    void setDetails(Details details);
    Selection& selection() const { return m_selection; }
    QVBoxLayout& column() const { return *m_column; }

    /// Down or Return in a filter, which has no use for them, goes on to the table.
    void keyPressEvent(QKeyEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void refreshIfStale();
    void selectFirstRow();
    void selectSharedBenchmark();

    Selection& m_selection;
    QVBoxLayout* m_column;
    Details m_details;
    std::vector<const JobState*> m_jobs;
    TableView* m_table = nullptr;
    bool m_isStale = true;
    bool m_awaitsTable = false; ///< the shared benchmark is to be selected in the next table
};

} // namespace benchlens
