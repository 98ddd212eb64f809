#include "formats/google/rows.h"

#include "base/limits.h"
#include "base/text.h"
#include "formats/google/counters.h"
#include "results/metric_meaning.h"

#include <algorithm>
#include <cmath>

namespace benchlens {
namespace {

template <class Visit>
void forEachMetric(const GoogleRow& row, const Visit& visit)
{
    if (row.realTime)
        visit(wallTimeName(), *row.realTime / row.unitsPerSecond);
    if (row.cpuTime)
        visit(cpuTimeName(), *row.cpuTime / row.unitsPerSecond);
    for (const auto& [key, value] : row.counters) {
        const Name name(key);
        const bool clashes = name == wallTimeName() || name == cpuTimeName();
        visit(clashes ? Name(name.text() + " (counter)") : name, value);
    }
}

/// "BM_Sort/8_mean" gives "BM_Sort/8" and "mean".
std::pair<std::string_view, std::string_view> splitSuffix(std::string_view name)
{
    const size_t underscore = name.rfind('_');
    if (underscore == std::string_view::npos)
        return {name, {}};
    return {name.substr(0, underscore), name.substr(underscore + 1)};
}

bool isStandardStatistic(std::string_view name)
{
    return name == "mean" || name == "median" || name == "stddev" || name == "cv";
}

std::string_view firstPart(std::string_view name)
{
    return name.substr(0, name.find('/'));
}

/// A fit has the name of its family's benchmarks without their arguments: "Tree/Find/real_time".
bool hasPartsOf(std::string_view benchmark, std::string_view fit)
{
    const QStringList parts = asText(benchmark).split(u'/');
    return std::ranges::all_of(asText(fit).split(u'/'), [&](const QString& part) { return parts.contains(part); });
}

} // namespace

void GoogleRows::add(const GoogleRow& row)
{
    const std::string_view suffix = splitSuffix(row.name).second;
    const bool isUntyped = row.runType.empty();
    if (row.isFit || (isUntyped && (suffix == "BigO" || suffix == "RMS"))) {
        addFit(row);
    } else if (row.runType == "aggregate") {
        addTypedAggregate(row);
    } else if (isUntyped && isStandardStatistic(suffix)) {
        m_suffixedRows.push_back(row);
        measurementLimit.check(std::ssize(m_suffixedRows));
    } else {
        const BenchmarkId id = m_owners.ownerOf(row.runName.empty() ? row.name : row.runName, row);
        addIteration(row, id);
        if (isUntyped)
            ++m_untypedRowCounts[id];
    }
}

void GoogleRows::noteThreads(BenchmarkId benchmark, Name metric, const MetricMeaning& meaning)
{
    if (m_owners.all()[benchmark].threads > 1)
        m_threadedMetrics.push_back({benchmark, metric, meaning});
}

void GoogleRows::addIteration(const GoogleRow& row, BenchmarkId benchmark)
{
    const auto messageOr = [&](const char* fallback) {
        return row.message.empty() ? QString(fallback) : asText(row.message);
    };
    if (row.hasError) {
        m_builder.setError(benchmark, messageOr("an error occurred"));
    } else if (row.isSkipped) {
        m_builder.setSkipped(benchmark, messageOr("no reason given"));
    } else {
        m_builder.setIterations(benchmark, row.iterations);
        forEachMetric(row, [&](Name metric, double value) {
            const MetricMeaning meaning = meaningOfCounter(metric);
            m_builder.addSample(benchmark, metric, meaning, value);
            noteThreads(benchmark, metric, meaning);
        });
        if (!row.label.empty())
            m_builder.addAttribute(benchmark, {Name("label"), asText(row.label)});
    }
}

void GoogleRows::addTypedAggregate(const GoogleRow& row)
{
    const auto [stem, suffix] = splitSuffix(row.name);
    std::string_view statistic = row.aggregateName;
    if (statistic.empty() && (isStandardStatistic(suffix) || stem == row.runName))
        statistic = suffix;
    std::string_view name = row.runName.empty() ? row.name : row.runName;
    if (row.runName.empty() && !statistic.empty() && name.ends_with('_' + std::string(statistic)))
        name.remove_suffix(statistic.size() + 1);
    if (statistic.empty())
        statistic = "aggregate";
    addAggregate(row, statistic, m_owners.ownerOf(name, row, statistic));
}

void GoogleRows::addAggregate(const GoogleRow& row, std::string_view statistic, BenchmarkId benchmark)
{
    if (row.hasError || row.isSkipped) {
        addIteration(row, benchmark);
        return;
    }
    if (m_builder.hasSamples(benchmark) || statistic == "cv" || row.aggregateUnit == "percentage")
        return;
    if (!row.label.empty())
        m_builder.addAttribute(benchmark, {Name("label"), asText(row.label)});
    // An aggregate's `iterations` are the repetitions that succeeded, and the library needs two of those.
    const bool someFailed = row.iterations >= 2 && row.iterations < row.repetitions;
    if (someFailed)
        m_builder.setError(
            benchmark,
            QString("%1 of %2 repetitions failed").arg(row.repetitions - row.iterations).arg(row.repetitions));
    const auto count =
        static_cast<int>(std::clamp<std::int64_t>(someFailed ? row.iterations : row.repetitions, 0, 1'000'000));
    forEachMetric(
        row, [&](Name metric, double value) { m_aggregates.push_back({benchmark, metric, statistic, value, count}); });
    fieldLimit.check(std::ssize(m_aggregates));
}

void GoogleRows::addFit(const GoogleRow& row)
{
    const std::string_view name = row.runName.empty() ? splitSuffix(row.name).first : row.runName;
    std::vector<Fit>& fits = m_fits[{row.family, firstPart(name)}];
    if (row.realCoefficient)
        fits.push_back(
            {name, formatValue(*row.realCoefficient / row.unitsPerSecond, Unit::seconds()) + " × " + asText(row.bigO)});
    else if (row.rms && !fits.empty() && fits.back().name == name)
        fits.back().text += QString(" (RMS error %1%)").arg(*row.rms * 100, 0, 'f', 0);
}

void GoogleRows::addSuffixedRows()
{
    // A benchmark may itself be called "BM_reduce_mean". Aggregates follow repetitions, or have a mean and a deviation.
    QSet<Name> names;
    for (const GoogleRow& row : m_suffixedRows)
        names.insert(Name(row.name));
    const auto hasAggregates = [&](Name stem) {
        return (m_builder.contains(stem) && m_untypedRowCounts.value(m_builder.benchmark(stem)) > 1) ||
               (names.contains(Name(stem.text() + "_mean")) && names.contains(Name(stem.text() + "_stddev")));
    };
    for (const GoogleRow& row : m_suffixedRows) {
        const auto [stem, suffix] = splitSuffix(row.name);
        if (hasAggregates(Name(stem)))
            addAggregate(row, suffix, m_owners.ownerOf(stem, row));
        else
            addIteration(row, m_owners.ownerOf(row.name, row));
    }
}

void GoogleRows::storeAggregates()
{
    QSet<std::pair<BenchmarkId, Name>> located; // a deviation alone is no measurement
    std::erase_if(m_aggregates, [&](const Aggregate& each) { return m_builder.hasSamples(each.benchmark); });
    for (const Aggregate& each : m_aggregates) {
        if (each.statistic == "mean" || each.statistic == "median")
            located.insert({each.benchmark, each.metric});
    }
    for (const auto& [benchmark, metric, statistic, value, count] : m_aggregates) {
        const MetricMeaning meaning = meaningOfCounter(metric);
        const bool isLocated = located.contains({benchmark, metric});
        if (isLocated && isStandardStatistic(statistic)) {
            Summary& summary = m_builder.summary(benchmark, metric, meaning);
            (statistic == "mean" ? summary.mean : statistic == "median" ? summary.median : summary.deviation) = value;
            summary.count = count;
            noteThreads(benchmark, metric, meaning);
        } else if (!isLocated && !isStandardStatistic(statistic)) {
            // Under a name of its own, since a minimum must never be compared with a median.
            const Name own(metric.text() + u'_' + asText(statistic));
            m_builder.addSample(benchmark, own, meaning, value);
            m_builder.addNote(benchmark, ReadingNote::OnlyOtherAggregates);
            noteThreads(benchmark, own, meaning);
        }
    }
}

void GoogleRows::storeFits()
{
    for (BenchmarkId id = 0; !m_fits.empty() && id < std::ssize(m_owners.all()); ++id) {
        const RowOwners::Owner& owner = m_owners.all()[id];
        const std::vector<Fit>& fits = m_fits[{owner.family, firstPart(owner.name)}];
        const auto own = std::ranges::find_if(fits, [&](const Fit& fit) { return hasPartsOf(owner.name, fit.name); });
        if (own != fits.end())
            m_builder.addAttribute(id, {Name("complexity"), own->text});
    }
}

void GoogleRows::finish(Run& run, ThreadConvention convention, std::vector<Problem>& problems) &&
{
    addSuffixedRows();
    storeAggregates();
    storeFits();
    for (const auto& [benchmark, metric, meaning] : m_threadedMetrics) {
        const RowOwners::Owner& owner = m_owners.all()[benchmark];
        m_builder.setConversion(benchmark, metric, meaning,
                                factorToNewest(convention, owner.name, owner.threads, metric, meaning.unit));
    }
    std::move(m_owners).finish(run, problems);
    settleByteCounters(run.measurements);
}

} // namespace benchlens
