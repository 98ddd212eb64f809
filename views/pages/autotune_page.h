#pragma once

#include "base/latest_job.h"
#include "items/tables/autotune_tables.h"
#include "pages/page.h"

class QCheckBox;
class QComboBox;
class QLineEdit;
class QToolButton;

namespace benchlens {

class ChartView;
class ElidedLabel;
class NoticeBar;

/// XLA's autotune files: their ops and candidates, how they differ, and whether XLA would load them.
class AutotunePage : public Page
{
    Q_OBJECT

public:
    AutotunePage(const Workspace& workspace, Selection& selection);

    CommandLine command(const Workspace& workspace) const override;
    void bindView(const ViewBinding& bind, ViewState& view) override;

    void showOps();
    void showDifferences();

signals:
    void machinesRequested();

protected:
    void refresh() override;

private:
    struct Content {
        TunedOpsPtr ops; ///< those that the filter admits
        TuningTable tree;
        TuningDiffPtr diff;
        QString summary;
        QStringList kinds;
        QStringList backends;
    };

    /// The selected autotune runs, or else all that are open.
    Runs chosenRuns() const;
    /// The compared sides if they are autotune files, or else each chosen run.
    std::vector<Side> chosenSides() const;
    void showContent(Content content);
    void showSelection();

    const Workspace& m_workspace;
    LatestJob<Content> m_job;
    Content m_content;

    QComboBox* m_mode;
    QLineEdit* m_filter;
    QComboBox* m_kind;
    QComboBox* m_backend;
    QCheckBox* m_onlyFailed;
    QLineEdit* m_device;
    QLineEdit* m_entryVersion;
    QCheckBox* m_newCacheFormat;
    QToolButton* m_merge;
    ElidedLabel* m_summary;
    NoticeBar* m_notices;
    TableView* m_table;
    QComboBox* m_chartKind;
    ChartView* m_chart;
};

} // namespace benchlens
