#pragma once

#include "analysis/tensors/tensor_numbers.h"
#include "results/units.h"

namespace benchlens {

struct Histogram {
    double start = 0;
    double width = 1;
    bool countsWholeNumbers = false; ///< a bin for each
    std::vector<qint64> counts;
};

/// All but the counts are of the finite values.
struct TensorStatistics {
    qint64 finite = 0;
    qint64 nans = 0;
    qint64 infinities = 0;
    qint64 zeros = 0;
    qint64 lowestAt = -1; ///< an index, since a double cannot hold every element
    qint64 highestAt = -1;
    double mean = notANumber;
    double deviation = notANumber; ///< of the population, as NumPy's std
    Histogram histogram;
};

TensorStatistics statisticsOf(const TensorNumbers& numbers);

} // namespace benchlens
