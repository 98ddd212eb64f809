#include "items/charts/ticks.h"

#include "base/text.h"

#include <QRegularExpression>
#include <QSet>

#include <algorithm>
#include <array>
#include <cmath>

namespace benchlens {
namespace {

/// Steps of 1, 2 or 5 times a power of ten, counted from `origin`.
std::vector<double> evenPlaces(double low, double high, int count, double origin, double unit)
{
    const double rough = (high - low) / unit / count;
    const double power = std::pow(10, std::floor(std::log10(rough)));
    const double step = unit * power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : rough > power ? 2 : 1);
    std::vector<double> places;
    const double first = std::ceil((low - origin) / step);
    for (int i = 0; i <= count && origin + (first + i) * step <= high; ++i)
        places.push_back(origin + (first + i) * step);
    // One tick alone gives no scale.
    return places.size() < 2 && count < 5 ? evenPlaces(low, high, count + 1, origin, unit) : places;
}

std::vector<double> powerPlaces(double low, double high, int count, double base)
{
    const double lowest = std::floor(std::log(low) / std::log(base));
    const double span = std::log(high / low) / std::log(base);
    const int stride = static_cast<int>(std::ceil(std::min(span, 1e4) / count));
    std::vector<double> factors = {1};
    if (base == 10 && 2 * span <= count)
        factors = 3 * span <= count ? std::vector<double>{1, 2, 5} : std::vector<double>{1, 3};
    std::vector<double> places;
    for (int i = 0; i <= count + 2; ++i) {
        for (const double factor : factors) {
            const double place = factor * std::pow(base, (std::floor(lowest / stride) + i) * stride);
            if (place >= low && place <= high)
                places.push_back(place);
        }
    }
    return places;
}

/// Changes that people think in, the roundest first, as far as there is room.
std::vector<double> ratioPlaces(double low, double high, int count)
{
    std::vector<double> places;
    const double room = 0.68 * std::log(high / low) / count;
    for (const double place :
         {1.0, 10.0, 0.1, 2.0, 0.5, 100.0, 0.01, 5.0, 0.25, 3.0, 20.0, 50.0, 1.5, 0.75, 4.0, 1.25}) {
        const auto isNear = [&](double other) { return std::abs(std::log(place / other)) < room; };
        if (place >= low && place <= high && std::ranges::none_of(places, isNear))
            places.push_back(place);
    }
    std::ranges::sort(places);
    return places;
}

std::vector<double> placesFor(const ChartAxis& axis, double low, double high, int count)
{
    const bool isBinary = axis.unit == Unit::bytes();
    if (!axis.places.empty()) {
        std::vector<double> places;
        const auto along = [&](double place) { return axis.isLog ? std::log(place) : place; };
        for (const double place : axis.places) {
            const bool hasRoom =
                places.empty() || along(place) - along(places.back()) >= 0.6 * (along(high) - along(low)) / count;
            if (place >= low && place <= high && hasRoom)
                places.push_back(place);
        }
        return places;
    }
    if (axis.scale == ChartAxis::Scale::Ratio) {
        if (!axis.isLog || high / low < 3.5)
            return evenPlaces(low, high, count, axis.showsFactors ? 0 : 1, 1);
        return low > 0.005 && high < 200 ? ratioPlaces(low, high, count) : powerPlaces(low, high, count, 10);
    }
    if (axis.isLog && high / low > 8)
        return powerPlaces(low, high, count, isBinary ? 4 : 10);
    const double size = std::max({1.0, std::abs(low), std::abs(high)});
    return evenPlaces(low, high, count, 0, isBinary ? std::pow(1024, std::floor(std::log2(size) / 10)) : 1);
}

/// "64Ki" and "100k", for sizes that are just that.
QString parameterLabel(double place)
{
    constexpr std::array units = {std::pair(0x1p30, "Gi"), std::pair(1e9, "G"), std::pair(0x1p20, "Mi"),
                                  std::pair(1e6, "M"),     std::pair(1e3, "k"), std::pair(0x1p10, "Ki")};
    for (const auto& [size, suffix] : units) {
        if (place >= 1e4 && std::fmod(place, size) == 0)
            return exactNumber(place / size) + suffix;
    }
    return exactNumber(place);
}

QString labelOf(const ChartAxis& axis, double place, int digits)
{
    if (!axis.places.empty())
        return parameterLabel(place);
    static const QRegularExpression idleZeros(R"((?:(\.\d*[1-9])0+|\.0+)(?!\d))");
    if (axis.scale == ChartAxis::Scale::Value)
        return formatValue(place, axis.unit, digits).replace(idleZeros, R"(\1)");
    if (axis.showsFactors)
        return QString(needsFactor(place) ? formatFactor(place) : formatValue(place, Unit::none(), digits) + u'×')
            .replace(idleZeros, R"(\1)");
    const QString percent = QString::number((place - 1) * 100, 'f', digits - 2).replace(idleZeros, R"(\1)");
    return (place > 1 && percent != "0" ? "+" : "") + percent + u'%';
}

/// No more ticks than there are whole units.
int atMost(int count, double units)
{
    return static_cast<int>(std::clamp<double>(units, 1, count));
}

std::vector<Tick> spacedItemTicks(const ChartAxis& axis, double low, double high, int count)
{
    std::vector<Tick> ticks;
    const std::vector<double> even = evenPlaces(low, high, atMost(count, std::ceil(high - low)), 0.0, 1.0);
    const double room = 0.85 * std::min((high - low) / count, even.size() > 1 ? even[1] - even[0] : HUGE_VAL);
    std::vector<double> places;
    const auto offer = [&](double place) {
        if (place >= low && place <= high &&
            std::ranges::none_of(places, [&](double taken) { return std::abs(taken - place) < room; }))
            places.push_back(place);
    };
    std::ranges::for_each(axis.notableItems, offer);
    std::ranges::for_each(even, offer);
    std::ranges::sort(places);
    for (const double place : places) {
        const QString label =
            place == std::round(place) && std::abs(place) < 1e9 ? axis.itemLabel(static_cast<int>(place)) : QString();
        if (!label.isEmpty())
            ticks.push_back({place, elidedMiddle(printable(label), 12)});
    }
    return ticks;
}

std::vector<Tick> itemTicks(const ChartAxis& axis, double low, double high, int count)
{
    constexpr qsizetype charactersPerTick = 8;
    // A few categories are each labelled, where their labels have room.
    if (high - low <= 4 * count) {
        const std::vector<Tick> all = spacedItemTicks(axis, low, high, static_cast<int>(high - low) + 2);
        const auto fits = [&](const Tick& tick) {
            return static_cast<double>(tick.label.size() + 1) * (high - low) <=
                   static_cast<double>(count * (charactersPerTick + 1));
        };
        if (std::ranges::all_of(all, fits))
            return all;
    }
    qsizetype longest = charactersPerTick;
    for (const Tick& tick : spacedItemTicks(axis, low, high, count))
        longest = std::max(longest, tick.label.size());
    return spacedItemTicks(axis, low, high, std::max(1, static_cast<int>(count * charactersPerTick / longest)));
}

std::vector<Tick> dateTicks(double low, double high, int count)
{
    constexpr double day = 86400;
    const double unit = high - low > count * day / 2 ? day : high - low > count * 1800.0 ? 3600 : 60;
    const int fewer = std::max(2, count * 3 / 4); // dates are long labels
    std::vector<Tick> ticks;
    for (const double place : evenPlaces(low, high, atMost(fewer, (high - low) / unit), 0.0, unit))
        ticks.push_back({place, unit == day ? formatTime(place).first(10) : formatTime(place).mid(5, 11)});
    return ticks;
}

} // namespace

