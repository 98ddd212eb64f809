#pragma once

#include "items/charts/small_charts.h"

#include <QListWidget>

namespace benchlens {

/// A grid of an event's benchmarks around its commit.
class SmallChartsView : public QListWidget
{
    Q_OBJECT

public:
    SmallChartsView();

    void setCharts(std::vector<SmallChart> charts);
    const std::vector<SmallChart>& charts() const { return m_charts; }

signals:
    /// With its place among the event's findings.
    void findingChosen(size_t finding);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void fitGrid();

    std::vector<SmallChart> m_charts;
};

} // namespace benchlens
