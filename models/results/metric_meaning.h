#pragma once

#include "base/name.h"
#include "results/units.h"

namespace benchlens {

enum class Direction : std::uint8_t { Unknown, Lower, Higher };

Name wallTimeName();
Name cpuTimeName();
Name throughputName();

/// What a metric's values are. Its reader decides this, once.
struct MetricMeaning {
    Unit unit;
    Direction better = Direction::Unknown;
    bool isExact = false;             ///< it is counted rather than timed, so equal samples show that it has no noise
    bool isDirectionDeclared = false; ///< by the writer, rather than guessed

    /// A time in seconds.
    static MetricMeaning time() { return {Unit::seconds(), Direction::Lower}; }
    /// An amount of memory, in bytes.
    static MetricMeaning memory() { return {Unit::bytes(), Direction::Lower, true}; }

    /// Takes in what a later run says of the same metric. A declared direction goes before a guessed one, and guesses
    /// that contradict each other give none. The unit stays.
    void include(const MetricMeaning& later);
    friend bool operator==(const MetricMeaning&, const MetricMeaning&) = default;
};

/// "unknown", "lower" and "higher", in the order of the enum.
QStringList directionKeys();
QString directionKey(Direction direction);

} // namespace benchlens