std::vector<Tick> ticksFor(const ChartAxis& axis, double low, double high, int count)
{
    if (!std::isnormal(high - low) || high < low)
        return {};
    if (axis.scale == ChartAxis::Scale::Items)
        return itemTicks(axis, low, high, count);
    if (axis.scale == ChartAxis::Scale::Date)
        return dateTicks(low, high, count);
    const std::vector<double> places = placesFor(axis, low, high, std::max(2, count));
    // Percentages stay readable a little longer on an axis, where a change of notation would cost more.
    if (axis.scale == ChartAxis::Scale::Ratio && !axis.showsFactors &&
        std::ranges::any_of(places, [](double place) { return needsFactor(place) && (place > 20 || place < 1); }))
        return ticksFor({.scale = axis.scale, .isLog = axis.isLog, .showsFactors = true}, low, high, count);
    std::vector<Tick> ticks;
    // Three digits can give two close ticks one label, or round one to a value that it does not mark.
    for (int digits = 3; digits < 12; ++digits) {
        ticks.clear();
        QSet<QString> labels;
        for (const double place : places) {
            ticks.push_back({place, labelOf(axis, place, digits)});
            labels.insert(ticks.back().label);
        }
        const auto isExact = [&](const Tick& tick) {
            return digits > 4 || tick.label == labelOf(axis, tick.place, digits + 1);
        };
        if (labels.size() == std::ssize(places) && (axis.unit == Unit::bytes() || std::ranges::all_of(ticks, isExact)))
            break;
    }
    return ticks;
}

} // namespace benchlens
