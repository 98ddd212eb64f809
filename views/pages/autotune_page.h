#pragma once

#include "base/latest_job.h"
#include "items/autotune_content.h"
#include "pages/page.h"

class QCheckBox;
class QComboBox;
class QLineEdit;
class QToolButton;

namespace benchlens {

class ChartView;
class NoticeBar;

/// Autotune files: their ops and candidates, what those show, how files differ, and whether they would load.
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
    /// The selected autotune runs, or else all that are open.
    Runs chosenRuns() const;
    /// The compared sides if they are autotune files, or else each chosen run.
    std::vector<Side> chosenSides() const;
    void showContent(TuningContent content);
    void showSelection();
    void showChart(const TuningRow& current);
    void showControlsFor(TuningView view);
    TuningView view() const;
    RunPtr likeRun() const;

    const Workspace& m_workspace;
    LatestJob<TuningContent> m_job;
    TuningContent m_content;
    const TunedOp* m_studied = nullptr; ///< the op that was last selected

    QComboBox* m_mode;
    QLineEdit* m_filter;
    QComboBox* m_kind;
    QComboBox* m_backend;
    QCheckBox* m_onlyFailed;
    QLineEdit* m_device;
    QLineEdit* m_entryVersion;
    QCheckBox* m_newCacheFormat;
    QToolButton* m_merge;
    QComboBox* m_like;
    QLineEdit* m_threshold;
    QLabel* m_summary;
    NoticeBar* m_notices;
    TableView* m_table;
    QComboBox* m_chartKind;
    ChartView* m_chart;
};

} // namespace benchlens
