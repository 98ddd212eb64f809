#include "formats/tensorflow/entry_values.h"

#include "base/text.h"
#include "formats/content.h"
#include "formats/google/parameters.h"
#include "formats/metric_names.h"
#include "formats/tensorflow/declarations.h"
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

constexpr std::string_view allocatorExtra = "allocator_maximum_num_bytes";

/// Only run_op_benchmark, known by its allocator extras, is sure to mean MB/s; other writers count items.
MetricMeaning meaningOfThroughput(const BenchmarkEntry& entry)
{
    // The probe saves those extras as metrics.
    const bool isOpBenchmark = std::any_of(entry.extras().begin(), entry.extras().end(),
                                           [](const auto& extra) { return extra.first.starts_with(allocatorExtra); }) ||
                               std::ranges::any_of(entry.metrics(), [](const auto& metric) {
                                   return metric.name().starts_with(allocatorExtra);
                               });
    return {isOpBenchmark ? Unit::megabytesPerSecond() : Unit::none(), Direction::Higher};
}

void addTimes(const BenchmarkEntry& entry, const TimeBasis& basis, BenchmarkId id, MeasurementsBuilder& builder)
{
    if (!isGiven(entry.wall_time()) && !isGiven(entry.cpu_time()))
        return;
    const double divisor = timeDivisor(entry, basis);
    if (!basis.secondsPerUnit && isInMicroseconds(entry))
        builder.addNote(id, ReadingNote::TimeInMicroseconds);
    if (basis.isTotal && entry.iters() <= 0)
        builder.addNote(id, ReadingNote::TotalWithoutIterations);
    if (!std::isfinite(entry.wall_time()) && entry.iters() == 0)
        builder.addNote(id, ReadingNote::NoIterations);

    if (isGiven(entry.wall_time()))
        builder.addSample(id, wallTimeName(), MetricMeaning::time(), entry.wall_time() / divisor);
    if (isGiven(entry.cpu_time()))
        builder.addSample(id, cpuTimeName(), MetricMeaning::time(), entry.cpu_time() / divisor);
}

/// A metric or extra must not pool with a field of the entry that has its name.
bool clashesWithField(Name name, const BenchmarkEntry& entry)
{
    return name == wallTimeName() || name == cpuTimeName() || (name == throughputName() && isGiven(entry.throughput()));
}

void addMetrics(const BenchmarkEntry& entry, const DeclaredMeanings& declared, BenchmarkId id,
                MeasurementsBuilder& builder)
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
        builder.addSample(id, name, declared.value(name, meaningOfEntryValue(name, bounds)), metric.value(), bounds);
    }
}

void addExtras(const BenchmarkEntry& entry, const DeclaredMeanings& declared, BenchmarkId id,
               MeasurementsBuilder& builder)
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
            builder.addSample(id, name, declared.value(name, meaningOfEntryValue(name, {})), value->double_value());
        } else if (key == errorExtra) {
            builder.setError(id, asText(value->string_value()));
        } else if (key == skipExtra) {
            builder.setSkipped(id, asText(value->string_value()));
        } else if (key == familyExtra) {
            builder.setMember(id, declaredMemberIn(value->string_value()));
        } else if (key != metricsExtra) {
            builder.addAttribute(id, {name, asText(value->string_value())});
        }
    }
}

} // namespace

MetricMeaning meaningOfEntryValue(Name name, const Bounds& bounds)
{
    // The allocator's name follows, and may hold any word or a slash.
    MetricMeaning meaning = name.text().startsWith(QLatin1StringView(allocatorExtra.data(), allocatorExtra.size()))
                                ? MetricMeaning::memory()
                                : meaningOfName(name);
    if (bounds.min.has_value() != bounds.max.has_value()) {
        meaning.better = bounds.max ? Direction::Lower : Direction::Higher;
        meaning.isDirectionDeclared = true;
    }
    return meaning;
}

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
    MeasurementsBuilder builder(parseGoogleName);
    QHash<BenchmarkId, DeclaredMeanings> declared; // a benchmark's first entry speaks for the others
    int number = 0;
    for (const BenchmarkEntry& entry : entries.entry()) {
        ++number;
        if (entry.name().empty())
            throw ReadError(Tr::tr("entry %1 has no name").arg(number));
        const BenchmarkId id = builder.benchmark(Name(std::string_view(entry.name())));
        builder.setIterations(id, entry.iters());
        if (const auto extra = entry.extras().find(metricsExtra); extra != entry.extras().end())
            declared.insert(id, declaredMeaningsIn(extra->second.string_value()));
        const DeclaredMeanings meanings = declared.value(id);
        addTimes(entry, basis, id, builder);
        if (isGiven(entry.throughput()))
            builder.addSample(id, throughputName(), meanings.value(throughputName(), meaningOfThroughput(entry)),
                              entry.throughput());
        addMetrics(entry, meanings, id, builder);
        addExtras(entry, meanings, id, builder);
    }
    return std::move(builder).finish();
}

} // namespace benchlens
