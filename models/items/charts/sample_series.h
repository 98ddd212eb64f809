#pragma once

#include "analysis/pooling.h"
#include "items/charts/chart.h"

namespace benchlens {

/// Samples as points over boxes, for one side.
class SampleSeries
{
public:
    SampleSeries(const QString& name, int colour, double thickness);

    /// Draws the pool at `key`, with every value divided by `scale`.
    void add(const QString& label, const PooledMetric& pool, double key, double scale = 1);
    void appendTo(Chart& chart, bool withBoxes = true) &&;

private:
    ChartSeries m_boxes;
    ChartSeries m_samples;
};

/// "median 612 µs, 3 samples from 549 µs to 687 µs".
QString describeSamples(const PooledMetric& pool);

} // namespace benchlens
