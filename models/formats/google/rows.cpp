#include "formats/google/rows.h"

#include "base/text.h"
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
    } else {
        const BenchmarkId id = m_owners.ownerOf(row.runName.empty() ? row.name : row.runName, row);
        addIteration(row, id);
        if (isUntyped)
            ++m_untypedRowCounts[id];
    }
}

void GoogleRows::noteThreads(BenchmarkId benchmark, Name metric, Unit unit)
{
    if (m_owners.all()[benchmark].threads > 1)
        m_threadedMetrics.push_back({benchmark, metric, unit});
}

void GoogleRows::addIteration(const GoogleRow& row, BenchmarkId benchmark)
{
    const auto messageOr = [&](const char* fallback) {
        return row.message.empty() ? phrase(fallback) : asText(row.message);
    };
    if (row.hasError) {
        m_builder.setError(benchmark, messageOr(QT_TR_NOOP("an error occurred")));
    } else if (row.isSkipped) {
        m_builder.setSkipped(benchmark, messageOr(QT_TR_NOOP("no reason given")));
    } else {
        m_builder.setIterations(benchmark, row.iterations);
        forEachMetric(row, [&](Name metric, double value) {
            const Unit unit = meaningOf(metric).unit;
            m_builder.addSample(benchmark, metric, unit, value);
            noteThreads(benchmark, metric, unit);
        });
        if (!row.label.empty())
            m_builder.addAttribute(benchmark, {Name("label"), Name(row.label)});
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
        m_builder.addAttribute(benchmark, {Name("label"), Name(row.label)});
    // An aggregate's `iterations` are the repetitions that succeeded, and the library needs two of those.
    const bool someFailed = row.iterations >= 2 && row.iterations < row.repetitions;
    if (someFailed)
        m_builder.setError(benchmark,
                           phrase("%1 of %2 repetitions failed", row.repetitions - row.iterations, row.repetitions));
    const auto count =
        static_cast<int>(std::clamp<std::int64_t>(someFailed ? row.iterations : row.repetitions, 0, 1'000'000));
    forEachMetric(
        row, [&](Name metric, double value) { m_aggregates.push_back({benchmark, metric, statistic, value, count}); });
}

void GoogleRows::addFit(const GoogleRow& row)
{
    const std::string_view name = row.runName.empty() ? splitSuffix(row.name).first : row.runName;
    std::vector<Fit>& fits = m_fits[{row.family, firstPart(name)}];
    if (row.realCoefficient)
        fits.push_back(
            {name, formatValue(*row.realCoefficient / row.unitsPerSecond, Unit::Seconds) + " × " + asText(row.bigO)});
    else if (row.rms && !fits.empty() && fits.back().name == name)
        fits.back().text += phrase(" (RMS error %1%)", QString::number(*row.rms * 100, 'f', 0));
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
        const Unit unit = meaningOf(metric).unit;
        const bool isLocated = located.contains({benchmark, metric});
        if (isLocated && isStandardStatistic(statistic)) {
            Summary& summary = m_builder.summary(benchmark, metric, unit);
            (statistic == "mean" ? summary.mean : statistic == "median" ? summary.median : summary.deviation) = value;
            summary.count = count;
            noteThreads(benchmark, metric, unit);
        } else if (!isLocated && !isStandardStatistic(statistic)) {
            // Under a name of its own, since a minimum must never be compared with a median.
            const Name own(metric.text() + u'_' + asText(statistic));
            m_builder.addSample(benchmark, own, unit, value);
            m_builder.addNote(benchmark, phrase("The file has neither its repetitions nor their mean or median."));
            noteThreads(benchmark, own, unit);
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
            m_builder.addAttribute(id, {Name("complexity"), Name(own->text)});
    }
}

void GoogleRows::finish(Run& run, ThreadConvention convention, std::vector<Problem>& problems) &&
{
    addSuffixedRows();
    storeAggregates();
    storeFits();
    for (const auto& [benchmark, metric, unit] : m_threadedMetrics) {
        const RowOwners::Owner& owner = m_owners.all()[benchmark];
        m_builder.setConversion(benchmark, metric, unit,
                                factorToNewest(convention, owner.name, owner.threads, metric, unit));
    }
    std::move(m_owners).finish(run, problems);
}

} // namespace benchlens
