#pragma once

#include "results/metric_meaning.h"

#include <QStringList>

namespace benchlens {

/// Collects the metrics that a check covers. A change in one without a direction can never trip it.
class DirectionCheck
{
public:
    /// A metric with bounds can trip a check by leaving them.
    void add(Name metric, Direction direction, bool hasBounds);
    /// Names the metrics without a direction. False if the check had no others, and so could not have tripped.
    bool report(bool hasTripped) const;

private:
    QStringList m_withoutDirection;
    bool m_couldTrip = false;
};

} // namespace benchlens
