#pragma once

#include "base/latest_job.h"
#include "items/details.h"
#include "workspace/selection.h"

#include <QTabWidget>

class QTextBrowser;

namespace benchlens {

class ChartView;
class ElidedLabel;
class TableView;

/// The selected row in words and samples, and every field of the selected run's record.
class DetailsPanel : public QTabWidget
{
    Q_OBJECT

public:
    explicit DetailsPanel(const Selection& selection);

    void setDetails(const Details& details);
    QSize sizeHint() const override { return {std::clamp(window()->width() / 5 - 20, 230, 360), 400}; }

protected:
    void changeEvent(QEvent* event) override;

private:
    struct Record {
        QString name;
        Table fields;
        QString problem;
    };

    void readRecord();

    const Selection& m_selection;
    Details m_details;
    LatestJob<Record> m_job;
    QTextBrowser* m_text;
    ChartView* m_samples;
    ElidedLabel* m_recordName;
    TableView* m_fields;
};

} // namespace benchlens
