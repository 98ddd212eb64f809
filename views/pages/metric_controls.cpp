#include "pages/metric_controls.h"

#include "base/text.h"
#include "widgets/controls.h"

#include <QDoubleSpinBox>

namespace benchlens {

MetricControls::MetricControls(Selection& selection)
    : m_selection(selection)
    , m_metric(new MetricBox)
    , m_threshold(new QDoubleSpinBox)
    , m_direction(new QComboBox)
{
    m_threshold->setRange(0, 999);
    m_threshold->setDecimals(1);
    m_threshold->setSuffix("%");
    m_threshold->setKeyboardTracking(false);
    m_threshold->setAccessibleName(Tr::tr("Threshold"));
    m_threshold->setToolTip(Tr::tr("A change smaller than this counts as no change. Choose a metric to give it a "
                                   "threshold and direction of its own."));
    m_direction->addItems(
        {Tr::tr("Usual direction"), Tr::tr("No direction"), Tr::tr("Better lower"), Tr::tr("Better higher")});
    m_direction->setAccessibleName(Tr::tr("Direction"));
    setLayout(rowOf({m_metric, m_direction, new QLabel(Tr::tr("Threshold")), m_threshold}));
    layout()->setContentsMargins({});

    connect(m_metric, &QComboBox::currentIndexChanged, this, &MetricControls::showSettings);
    connect(m_metric, &QComboBox::currentIndexChanged, this, &MetricControls::choiceChanged);
    connect(&selection, &Selection::metricSettingsChanged, this, &MetricControls::showSettings);
    connect(m_threshold, &QDoubleSpinBox::valueChanged, this, [this](double percent) {
        MetricSettings settings = m_selection.metricSettings();
        (choice().name.isEmpty() ? settings.threshold : settings.thresholds[choice().name]) = percent / 100;
        m_selection.setMetricSettings(settings);
    });
    connect(m_direction, &QComboBox::activated, this, [this](int place) {
        MetricSettings settings = m_selection.metricSettings();
        settings.directions.remove(choice().name);
        if (place > 0)
            settings.directions.insert(choice().name, static_cast<Direction>(place - 1));
        m_selection.setMetricSettings(settings);
    });
    showSettings();
}

void MetricControls::setMetrics(const std::vector<Name>& metrics, bool moreMayCome)
{
    m_metric->setMetrics(metrics, moreMayCome);
    showSettings();
}

MetricChoice MetricControls::choice() const
{
    return m_metric->choice();
}

void MetricControls::showSettings()
{
    const MetricSettings& settings = m_selection.metricSettings();
    const Name metric = choice().name;
    const QSignalBlocker quiet(m_threshold);
    m_threshold->setValue(settings.thresholdOf(metric) * 100);
    m_direction->setVisible(!metric.isEmpty());
    m_direction->setCurrentIndex(
        settings.directions.contains(metric) ? static_cast<int>(settings.directions[metric]) + 1 : 0);
}

} // namespace benchlens
