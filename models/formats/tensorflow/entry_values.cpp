#include "formats/tensorflow/entry_values.h"

#include "base/text.h"
#include "formats/content.h"
#include "results/measurements_builder.h"
#include "results/metric_meaning.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace benchlens {
namespace {

using tensorflow::BenchmarkEntry;
using BenchmarkId = MeasurementsBuilder::BenchmarkId;

/// Writers say "not given" with 0, -1 or another negative number. NaN is a result, if a bad one.
bool isGiven(double value)
{
    return value > 0 || std::isnan(value);
}

/// TensorFlow's eager microbenchmarks report microseconds, and repeat the value, rounded, as an extra.
bool isInMicroseconds(const BenchmarkEntry& entry)
{
    if (entry.extras().empty())
        return false;
    const auto extra = entry.extras().find("us_per_example");
    if (extra == entry.extras().end() || entry.wall_time() <= 0)
        return false;
    return std::abs(extra->second.double_value() - entry.wall_time()) <= std::min(0.5, 0.1 * entry.wall_time());
}

/// Only run_op_benchmark, known by its allocator extras, is sure to mean MB/s; other writers count items.
Unit throughputUnit(const BenchmarkEntry& entry)
{
    // The probe saves those extras as metrics.
    constexpr std::string_view mark = "allocator_maximum_num_bytes";
    const bool isOpBenchmark =
        std::any_of(entry.extras().begin(), entry.extras().end(),
                    [&](const auto& extra) { return extra.first.starts_with(mark); }) ||
        std::ranges::any_of(entry.metrics(), [&](const auto& metric) { return metric.name().starts_with(mark); });
    return isOpBenchmark ? Unit::MegabytesPerSecond : Unit::None;
}

void addTimes(const BenchmarkEntry& entry, const TimeBasis& basis, BenchmarkId id, MeasurementsBuilder& builder)
{
    if (!isGiven(entry.wall_time()) && !isGiven(entry.cpu_time()))
        return;
    const double divisor = timeDivisor(entry, basis);
    if (!basis.secondsPerUnit && isInMicroseconds(entry)) {
        static const QString note =
            phrase("The file gives wall_time in microseconds, as its extra us_per_example shows.");
        builder.addNote(id, note);
    }
    if (basis.isTotal && entry.iters() <= 0)
        builder.addNote(id, phrase("The time was not divided, since the entry gives no iteration count."));
    if (!std::isfinite(entry.wall_time()) && entry.iters() == 0)
        builder.addNote(id, phrase("The time is not finite, since the benchmark ran no iterations."));

    if (isGiven(entry.wall_time()))
        builder.addSample(id, wallTimeName(), Unit::Seconds, entry.wall_time() / divisor);
    if (isGiven(entry.cpu_time()))
        builder.addSample(id, cpuTimeName(), Unit::Seconds, entry.cpu_time() / divisor);
}

/// A metric or extra must not pool with a field of the entry that has its name.
bool clashesWithField(Name name, const BenchmarkEntry& entry)
{
    return name == wallTimeName() || name == cpuTimeName() || (name == throughputName() && isGiven(entry.throughput()));
}

void addMetrics(const BenchmarkEntry& entry, BenchmarkId id, MeasurementsBuilder& builder)
{
    for (const tensorflow::MetricEntry& metric : entry.metrics()) {
        Name name(metric.name().empty() ? "(unnamed)" : std::string_view(metric.name()));
        if (clashesWithField(name, entry))
            name = Name(name.text() + " (metric)");
        Bounds bounds;
        if (metric.has_min_value())
            bounds.min = metric.min_value().value();
        if (metric.has_max_value())
            bounds.max = metric.max_value().value();
        builder.addSample(id, name, meaningOf(name).unit, metric.value(), bounds);
    }
}

void addExtras(const BenchmarkEntry& entry, BenchmarkId id, MeasurementsBuilder& builder)
{
    if (entry.extras().empty())
        return;
    // A map has no order of its own, and every encoding must give the same run.
    std::map<std::string_view, const tensorflow::EntryValue*> extras;
    for (const auto& [key, value] : entry.extras())
        extras.emplace(key, &value);
    std::set<std::string_view> metricNames;
    for (const tensorflow::MetricEntry& metric : entry.metrics())
        metricNames.insert(metric.name());

    for (const auto& [key, value] : extras) {
        Name name(key.empty() ? "(unnamed)" : key);
        if (value->has_double_value()) {
            if (clashesWithField(name, entry) || metricNames.contains(key))
                name = Name(name.text() + " (extra)");
            builder.addSample(id, name, meaningOf(name).unit, value->double_value());
        } else if (key == errorExtra) {
            builder.setError(id, asText(value->string_value()));
        } else if (key == skipExtra) {
            builder.setSkipped(id, asText(value->string_value()));
        } else {
            builder.addAttribute(id, {name, Name(std::string_view(value->string_value()))});
        }
    }
}

} // namespace

double timeDivisor(const BenchmarkEntry& entry, const TimeBasis& basis)
{
    // 1e9 is exact as a double and 1e-9 is not, so dividing keeps 5 ns at 5e-9.
    const double unitsPerSecond = basis.secondsPerUnit      ? std::round(1 / *basis.secondsPerUnit)
                                  : isInMicroseconds(entry) ? 1e6
                                                            : 1;
    return basis.isTotal && entry.iters() > 0 ? unitsPerSecond * static_cast<double>(entry.iters()) : unitsPerSecond;
}

Measurements measurementsOf(const tensorflow::BenchmarkEntries& entries, const TimeBasis& basis)
{
    MeasurementsBuilder builder;
    int number = 0;
    for (const BenchmarkEntry& entry : entries.entry()) {
        ++number;
        if (entry.name().empty())
            throw ReadError(phrase("entry %1 has no name", number));
        const BenchmarkId id = builder.benchmark(Name(std::string_view(entry.name())));
        builder.setIterations(id, entry.iters());
        addTimes(entry, basis, id, builder);
        if (isGiven(entry.throughput()))
            builder.addSample(id, throughputName(), throughputUnit(entry), entry.throughput());
        addMetrics(entry, id, builder);
        addExtras(entry, id, builder);
    }
    return std::move(builder).finish();
}

} // namespace benchlens
