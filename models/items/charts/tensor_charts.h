#pragma once

#include "analysis/tensors/slice.h"
#include "analysis/tensors/tensor_statistics.h"
#include "items/charts/chart.h"

namespace benchlens {

Chart histogramChart(const QString& name, const TensorNumbers& numbers, const TensorStatistics& statistics);

/// For a difference, the slice through the worst element; otherwise the first.
Slice tellingSlice(const TensorNumbers& numbers);

/// Where a cell stands for a block of elements, it takes the one of largest magnitude, so that no outlier is lost.
Chart heatMapChart(const QString& name, const TensorNumbers& numbers, const Slice& slice);

} // namespace benchlens
