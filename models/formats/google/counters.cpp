#include "formats/google/counters.h"

#include "base/text.h"
#include "formats/metric_names.h"

#include <QHash>
#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace benchlens {
namespace {

bool maybeRateOrSize(Name counter)
{
    static const QRegularExpression memory(
        R"(\b(alloc\w*|mem\w*|heap|stack|rss|peak|max|used|usage|size|footprint|growth|leak\w*|live|retained))"
        R"(\b|\b(compressed|binary|code|file|index|model)\b)");
    thread_local QHash<Name, bool> known;
    auto found = known.constFind(counter);
    if (found == known.cend())
        found = known.insert(counter, meaningOfName(counter).unit == Unit::bytes() &&
                                          !wordsOf(counter.text()).join(u' ').contains(memory));
    return *found;
}

bool isSteady(size_t count, const auto& valueAt)
{
    constexpr double rounding = 1e-5; // older versions print six digits
    for (size_t i = 1; i < count; ++i) {
        if (!(std::abs(valueAt(i) - valueAt(0)) <= rounding * std::abs(valueAt(0))))
            return false;
    }
    return true;
}

MetricMeaning meaningOfRepetitions(std::span<const double> values, std::span<const double> times)
{
    const size_t count = values.size();
    if (count != times.size() || isSteady(count, [&](size_t i) { return times[i]; }))
        return {};
    if (isSteady(count, [&](size_t i) { return values[i]; }))
        return {Unit::none(), Direction::Lower, true};
    if (isSteady(count, [&](size_t i) { return values[i] * times[i]; }))
        return {Unit::none(), Direction::Higher};
    return {};
}

} // namespace

MetricMeaning meaningOfCounter(Name counter)
{
    const MetricMeaning meaning = meaningOfName(counter);
    return meaning.unit == Unit::bytes() && maybeRateOrSize(counter) ? MetricMeaning() : meaning;
}

void settleByteCounters(Measurements& measurements)
{
    for (const Benchmark& benchmark : measurements.benchmarks()) {
        for (const Metric& metric : measurements.metrics(benchmark)) {
            for (const Name clock : {cpuTimeName(), wallTimeName()}) {
                if (metric.sampleCount < 2 || measurements.meaning(metric).better != Direction::Unknown ||
                    !maybeRateOrSize(metric.name))
                    break;
                if (const Metric* time = measurements.find(benchmark, clock))
                    measurements.setMeaning(
                        metric, meaningOfRepetitions(measurements.samples(metric), measurements.samples(*time)));
            }
        }
    }
}

} // namespace benchlens
