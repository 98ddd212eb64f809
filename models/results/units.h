#pragma once

#include "base/name.h"

#include <QString>

#include <cstdint>
#include <limits>
#include <optional>

namespace benchlens {

inline constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();

enum class Dimension : std::uint8_t { Unknown, Time, Size, Rate, DataRate, Other };

/// What stored values are measured in.
struct Unit {
    Dimension dimension = Dimension::Unknown;
    Name label; ///< as JSON and CSV give it: "s", "MB/s", "allocs/op"; empty where the writer did not say

    /// Takes any label. One that is not a known time, size or rate converts only to itself.
    static Unit labelled(const QString& label);
    static Unit none() { return {}; }
    static Unit seconds();
    static Unit bytes();
    static Unit perSecond();
    static Unit bytesPerSecond();
    static Unit megabytesPerSecond();

    /// The label, or words that say there is none.
    QString describe() const;
    friend bool operator==(const Unit&, const Unit&) = default;
};

/// What a value in `from` is multiplied by to be in `to`. Nothing for units that cannot be converted.
std::optional<double> factorBetween(Unit from, Unit to);

/// Three significant digits and a scaled unit: "612 µs", "768 KiB", "33.0k".
QString formatValue(double value, Unit unit, int digits = 3);

/// The same with a sign, for a difference.
QString formatDifference(double difference, Unit unit);

/// A ratio as a change: "+130%", "-4.2%", or "12.5×" where percentages stop being readable.
QString formatChange(double ratio);

/// Whether formatChange gives a factor.
inline bool needsFactor(double ratio)
{
    return ratio >= 10 || (ratio > 0 && ratio < 0.005);
}

/// "4.87×", "0.250×", "1/400×".
QString formatFactor(double ratio);

/// A threshold as the user typed it: 0.025 gives "2.5%".
QString percentText(double share);

QString formatProbability(double probability);

/// The shortest text that reads back as the same number, or NaN, Infinity, -Infinity.
QString exactNumber(double value);

/// UTC, to the minute.
QString formatTime(double unixSeconds);

} // namespace benchlens
