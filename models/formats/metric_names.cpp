#include "formats/metric_names.h"

#include "base/text.h"

#include <QHash>
#include <QRegularExpression>

namespace benchlens {
namespace {

// Each expression is searched for in a name's lower-case words, with "per" in place of a slash.

bool namesTime(const QString& words)
{
    static const QRegularExpression time(R"(\b(time|latency|duration|seconds|secs?|ms|us|ns)\b)");
    return words.contains(time);
}

bool namesSpeedOrQuality(const QString& words)
{
    static const QRegularExpression good(
        R"(\b(throughput|bandwidth|bw|[kmg]bps|iops|[kmgtp]?flops|qps|fps|ipc|speed|speedup)"
        R"(|accuracy|recall|precision|f1|auc|hit (rate|ratio))\b)");
    return words.contains(good);
}

bool namesMishaps(const QString& words)
{
    static const QRegularExpression mishaps(
        R"(\b(errors?|loss|losses|drops?|dropped|miss|misses|faults?|failures?|retries)\b)");
    return words.contains(mishaps);
}

/// With these, more speed or a higher rate is no good news.
bool turnsSpeedRound(const QString& words)
{
    static const QRegularExpression turning(
        R"(\b(inverse|reciprocal|overhead|degradation|stddev|std|variance|jitter|cost|price|timeouts|evictions|stalls?)\b)");
    return words.contains(turning);
}

/// Work per unit of time. More is better, unless what is counted is a mishap or itself a time.
MetricMeaning meaningOfRate(const QString& words, const QString& numerator)
{
    static const QRegularExpression bytesPerSecond("^(.* )?(?<!kilo |mega |giga |[kmg] )bytes per (s|sec|second)$");
    static const QRegularExpression perSecond(R"(\bper (s|sec|second)$)");
    static const QRegularExpression scaled(R"(\b([kmgt]i? ?b|[kmg]bytes|kilo|mega|giga|millions?|[kmg])\b)");
    if (words.endsWith("ns per day")) // simulated time, in molecular dynamics
        return {Unit::none(), Direction::Higher};
    if (namesMishaps(numerator) || turnsSpeedRound(words) || namesTime(numerator))
        return {};
    if (words.contains(bytesPerSecond))
        return {Unit::bytesPerSecond(), Direction::Higher};
    return {words.contains(perSecond) && !words.contains(scaled) ? Unit::perSecond() : Unit::none(), Direction::Higher};
}

MetricMeaning meaningOfAmount(const QString& words, bool isPerSomething)
{
    static const QRegularExpression modelError(
        R"(\b(loss|losses|error|perplexity|wer|r?mse|mae|(miss|failure) (rate|ratio))\b)");
    static const QRegularExpression bytes(R"((?<!kilo |mega |giga |\b[kmg] )\bbytes\b|\bheap growth$)");
    static const QRegularExpression memory(
        R"(\b(memory|mem|rss|heap)( (usage|used|use|peak|max|size|footprint|allocated|[kmg]i? ?b))*$)");
    static const QRegularExpression countedCost(
        R"(\b(allocs|allocations|instructions|insns?|branches|misses|mispredictions|faults|errors|failures|retries)\b)");
    static const QRegularExpression cycles(R"(\b(cycles|cpi|stalls)\b)");
    static const QRegularExpression count(R"(\b(count|num|number|n|size|[kmg]i? ?b|[kmg]?bytes)\b)");

    if (words.contains(modelError) && !namesTime(words) && !words.contains(count))
        return {Unit::none(), Direction::Lower};
    if (namesMishaps(words) && (namesSpeedOrQuality(words) || namesTime(words) || words.contains(bytes)))
        return {};
    if (namesSpeedOrQuality(words))
        return namesTime(words) || turnsSpeedRound(words) ? MetricMeaning()
                                                          : MetricMeaning{Unit::none(), Direction::Higher};
    if (namesTime(words))
        return {{Dimension::Time}, Direction::Lower};
    if (words.contains(bytes))
        return {isPerSomething ? Unit::none() : Unit::bytes(), Direction::Lower, true};
    if (words.contains(cycles))
        return {Unit::none(), Direction::Lower};
    if ((words.contains(memory) && !words.contains("total")) || words.contains(countedCost))
        return {Unit::none(), Direction::Lower, true};
    return {.isExact = words.contains(count)};
}

bool isDoubtful(const QString& words)
{
    // These can turn a meaning round, or name a setting: "free_bytes", "loss_scale", "mixed_precision".
    static const QRegularExpression doubtful(
        R"(\b(free|available|headroom|saved|savings|delta|diff|reduction$|improvement|within|(to|between) failures?)\b)"
        R"(|\bloss (scale|weight)\b|\b(mixed|half|single|double) precision$)");
    return words.contains(doubtful);
}

MetricMeaning meaningOfWords(const QString& words)
{
    // The work that a model needs, rather than the speed at which it is done.
    static const QRegularExpression workDone(
        R"(\b(total|num|model) [kmgtp]?flops$|flops per (?!watt|joule|core|gpu|device|thread))");
    static const QRegularExpression perTime(
        R"(\bper ([mun]?s|[mun]?sec|(milli|micro|nano)?second|minute|hour|day|cycle|clock|((wall|real|cpu|elapsed|total|unit) )?time$)\b)");
    static const QRegularExpression condition(" (to|at|until|for|with|under) ");
    if (isDoubtful(words))
        return {.isExact = words.contains("bytes") && !words.contains(perTime)};

    // In "time_to_accuracy" and "qps_at_10_ms", the first half is what is measured.
    if (words.contains(condition)) {
        if (const MetricMeaning first = meaningOfWords(words.section(condition, 0, 0));
            first.better != Direction::Unknown)
            return first;
    }
    const QString numerator = (u' ' + words).section(" per ", 0, 0).trimmed();
    if (words.contains(perTime) && !(numerator.isEmpty() && namesTime(words.section(u' ', 2))))
        return meaningOfRate(words, numerator);
    if (words.contains(workDone))
        return {};
    const MetricMeaning meaning = meaningOfAmount(numerator, numerator != words);
    // "per_token_latency" and "per_step_time_ms" put the denominator first.
    const QString rest = words.mid(numerator.size()).trimmed().section(u' ', 2);
    return meaning.better == Direction::Unknown && !rest.isEmpty() ? meaningOfAmount(rest, true) : meaning;
}

} // namespace

bool castsDoubtOnDirection(const QString& name)
{
    return isDoubtful(wordsOf(name).join(u' '));
}

MetricMeaning meaningOfName(Name metric)
{
    if (metric == wallTimeName() || metric == cpuTimeName())
        return MetricMeaning::time();
    thread_local QHash<Name, MetricMeaning> known;
    auto found = known.constFind(metric);
    if (found == known.cend())
        found = known.insert(metric, meaningOfWords(wordsOf(QString(metric.text()).replace(u'/', " per ")).join(u' ')));
    return *found;
}

} // namespace benchlens
