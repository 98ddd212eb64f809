#pragma once

#include "analysis/tensors/named_tensors.h"
#include "analysis/tensors/tensor_statistics.h"
#include "base/latest_job.h"
#include "pages/page.h"

class QComboBox;
class QLabel;
class QLineEdit;

namespace benchlens {

class ChartView;
class ElidedLabel;
class SliceView;

/// One tensor's values, or how two differ.
class TensorPage : public Page
{
    Q_OBJECT

public:
    TensorPage(const Workspace& workspace, Selection& selection);

    CommandLine command(const Workspace& workspace) const override;
    void bindView(const ViewBinding& bind, ViewState& view) override;
    /// Nothing for what suits the dtype.
    std::optional<Tolerance> tolerance() const;

protected:
    void refresh() override;

private:
    struct Content {
        Runs runs;
        QString name; ///< of the numbers
        TensorNumbers numbers;
        TensorStatistics statistics;
        std::shared_ptr<const TensorDiff> diff;
    };

    /// Nothing while what is typed is no tolerance.
    std::optional<Tolerance> typedTolerance() const;
    /// None, one tensor, or A and the reference B: those selected, else those compared, else the first that is open.
    /// Only compared sides have several tensors.
    std::vector<Side> chosenSides() const;
    void showNames(std::vector<NamedTensorDiff> all);
    void requestContent(const Runs& runs);
    void showContent(Content content);
    void requestChart();

    const Workspace& m_workspace;
    LatestJob<Content> m_job;
    LatestJob<Chart> m_chartJob;
    LatestJob<std::vector<NamedTensorDiff>> m_namesJob;
    Content m_content;
    std::vector<NamedTensorDiff> m_named;

    QWidget* m_pairControls;
    QComboBox* m_shown;
    QLineEdit* m_relative;
    QLineEdit* m_absolute;
    QToolButton* m_suitsDtype;
    ElidedLabel* m_namesSummary;
    TableView* m_names;
    QLabel* m_summary;
    QLabel* m_placeholder;
    QWidget* m_body = nullptr;
    SliceView* m_slice;
    TableView* m_list; ///< the worst elements, or what stands in for the values
    QComboBox* m_chartKind;
    ChartView* m_chart;
};

} // namespace benchlens
