#include "items/charts/sample_series.h"

#include "base/text.h"
#include "results/order_statistics.h"

#include <cmath>
#include <numbers>

namespace benchlens {

SampleSeries::SampleSeries(const QString& name, int colour, double thickness)
    : m_boxes{.kind = ChartSeries::Kind::Boxes, .name = name, .ink = {.colour = colour}, .thickness = thickness}
    , m_samples{.kind = ChartSeries::Kind::Samples, .ink = {.colour = colour}}
{
}

void SampleSeries::add(const QString& label, const PooledMetric& pool, double key, double scale)
{
    if (!std::isfinite(pool.value()))
        return;
    std::vector<double> finite = pool.summaries.empty() ? pool.samples : pool.runMedians;
    std::erase_if(finite, [](double value) { return !std::isfinite(value); });
    m_boxes.points.push_back(
        {key, pool.value() / scale, quantileOfSorted(finite, 0.25) / scale, quantileOfSorted(finite, 0.75) / scale});
    if (const Summary only = pool.summaries.size() == 1 && finite.size() == 1 ? pool.summaries.front() : Summary();
        only.lowerQuartile && only.upperQuartile)
        m_boxes.points.back() = {key, pool.value() / scale, *only.lowerQuartile / scale, *only.upperQuartile / scale};
    m_boxes.texts.append(label + u'\n' + describeSamples(pool));

    // More points than this only blot each other out; evenly spaced ranks keep the shape and both ends.
    const size_t shown = std::min<size_t>(finite.size(), 300);
    for (size_t i = 0; i < shown; ++i) {
        const double value = finite[shown == 1 ? 0 : i * (finite.size() - 1) / (shown - 1)];
        const double jitter = std::fmod(0.5 + static_cast<double>(i) * std::numbers::phi, 1) - 0.5;
        m_samples.points.push_back({key + jitter * m_boxes.thickness * 0.7, value / scale});
        m_samples.texts.append(label + u'\n' + formatValue(value, pool.unit(), 4));
    }
}

void SampleSeries::appendTo(Chart& chart, bool withBoxes) &&
{
    if (withBoxes)
        chart.series.push_back(std::move(m_boxes));
    chart.series.push_back(std::move(m_samples));
}

QString describeSamples(const PooledMetric& pool)
{
    const QString value = formatValue(pool.value(), pool.unit());
    if (!pool.summaries.empty())
        return Tr::tr("%1, from the aggregates of %2")
            .arg(value, counted(pool.count, Tr::tr("sample"), Tr::tr("samples")));
    if (pool.count == 1)
        return Tr::tr("%1, one sample").arg(value);
    return Tr::tr("median %1, %2 from %3 to %4")
        .arg(value, counted(pool.count, Tr::tr("sample"), Tr::tr("samples")),
             formatValue(pool.samples.front(), pool.unit()), formatValue(pool.samples.back(), pool.unit()));
}

} // namespace benchlens
