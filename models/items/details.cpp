#include "items/details.h"

#include "analysis/compare/explanation.h"
#include "analysis/machines/machine_class.h"
#include "base/text.h"
#include "items/charts/comparison_charts.h"
#include "items/charts/sample_series.h"
#include "items/comparison_text.h"

namespace benchlens {
namespace {

QString samplesText(const PooledMetric& pool)
{
    constexpr int mostListed = 12;
    if (pool.isEmpty())
        return {};
    if (pool.count == 1 || pool.count > mostListed || !pool.summaries.empty())
        return describeSamples(pool);
    QStringList values;
    for (const double sample : pool.samples)
        values.append(formatValue(sample, pool.unit()).replace(u' ', QChar::Nbsp));
    return values.join(", ");
}

QString timeBasisText(const TimeBasis& basis)
{
    QStringList parts;
    if (basis.secondsPerUnit)
        parts.append(Tr::tr("in units of %1").arg(formatValue(*basis.secondsPerUnit, Unit::seconds(), 1)));
    if (basis.isTotal)
        parts.append(Tr::tr("totals over all iterations"));
    return parts.join(", ");
}

} // namespace

QStringList shortCommitsOf(const Side& side)
{
    return distinctValues(side.runs, [](const Run& run) { return shortCommit(run.commit.id); });
}

void Details::addFact(const QString& name, const QString& value)
{
    if (!value.isEmpty())
        facts.emplace_back(name, value);
}

Table factsTable(const Details& details, const QString& title)
{
    using Fact = std::pair<QString, QString>;
    const ItemAccess of(details.facts);
    return {.rowCount = of.count(), .columns = {{{}, of(&Fact::first)}, {title, of(&Fact::second)}}};
}

Details sideDetails(const Side& side)
{
    if (side.runs.empty())
        return {};
    Details details{.title = side.name};
    const auto addShared = [&](const QString& name, const auto& valueOf) {
        details.addFact(name, listed(distinctValues(side.runs, valueOf)));
    };
    if (side.runs.size() > 1 && side.runs.front()->isBenchmarkRun())
        details.paragraphs.append(Tr::tr("The samples of %1 are combined here.")
                                      .arg(counted(std::ssize(side.runs), Tr::tr("run"), Tr::tr("runs"))));
    addShared(Tr::tr("Suite"), [](const Run& run) { return run.suite.text(); });
    details.addFact(Tr::tr("Commit"), listed(shortCommitsOf(side)));
    addShared(Tr::tr("Started"), [](const Run& run) { return run.startTime ? formatTime(*run.startTime) : QString(); });
    details.addFact(Tr::tr("Machine"), listed(groupByMachine(side.runs).labels));
    addShared(Tr::tr("Host"), [](const Run& run) { return run.configuration.text("host.name"); });
    addShared(Tr::tr("Debug build"), debugSignOf);
    addShared(side.runs.size() > 1 ? Tr::tr("Benchmarks in each") : Tr::tr("Benchmarks"), [](const Run& run) {
        return run.isBenchmarkRun() ? asText(run.measurements.benchmarks().size()) : QString();
    });
    addShared(Tr::tr("Times"), [](const Run& run) {
        return run.origin.declaresTimeUnit ? QString() : timeBasisText(run.origin.timeBasis);
    });
    addShared(Tr::tr("Format"), [](const Run& run) {
        return run.origin.files.size() > 1
                   ? Tr::tr("%1 (%2)").arg(run.origin.format,
                                           counted(std::ssize(run.origin.files), Tr::tr("file"), Tr::tr("files")))
                   : run.origin.format;
    });
    addShared(Tr::tr("Source"), [](const Run& run) { return run.origin.path; });
    return details;
}

Details resultDetails(const Results& results, const ResultRow& row, Secrets secrets)
{
    const BenchmarkDetail& detail = row.benchmark->detail;
    Details details{.title = row.name, .tone = Tone::Bad};
    for (const ReadingNote note : detail.notes)
        details.paragraphs.append(describe(note));
    if (!detail.error.isEmpty()) {
        details.verdict = Tr::tr("error");
        details.paragraphs.prepend(detail.error);
    } else if (row.pool && row.pool->outOfBounds) {
        details.verdict = Tr::tr("out of bounds");
    }
    details.addFact(Tr::tr("Skipped"), detail.skipReason);
    if (const PooledMetric* pool = row.pool) {
        details.addFact(pool->metric.text(), samplesText(*pool));
        details.addFact(Tr::tr("Better"), pool->meaning.better == Direction::Unknown ? Tr::tr("not known")
                                          : pool->meaning.better == Direction::Lower ? Tr::tr("lower")
                                                                                     : Tr::tr("higher"));
        details.addFact(Tr::tr("Bounds"), pool->bounds.describe(pool->unit()));
        if (pool->samples.size() > 1) {
            details.chart = {.rows = {{}}, .valueAxis = {pool->metric.text(), pool->unit()}};
            SampleSeries samples({}, results.side.colour, 0.6);
            samples.add(row.name, *pool, 0);
            std::move(samples).appendTo(details.chart);
        }
    }
    for (const PooledMetric& pool :
         std::span(row.benchmark->metrics).first(std::min<size_t>(50, row.benchmark->metrics.size()))) {
        if (&pool != row.pool)
            details.addFact(pool.metric.text(), formatValue(pool.value(), pool.unit()));
    }
    for (const Attribute& attribute : detail.attributes)
        details.addFact(attribute.key.text(), masked(attribute.key.text(), attribute.value, secrets));
    if (const FamilyMember member = row.benchmark->member(); !member.parameters.empty()) {
        QStringList parameters;
        for (const Parameter& parameter : member.parameters)
            parameters.append(parameter.name + " = " + parameter.value);
        details.addFact(Tr::tr("Family"), member.family);
        details.addFact(Tr::tr("Parameters"), parameters.join(", "));
    }
    details.addFact(Tr::tr("Iterations"),
                    row.benchmark->iterations > 0 ? asText(row.benchmark->iterations) : QString());
    details.addFact(Tr::tr("Run"), results.side.name);
    return details;
}

void addSideFacts(Details& details, const QString& role, const Side& side)
{
    details.addFact(role,
                    Tr::tr("%1, %2").arg(side.name, counted(std::ssize(side.runs), Tr::tr("run"), Tr::tr("runs"))));
    details.addFact(Tr::tr("Commit"), listed(shortCommitsOf(side)));
    details.addFact(Tr::tr("Machine"), listed(groupByMachine(side.runs).labels));
}

Details comparisonOverview(const std::vector<ComparisonPtr>& comparisons, const RowFilter& filter)
{
    if (comparisons.empty())
        return {};
    Details details{.paragraphs = {Tr::tr("Select a row to see its samples, and why it has its verdict.")}};
    addSideFacts(details, Tr::tr("Base"), comparisons.front()->base);
    for (const ComparisonPtr& comparison : comparisons) {
        addSideFacts(details, Tr::tr("Other"), comparison->other);
        details.addFact(Tr::tr("Against the base"), comparisonSummary(*comparison, filter));
    }
    return details;
}

Details comparisonDetails(const ComparedRow& current, const ComparedRows& rows)
{
    const ComparisonRow& row = *current.row;
    Details details{
        row.label(), (verdictText(row) + u' ' + changeText(row)).trimmed(), toneOf(row.verdict), {explanationOf(row)}};
    if (rows.comparisons.size() > 1)
        details.addFact(Tr::tr("Side"), current.comparison->other.name);
    details.addFact(Tr::tr("Metric"), row.direction == Direction::Unknown ? row.metric.text()
                                      : row.direction == Direction::Lower
                                          ? Tr::tr("%1 (lower is better)").arg(row.metric.text())
                                          : Tr::tr("%1 (higher is better)").arg(row.metric.text()));
    details.addFact(Tr::tr("Interval"), intervalText(row));
    details.addFact(Tr::tr("Base"), samplesText(row.base));
    details.addFact(Tr::tr("Other"), samplesText(row.other));
    details.addFact(Tr::tr("Suite"), row.suite.text());
    if (!row.base.isEmpty() || !row.other.isEmpty()) {
        details.chart = distributionChart(rows, static_cast<int>(mostSidesInChart));
        details.chart.title.clear();
        details.chart.subtitle.clear();
        for (ChartRow& chartRow : details.chart.rows)
            chartRow.remark.clear();
    }
    return details;
}

Details settingDetails(const Machines& machines, const ConfigurationField& field, Secrets secrets)
{
    Details details{.title = field.key.text()};
    if (field.differs) {
        details.verdict = impactText(field);
        details.tone = field.impact == Impact::High ? Tone::Bad : Tone::Muted;
    }
    for (size_t side = 0; side < machines.sides.size(); ++side) {
        const SideSetting& value = field.values[side];
        details.addFact(machines.sides[side].name, value.isKnown() ? value.display(secrets) : Tr::tr("(not recorded)"));
    }
    return details;
}

} // namespace benchlens
