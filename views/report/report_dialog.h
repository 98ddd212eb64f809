#pragma once

#include "base/latest_job.h"
#include "items/report/report.h"

#include <QDialog>
#include <QTimer>

class QLabel;
class QLineEdit;
class QListWidget;
class QPlainTextEdit;
class QScrollArea;
class QSpinBox;

namespace benchlens {

/// Takes what a report is to hold, shows its pages, and saves it.
class ReportDialog : public QDialog
{
    Q_OBJECT

public:
    struct PageChart {
        QString page;
        ChartSource source;
    };

    ReportDialog(ReportInput input, std::vector<PageChart> charts, QString suggestedName, QWidget* parent);

    const ReportChoices& choices() const { return m_input.wanted; }

private:
    void takeChoices();
    void request();
    void showReport(Report report);
    void offerChoices();
    void showPages();
    void save();

    ReportInput m_input;
    std::vector<PageChart> m_charts;
    QString m_suggestedName;
    LatestJob<Report> m_job;
    Report m_report;
    QTimer m_requestTimer;
    bool m_savesWhenReady = false;

    QScrollArea* m_preview;
    QLabel* m_pages;
    QLineEdit* m_title;
    QPlainTextEdit* m_comment;
    QListWidget* m_sections;
    QListWidget* m_events;
    QSpinBox* m_mostEvents;
    QLabel* m_status;
};

} // namespace benchlens
