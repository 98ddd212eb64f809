#pragma once

#include <QString>

#include <cstdint>
#include <limits>

namespace benchlens {

inline constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();

enum class Unit : std::uint8_t { None, Seconds, Bytes, PerSecond, BytesPerSecond, MegabytesPerSecond };

/// The unit that stored values are in, as JSON and CSV give it: "s", "B", "MB/s"; empty for none.
QString unitSymbol(Unit unit);

/// Three significant digits and a scaled unit: "612 µs", "768 KiB", "33.0k".
QString formatValue(double value, Unit unit, int digits = 3);

/// The same with a sign, for a difference.
QString formatDifference(double difference, Unit unit);

/// A ratio as a change: "+130%", "-4.2%", or "12.5×" where percentages stop being readable.
QString formatChange(double ratio);

/// A threshold as the user typed it: 0.025 gives "2.5%".
QString percentText(double share);

QString formatProbability(double probability);

/// The shortest text that reads back as the same number, or NaN, Infinity, -Infinity.
QString exactNumber(double value);

/// UTC, to the minute.
QString formatTime(double unixSeconds);

} // namespace benchlens
