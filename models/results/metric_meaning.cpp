#include "results/metric_meaning.h"

#include "base/text.h"

#include <QRegularExpression>

namespace benchlens {
namespace {

MetricMeaning guessMeaning(const QString& name)
{
    if (name == "wall_time" || name == "cpu_time")
        return {Unit::Seconds, Direction::Lower, true};

    static const QRegularExpression bytesPerSecond("^(.* )?(?<!kilo |mega |giga |[kmg] )bytes per (s|sec|second)$");
    static const QRegularExpression perSecond(R"(\bper (s|sec|second)$)");
    static const QRegularExpression scaledRate(R"(\b([kmgt]i? ?b|[kmg]bytes|kilo|mega|giga|millions?|[kmg])\b)");
    static const QRegularExpression higher(R"(\b(throughput|bandwidth|accuracy|[kmgt]flops|qps|fps)\b)"
                                           R"(|\bper ([mun]?s|[mun]?sec|(milli|micro|nano)?second|minute|hour)\b)");
    static const QRegularExpression time(R"(\b(time|latency|duration|seconds|secs?|ms|us|ns)\b)");
    static const QRegularExpression bytes(R"((?<!kilo |mega |giga |\b[kmg] )\bbytes\b)");
    static const QRegularExpression reversed(R"(\b(free|available|saved|errors?|loss|drops?|dropped|delta|diff)\b)"
                                             R"(|\b(miss|misses|faults?|failures?|retries)\b)");

    const QString words = wordsOf(QString(name).replace(u'/', " per ")).join(u' ');
    if (words.contains(reversed))
        return {};
    // In "time_to_accuracy" and "qps_at_10_ms", the second half is a condition.
    static const QRegularExpression ownTime(R"(\b(time|latency|duration)\b|(?<!per )\b(seconds|secs?|ms|us|ns)\b)");
    static const QRegularExpression condition(" (to|at|until|for|with|under) ");
    if (words.contains(higher) && words.contains(ownTime))
        return words.contains(condition) ? guessMeaning(words.section(condition, 0, 0)) : MetricMeaning();
    if (words.contains(bytesPerSecond))
        return {Unit::BytesPerSecond, Direction::Higher};
    if (words.contains(perSecond) && !words.contains(scaledRate))
        return {Unit::PerSecond, Direction::Higher};
    if (words.contains(higher))
        return {Unit::None, Direction::Higher};
    if (words.contains(time))
        return {Unit::None, Direction::Lower, true};
    if (words.contains(bytes))
        return {words.contains(" per ") ? Unit::None : Unit::Bytes, Direction::Lower};
    return {};
}

} // namespace

Name wallTimeName()
{
    static const Name name("wall_time");
    return name;
}

Name cpuTimeName()
{
    static const Name name("cpu_time");
    return name;
}

Name throughputName()
{
    static const Name name("throughput");
    return name;
}

MetricMeaning meaningOf(Name metric)
{
    thread_local QHash<Name, MetricMeaning> known;
    auto found = known.constFind(metric);
    if (found == known.cend())
        found = known.insert(metric, guessMeaning(metric.text()));
    return *found;
}

QStringList directionKeys()
{
    return {"unknown", "lower", "higher"};
}

QString directionKey(Direction direction)
{
    return directionKeys().at(static_cast<int>(direction));
}

} // namespace benchlens
