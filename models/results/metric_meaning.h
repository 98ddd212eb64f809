#pragma once

#include "base/name.h"
#include "results/units.h"

namespace benchlens {

enum class Direction : std::uint8_t { Unknown, Lower, Higher };

Name wallTimeName();
Name cpuTimeName();
Name throughputName();

/// What the name of an extra or counter says for certain; it is better to know nothing than to guess wrong.
struct MetricMeaning {
    Unit unit = Unit::None;
    Direction better = Direction::Unknown;
    bool isTime = false; ///< also for a time in a unit of the user's own, such as `us_per_example`
};

MetricMeaning meaningOf(Name metric);

/// "unknown", "lower" and "higher", in the order of the enum.
QStringList directionKeys();
QString directionKey(Direction direction);

} // namespace benchlens
