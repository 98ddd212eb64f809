#include "formats/measure.h"

#include "formats/metric_names.h"

#include <QHash>
#include <QRegularExpression>

namespace benchlens {
namespace {

struct Amount {
    double multiplier = 1;
    double divisor = 1;
};

std::optional<Amount> secondsIn(const QString& unit)
{
    static const QHash<QString, Amount> known = [] {
        QHash<QString, Amount> all;
        const auto add = [&](const QString& spellings, Amount amount) {
            for (const QString& spelling : spellings.split(u' ')) {
                all.insert(spelling, amount);
                if (spelling.size() > 2)
                    all.insert(spelling + u's', amount);
            }
        };
        add("ps picosecond", {1, 1e12});
        add("ns nsec nano nanosecond", {1, 1e9});
        add("us µs μs usec micro microsecond", {1, 1e6});
        add("ms msec milli millisecond", {1, 1e3});
        add("s sec second", {1});
        add("minute min", {60});
        add("h hr hour", {3600});
        add("day", {86400});
        return all;
    }();
    const auto found = known.constFind(unit.toLower());
    return found == known.cend() ? std::nullopt : std::optional(*found);
}

std::optional<double> bytesIn(const QString& unit)
{
    // "Mb" may be bits.
    static const QRegularExpression size(
        "^(?:([kKMGT])(i?)B|([kmgt])(i?)b|B|(?i:([kmgt]|kilo|mega|giga|tera)?bytes?))$");
    const QRegularExpressionMatch match = size.match(unit);
    if (!match.hasMatch())
        return std::nullopt;
    const QString prefix = (match.captured(1) + match.captured(3) + match.captured(5)).left(1).toLower();
    const bool isBinary = match.capturedLength(2) + match.capturedLength(4) > 0;
    return prefix.isEmpty() ? 1 : std::pow(isBinary ? 1024 : 1000, QStringView(u"kmgt").indexOf(prefix) + 1);
}

Measure measureOfRate(const QString& counted, Amount time)
{
    static const QRegularExpression operations("^(|1|ops?|operations?|it|iters?|iterations?)$",
                                               QRegularExpression::CaseInsensitiveOption);
    if (const std::optional<double> bytes = bytesIn(counted))
        return {Name("bytes_per_second"),
                {Unit::bytesPerSecond(), Direction::Higher},
                *bytes * time.divisor,
                time.multiplier};
    if (counted.contains(operations))
        return {throughputName(), {Unit::perSecond(), Direction::Higher}, time.divisor, time.multiplier};
    const QString label = counted + "/s";
    return {Name(label), {Unit::labelled(label), meaningOfName(Name(label)).better}, time.divisor, time.multiplier};
}

Measure parseUnit(const QString& text)
{
    static const QRegularExpression per(R"(\s*/\s*|[ _]per[ _])");
    static const QRegularExpression perOperation("/(op|operation|it|iter|iteration|call|run)$",
                                                 QRegularExpression::CaseInsensitiveOption);
    const QString unit = text.trimmed().replace(per, "/").remove(perOperation);
    if (unit.isEmpty())
        return {Name("value")};
    if (const std::optional<Amount> time = secondsIn(unit))
        return {wallTimeName(), MetricMeaning::time(), time->multiplier, time->divisor};
    if (const std::optional<double> bytes = bytesIn(unit))
        return {Name("bytes"), MetricMeaning::memory(), *bytes};
    if (const std::optional<Amount> time = unit.count(u'/') == 1 ? secondsIn(unit.section(u'/', 1)) : std::nullopt)
        return measureOfRate(unit.section(u'/', 0, 0), *time);
    const Name name(text.trimmed());
    const MetricMeaning guessed = meaningOfName(name);
    return {name, {Unit::labelled(name.text()), guessed.better, guessed.isExact}};
}

} // namespace

Measure Measure::withDirection(Direction better) const
{
    Measure changed = *this;
    changed.meaning.better = better;
    return changed;
}

Measure measureOfUnit(const QString& unit)
{
    thread_local QHash<QString, Measure> known;
    auto found = known.constFind(unit);
    if (found == known.cend())
        found = known.insert(unit, parseUnit(unit));
    return *found;
}

bool isKnownUnit(const QString& unit)
{
    const Dimension dimension = measureOfUnit(unit).meaning.unit.dimension;
    return unit == "%" || (dimension != Dimension::Unknown && dimension != Dimension::Other);
}

} // namespace benchlens
