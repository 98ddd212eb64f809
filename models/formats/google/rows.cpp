#include "formats/google/rows.h"

#include "results/metric_meaning.h"
#include "results/text.h"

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

} // namespace

void GoogleRows::add(const GoogleRow& row)
{
    const auto [stem, suffix] = splitSuffix(row.name);
    const bool isUntyped = row.runType.empty();
    if (row.isFit || (isUntyped && (suffix == "BigO" || suffix == "RMS"))) {
        addFit(row);
    } else if (row.runType == "aggregate") {
        const BenchmarkId id = benchmarkOf(row.runName.empty() ? stem : row.runName, row.family);
        addAggregate(row, row.aggregateName.empty() ? suffix : row.aggregateName, id);
    } else if (isUntyped && (suffix == "mean" || suffix == "median" || suffix == "stddev" || suffix == "cv")) {
        m_suffixedRows.push_back(row);
    } else {
        const BenchmarkId id = benchmarkOf(row.runName.empty() ? row.name : row.runName, row.family);
        addIteration(row, id);
        if (isUntyped)
            ++m_untypedRowCounts[id];
    }
}

GoogleRows::BenchmarkId GoogleRows::benchmarkOf(std::string_view name, std::int64_t family)
{
    if (m_lastBenchmark >= 0 && name == m_lastName && family == m_lastFamily)
        return m_lastBenchmark;
    const Name written(name);
    auto& namesakes = m_namesakes[written];
    auto found = namesakes.find(family);
    if (found == namesakes.end()) {
        Name unique = written;
        for (size_t number = std::max<size_t>(2, namesakes.size() + 1); m_builder.contains(unique); ++number)
            unique = Name(written.text() + " #" + asText(number));
        const BenchmarkId id = m_builder.benchmark(unique);
        m_families.emplace_back(name.substr(0, name.find('/')), id);
        found = namesakes.emplace(family, id).first;
    }
    m_lastName = name;
    m_lastFamily = family;
    return m_lastBenchmark = found->second;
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
            m_builder.addSample(benchmark, metric, meaningOf(metric).unit, value);
        });
        if (!row.label.empty())
            m_builder.addAttribute(benchmark, {Name("label"), Name(row.label)});
    }
}

void GoogleRows::addAggregate(const GoogleRow& row, std::string_view statistic, BenchmarkId benchmark)
{
    if (row.hasError || row.isSkipped) {
        addIteration(row, benchmark);
        return;
    }
    const auto member = statistic == "mean"     ? &Summary::mean
                        : statistic == "median" ? &Summary::median
                        : statistic == "stddev" ? &Summary::deviation
                                                : nullptr;
    if (!member || m_builder.hasSamples(benchmark))
        return;
    if (!row.label.empty())
        m_builder.addAttribute(benchmark, {Name("label"), Name(row.label)});
    const auto count = static_cast<int>(std::clamp<std::int64_t>(row.repetitions, 0, 1'000'000));
    forEachMetric(
        row, [&](Name metric, double value) { m_aggregates.push_back({benchmark, metric, member, value, count}); });
}

void GoogleRows::addFit(const GoogleRow& row)
{
    const std::string_view name = row.runName.empty() ? splitSuffix(row.name).first : row.runName;
    QString& fit = m_fits[Name(name.substr(0, name.find('/')))];
    if (row.realCoefficient)
        fit = formatValue(*row.realCoefficient / row.unitsPerSecond, Unit::Seconds) + " × " + asText(row.bigO);
    else if (row.rms && !fit.isEmpty())
        fit += phrase(" (RMS error %1%)", QString::number(*row.rms * 100, 'f', 0));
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
            addAggregate(row, suffix, benchmarkOf(stem, row.family));
        else
            addIteration(row, benchmarkOf(row.name, row.family));
    }
}

/// Interleaved repetitions come in random order, and "BM_Copy #2" must mean the same benchmark in every file.
void GoogleRows::numberNamesakesByFamily()
{
    for (const auto& namesakes : std::as_const(m_namesakes)) {
        if (namesakes.size() < 2)
            continue;
        std::map<BenchmarkId, Name> asMet;
        for (const auto& [family, id] : namesakes)
            asMet[id] = m_builder.nameOf(id);
        auto next = asMet.begin();
        for (const auto& [family, id] : namesakes) {
            m_builder.rename(id, (next++)->second);
            m_builder.addNote(id,
                              phrase("Another benchmark of this file has the same name; a number keeps them apart."));
        }
    }
}

Measurements GoogleRows::finish() &&
{
    addSuffixedRows();
    numberNamesakesByFamily();
    QSet<std::pair<BenchmarkId, Name>> located; // a deviation alone is no measurement
    for (const Aggregate& aggregate : m_aggregates) {
        if (aggregate.statistic != &Summary::deviation)
            located.insert({aggregate.benchmark, aggregate.metric});
    }
    for (const Aggregate& aggregate : m_aggregates) {
        if (m_builder.hasSamples(aggregate.benchmark) || !located.contains({aggregate.benchmark, aggregate.metric}))
            continue;
        Summary& summary = m_builder.summary(aggregate.benchmark, aggregate.metric, meaningOf(aggregate.metric).unit);
        summary.*aggregate.statistic = aggregate.value;
        summary.count = aggregate.count;
    }
    for (const auto& [family, benchmark] : m_families) {
        if (const QString fit = m_fits.isEmpty() ? QString() : m_fits.value(Name(family)); !fit.isEmpty())
            m_builder.addAttribute(benchmark, {Name("complexity"), Name(fit)});
    }
    return std::move(m_builder).finish();
}

} // namespace benchlens
