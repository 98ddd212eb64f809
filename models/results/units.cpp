#include "results/units.h"

#include <QDateTime>
#include <QTimeZone>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <span>

namespace benchlens {
namespace {

struct Scale {
    double factor;
    const char* suffix;
};

constexpr auto timeScales =
    std::to_array<Scale>({{1e-12, " ps"}, {1e-9, " ns"}, {1e-6, " µs"}, {1e-3, " ms"}, {1, " s"}});
constexpr auto byteScales =
    std::to_array<Scale>({{1, " B"}, {0x1p10, " KiB"}, {0x1p20, " MiB"}, {0x1p30, " GiB"}, {0x1p40, " TiB"}});
constexpr auto rateScales = std::to_array<Scale>({{1, "/s"}, {1e3, "k/s"}, {1e6, "M/s"}, {1e9, "G/s"}, {1e12, "T/s"}});
constexpr auto byteRateScales =
    std::to_array<Scale>({{1, " B/s"}, {1e3, " kB/s"}, {1e6, " MB/s"}, {1e9, " GB/s"}, {1e12, " TB/s"}});
constexpr auto plainScales = std::to_array<Scale>({{1, ""}, {1e3, "k"}, {1e6, "M"}, {1e9, "G"}, {1e12, "T"}});

std::span<const Scale> scalesOf(Unit unit)
{
    switch (unit) {
    case Unit::Seconds:
        return timeScales;
    case Unit::Bytes:
        return byteScales;
    case Unit::PerSecond:
        return rateScales;
    case Unit::BytesPerSecond:
    case Unit::MegabytesPerSecond:
        return byteRateScales;
    case Unit::None:
        break;
    }
    return plainScales;
}

QString significant(double value, int digits)
{
    int exponent = static_cast<int>(std::floor(std::log10(std::clamp(std::abs(value), 1e-9, 1e9))));
    if (std::abs(value) * std::pow(10, digits - 1 - exponent) >= std::pow(10, digits) - 0.5) // 9.996 rounds to 10.0
        ++exponent;
    if (exponent < -4 || exponent >= 6)
        return QString::number(value, 'e', digits - 1);
    return QString::number(value, 'f', std::max(0, digits - 1 - exponent));
}

} // namespace

QString unitSymbol(Unit unit)
{
    constexpr std::array symbols = {"", "s", "B", "1/s", "B/s", "MB/s"};
    return symbols.at(static_cast<size_t>(unit));
}

QString formatValue(double value, Unit unit, int digits)
{
    if (unit == Unit::MegabytesPerSecond)
        value *= 1e6;
    if (!std::isfinite(value))
        return std::isnan(value) ? "NaN" : value > 0 ? "∞" : "-∞";
    const std::span<const Scale> scales = scalesOf(unit);
    if (value == 0)
        return QString("0") + (unit == Unit::Seconds ? " s" : scales.front().suffix);

    // The scale is chosen after rounding, or 999.7 µs would read "1000 µs".
    size_t index = 0;
    while (index + 1 < scales.size() && std::abs(value / scales[index].factor) >= 1000 - 500 / std::pow(10, digits))
        ++index;
    const double scaled = value / scales[index].factor;
    const bool isCount = index == 0 && (unit == Unit::None || unit == Unit::Bytes) && scaled == std::round(scaled);
    return (isCount ? QString::number(scaled) : significant(scaled, digits)) + scales[index].suffix;
}

QString formatDifference(double difference, Unit unit)
{
    return (difference > 0 ? "+" : "") + formatValue(difference, unit);
}

QString formatChange(double ratio)
{
    if (std::isnan(ratio))
        return formatValue(ratio, Unit::None);
    if (ratio >= 10)
        return formatValue(ratio, Unit::None) + u'×';
    if (ratio > 0 && ratio < 0.005)
        return "1/" + formatValue(1 / ratio, Unit::None) + u'×';
    const double percent = (ratio - 1) * 100;
    if (std::abs(percent) < 0.05)
        return "0.0%";
    return (percent > 0 ? "+" : "") + QString::number(percent, 'f', std::abs(percent) >= 99.95 ? 0 : 1) + u'%';
}

QString percentText(double share)
{
    return QString::number(share * 100, 'g', 12) + u'%';
}

QString formatProbability(double probability)
{
    return probability < 0.001 ? QString("<0.001") : QString::number(probability, 'f', 3);
}

QString exactNumber(double value)
{
    if (!std::isfinite(value))
        return std::isnan(value) ? "NaN" : value > 0 ? "Infinity" : "-Infinity";
    if (value == std::round(value) && std::abs(value) < 1e15)
        return QString::number(static_cast<qint64>(value));
    std::array<char, 32> buffer{};
    const char* end = std::to_chars(buffer.begin(), buffer.end(), value).ptr;
    return QString::fromLatin1(buffer.data(), end - buffer.data());
}

QString formatTime(double unixSeconds)
{
    const auto seconds = static_cast<qint64>(std::clamp(unixSeconds, -1e11, 1e11));
    return QDateTime::fromSecsSinceEpoch(seconds, QTimeZone::utc()).toString("yyyy-MM-dd hh:mm 'UTC'");
}

} // namespace benchlens
