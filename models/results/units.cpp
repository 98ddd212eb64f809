#include "results/units.h"

#include "base/text.h"

#include <QDateTime>
#include <QHash>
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

/// A unit that converts to the base unit of its dimension: seconds, bytes, 1/s or B/s.
struct KnownUnit {
    Dimension dimension;
    double inBaseUnits;
};

const KnownUnit* findKnown(Name label)
{
    static const QHash<Name, KnownUnit> known = [] {
        QHash<Name, KnownUnit> all;
        for (const auto& [name, seconds] :
             {std::pair("ps", 1e-12), {"ns", 1e-9}, {"us", 1e-6}, {"µs", 1e-6}, {"ms", 1e-3}, {"s", 1}})
            all.insert(Name(name), {Dimension::Time, seconds});
        for (const auto& [name, bytes] : {std::pair("B", 1.0),
                                          {"kB", 1e3},
                                          {"MB", 1e6},
                                          {"GB", 1e9},
                                          {"TB", 1e12},
                                          {"KiB", 0x1p10},
                                          {"MiB", 0x1p20},
                                          {"GiB", 0x1p30},
                                          {"TiB", 0x1p40}}) {
            all.insert(Name(name), {Dimension::Size, bytes});
            all.insert(Name(QString(name) + "/s"), {Dimension::DataRate, bytes});
        }
        all.insert(Name("1/s"), {Dimension::Rate, 1});
        return all;
    }();
    const auto found = known.constFind(label);
    return found == known.cend() ? nullptr : &*found;
}

std::span<const Scale> scalesOf(Dimension dimension)
{
    switch (dimension) {
    case Dimension::Time:
        return timeScales;
    case Dimension::Size:
        return byteScales;
    case Dimension::Rate:
        return rateScales;
    case Dimension::DataRate:
        return byteRateScales;
    case Dimension::Unknown:
    case Dimension::Other:
        break;
    }
    return plainScales;
}

/// From a table, since a large comparison formats a hundred thousand numbers.
double powerOfTen(int exponent)
{
    constexpr int reach = 30;
    static const auto powers = [] {
        std::array<double, 2 * reach + 1> all{};
        for (int each = -reach; each <= reach; ++each)
            all.at(each + reach) = std::pow(10, each);
        return all;
    }();
    return powers.at(std::clamp(exponent, -reach, reach) + reach);
}

QString significant(double value, int digits)
{
    int exponent = static_cast<int>(std::floor(std::log10(std::clamp(std::abs(value), 1e-9, 1e9))));
    if (std::abs(value) * powerOfTen(digits - 1 - exponent) >= powerOfTen(digits) - 0.5) // 9.996 rounds to 10.0
        ++exponent;
    if (exponent < -4 || exponent >= 6)
        return QString::number(value, 'e', digits - 1);
    return QString::number(value, 'f', std::max(0, digits - 1 - exponent));
}

} // namespace

Unit Unit::labelled(const QString& label)
{
    const Name name(label);
    if (const KnownUnit* known = findKnown(name))
        return {known->dimension, name};
    return {label.isEmpty() ? Dimension::Unknown : label.endsWith("/s") ? Dimension::Rate : Dimension::Other, name};
}

Unit Unit::seconds()
{
    static const Unit unit = labelled("s");
    return unit;
}

Unit Unit::bytes()
{
    static const Unit unit = labelled("B");
    return unit;
}

Unit Unit::perSecond()
{
    static const Unit unit = labelled("1/s");
    return unit;
}

Unit Unit::bytesPerSecond()
{
    static const Unit unit = labelled("B/s");
    return unit;
}

Unit Unit::megabytesPerSecond()
{
    static const Unit unit = labelled("MB/s");
    return unit;
}

QString Unit::describe() const
{
    return label.isEmpty() ? Tr::tr("an unknown unit") : label.text();
}

std::optional<double> factorBetween(Unit from, Unit to)
{
    if (from == to)
        return 1;
    const KnownUnit* knownFrom = findKnown(from.label);
    const KnownUnit* knownTo = findKnown(to.label);
    if (!knownFrom || !knownTo || knownFrom->dimension != knownTo->dimension)
        return {};
    return knownFrom->inBaseUnits / knownTo->inBaseUnits;
}

QString formatValue(double value, Unit unit, int digits)
{
    const KnownUnit* known = findKnown(unit.label);
    if (!known && !unit.label.isEmpty())
        return formatValue(value, Unit::none(), digits) + u' ' + unit.label.text();
    const Dimension dimension = known ? known->dimension : Dimension::Unknown;
    value *= known ? known->inBaseUnits : 1;
    if (!std::isfinite(value))
        return std::isnan(value) ? "NaN" : value > 0 ? "∞" : "-∞";
    const std::span<const Scale> scales = scalesOf(dimension);
    if (value == 0)
        return QString("0") + (dimension == Dimension::Time ? " s" : scales.front().suffix);

    // The scale is chosen after rounding, or 999.7 µs would read "1000 µs".
    size_t index = 0;
    while (index + 1 < scales.size() && std::abs(value / scales[index].factor) >= 1000 - 500 / powerOfTen(digits))
        ++index;
    const double scaled = value / scales[index].factor;
    const bool isCount =
        index == 0 && (dimension == Dimension::Unknown || dimension == Dimension::Size) && scaled == std::round(scaled);
    return (isCount ? QString::number(scaled) : significant(scaled, digits)) + scales[index].suffix;
}

QString formatDifference(double difference, Unit unit)
{
    return (difference > 0 ? "+" : "") + formatValue(difference, unit);
}

QString formatFactor(double ratio)
{
    const bool isTiny = ratio < 1 && needsFactor(ratio);
    return (isTiny ? "1/" : "") + formatValue(isTiny ? 1 / ratio : ratio, Unit::none()) + u'×';
}

QString formatChange(double ratio)
{
    if (std::isnan(ratio))
        return formatValue(ratio, Unit::none());
    if (needsFactor(ratio))
        return formatFactor(ratio);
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
    const char* end = std::to_chars(buffer.data(), buffer.data() + buffer.size(), value).ptr;
    return QString::fromLatin1(buffer.data(), end - buffer.data());
}

QString formatTime(double unixSeconds)
{
    const auto seconds = static_cast<qint64>(std::clamp(unixSeconds, -1e11, 1e11));
    return QDateTime::fromSecsSinceEpoch(seconds, QTimeZone::utc()).toString("yyyy-MM-dd hh:mm 'UTC'");
}

} // namespace benchlens
