#pragma once

#include "workspace/selection.h"

#include <QWidget>

class QComboBox;
class QDoubleSpinBox;

namespace benchlens {

class MetricBox;

/// The choice of metric, with its threshold and direction. Unless one metric is chosen, the threshold is that of all.
class MetricControls : public QWidget
{
    Q_OBJECT

public:
    explicit MetricControls(Selection& selection);

    void setMetrics(const std::vector<Name>& metrics, bool moreMayCome);
    MetricChoice choice() const;
    MetricBox* box() const { return m_metric; }

signals:
    void choiceChanged();

private:
    void showSettings();

    Selection& m_selection;
    MetricBox* m_metric;
    QDoubleSpinBox* m_threshold;
    QComboBox* m_direction;
};

} // namespace benchlens
