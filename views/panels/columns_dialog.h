#pragma once

#include "base/latest_job.h"
#include "formats/reading.h"
#include "formats/tables/column_roles.h"

#include <QDialog>

class QLabel;
class QTableWidget;

namespace benchlens {

/// Shows the start of a table, lets the user say what each column holds, and shows what would then be read.
class ColumnsDialog : public QDialog
{
    Q_OBJECT

public:
    ColumnsDialog(QString path, ReadOptions options, QWidget* parent);

    const ReadOptions& options() const { return m_options; }

private:
    struct Outcome {
        std::shared_ptr<const TablePreview> preview;
        QString text;
        bool isRead = false;
    };

    void readAgain();
    void showOutcome(const Outcome& outcome);
    void showCells(const TablePreview& preview);
    void showRoles(const TablePreview& preview);
    void choose(const ColumnChoice& choice);

    QString m_path;
    ReadOptions m_options;
    QTableWidget* m_table;
    QLabel* m_outcome;
    QPushButton* m_accept = nullptr;
    LatestJob<Outcome> m_job{[this](const Outcome& outcome) { showOutcome(outcome); }};
};

} // namespace benchlens
