#include "items/tables/results_table.h"

#include "analysis/benchmark_names.h"
#include "analysis/conventions.h"
#include "base/text.h"
#include "items/name_tree.h"

#include <algorithm>

namespace benchlens {
namespace {

QString outOfBoundsText(const PooledMetric& pool)
{
    return Tr::tr("out of bounds: %1").arg(pool.bounds.describe(pool.unit()));
}

QString noteOf(const ResultRow& row, Secrets secrets)
{
    if (row.attribute)
        return masked(row.attribute->key.text(), row.attribute->value, secrets);
    if (const QString fault = faultOf(row); !fault.isEmpty() || !row.benchmark)
        return fault;
    if (!row.notesOnlyItself && !row.benchmark->detail.skipReason.isEmpty())
        return Tr::tr("skipped: %1").arg(row.benchmark->detail.skipReason);
    if (row.pool && row.pool->bounds.isSet())
        return Tr::tr("within bounds: %1").arg(row.pool->bounds.describe(row.pool->unit()));
    if (!row.pool || row.pool->summaries.empty())
        return {};
    const bool hasMedians =
        std::ranges::all_of(row.pool->summaries, [](const Summary& each) { return each.median.has_value(); });
    return hasMedians ? Tr::tr("aggregates only") : Tr::tr("aggregates only; this is the mean");
}

std::optional<double> medianOf(const ResultRow& row)
{
    return row.pool ? std::optional(row.pool->value()) : std::nullopt;
}

std::optional<double> spreadOf(const ResultRow& row)
{
    return row.pool ? row.pool->spread() : std::nullopt;
}

ResultsTable tableOf(std::vector<ResultRow> items, const ResultsPtr& results, Secrets secrets)
{
    using Row = const ResultRow&;
    const ItemAccess of(std::move(items), results);
    const auto metric = of([](Row row) { return row.pool ? row.pool->metric.text() : QString(); });
    const auto count = of([](Row row) { return row.pool ? row.pool->count : notANumber; });
    const auto note = of([secrets](Row row) { return noteOf(row, secrets); });
    const auto tone = of([](Row row) { return faultOf(row).isEmpty() ? Tone::Muted : Tone::Bad; });

    Table table{.rowCount = of.count()};
    table.columns = {
        {Tr::tr("Benchmark"), of(&ResultRow::label)},
        {Tr::tr("Metric"), metric},
        {Tr::tr("Median"),
         of([](Row row) { return row.pool ? formatValue(row.pool->value(), row.pool->unit()) : QString(); }),
         of([](Row row) { return medianOf(row).value_or(notANumber); })},
        explained({Tr::tr("Spread"), of([](Row row) {
                       const std::optional<double> spread = spreadOf(row);
                       return spread ? u'±' + QString::number(*spread * 100, 'f', 1) + u'%' : QString();
                   }),
                   of([](Row row) { return spreadOf(row).value_or(notANumber); })},
                  Tr::tr("The standard deviation of the samples, as a share of their mean.")),
        {Tr::tr("Samples"), of([](Row row) { return row.pool ? asText(row.pool->count) : QString(); }), count},
        {Tr::tr("Note"), note, {}, tone},
    };
    table.data = {
        {"run", [results](int) { return results->side.name; }},
        {"benchmark", of([](Row row) { return row.benchmark->name.text(); })},
        {"metric", of([](Row row) {
             return orNull((row.pool ? row.pool->metric : row.attribute ? row.attribute->key : Name()).text());
         })},
        {"unit", of([](Row row) { return orNull(row.pool ? row.pool->unit().label.text() : QString()); })},
        {"median", of([](Row row) { return orNull(medianOf(row)); })},
        {"spread", of([](Row row) { return orNull(spreadOf(row)); })},
        {"samples", of([](Row row) { return row.pool ? row.pool->count : 0; })},
        {"note", note},
    };
    table.name = of(&ResultRow::name);
    table.key = of([](Row row) {
        return row.isBelowBenchmark ? row.name + u'\n' + row.label : row.benchmark ? row.name : row.name + u'/';
    });
    table.benchmark = of([](Row row) { return row.benchmark ? row.benchmark->name : Name(); });
    table.isGroup = of([](Row row) { return !row.benchmark; });
    table.startsOpen = of([](Row row) { return !row.benchmark || !faultOf(row).isEmpty(); });
    table.searchesAllColumns = of.count() < 5000;
    return {table, of};
}

} // namespace

QString faultOf(const ResultRow& row)
{
    if (row.pool && row.pool->outOfBounds)
        return outOfBoundsText(*row.pool);
    if (!row.benchmark || row.notesOnlyItself)
        return {};
    if (!row.benchmark->detail.error.isEmpty())
        return Tr::tr("error: %1").arg(row.benchmark->detail.error);
    const auto stray = std::ranges::find_if(row.benchmark->metrics, &PooledMetric::outOfBounds);
    return stray == row.benchmark->metrics.end() ? QString() : Tr::tr("%1 is out of bounds").arg(stray->metric.text());
}

QString Results::labelOf(const PooledBenchmark& benchmark) const
{
    return inSeveralSuites.contains(benchmark.name) && !benchmark.suite.isEmpty()
               ? benchmark.name.text() + " [" + benchmark.suite.text() + u']'
               : benchmark.name.text();
}

ResultsPtr resultsOf(const Side& side)
{
    return resultsOfEach({side}).front();
}

std::vector<ResultsPtr> resultsOfEach(const std::vector<Side>& sides)
{
    ConventionAlignment conventions(runsOf(sides));
    std::vector<ResultsPtr> all;
    all.reserve(sides.size());
    for (const Side& side : sides) {
        const Runs runs = withoutCopies(side.runs);
        Results results{{side.name, runs, side.colour},
                        pooled(conventions.aligned(runs), hasSeveralNamedVariants(runs)),
                        {},
                        conventions.notice()};
        QSet<Name> seen;
        for (const PooledBenchmark& each : results.benchmarks)
            (seen.contains(each.name) ? results.inSeveralSuites : seen).insert(each.name);
        all.push_back(std::make_shared<const Results>(std::move(results)));
    }
    return all;
}

ResultsTable resultsList(const ResultsPtr& results, const MetricChoice& metric, const NamePattern& names,
                         Secrets secrets)
{
    std::vector<ResultRow> rows;
    for (const PooledBenchmark& benchmark : results->benchmarks) {
        if (!names.isIn(benchmark.name.text()))
            continue;
        const QString name = results->labelOf(benchmark);
        const PooledMetric* primary = benchmark.primary();
        if (!primary)
            rows.push_back({name, name, &benchmark});
        for (const PooledMetric& pool : benchmark.metrics) {
            if (pool.outOfBounds || metric.admits(pool.metric, &pool == primary))
                rows.push_back({name, name, &benchmark, &pool, nullptr, false, benchmark.detail.error.isEmpty()});
        }
    }
    return tableOf(std::move(rows), results, secrets);
}

ResultsTable resultsTree(const ResultsPtr& results, const MetricChoice& metric, Secrets secrets)
{
    std::vector<QStringList> names;
    for (const PooledBenchmark& benchmark : results->benchmarks)
        names.push_back(nameParts(results->labelOf(benchmark)));
    const std::vector<NameNode> nodes = nameTree(names);

    std::vector<ResultRow> rows;
    std::vector<int> parents;
    for (const NameNode& node : nodes) {
        const PooledBenchmark* benchmark = node.item < 0 ? nullptr : &results->benchmarks[node.item];
        const bool isNamed = metric.kind == MetricChoice::Kind::Named;
        rows.push_back({node.label, node.path, benchmark,
                        !benchmark ? nullptr
                        : isNamed  ? benchmark->find(metric.name)
                                   : benchmark->primary()});
        parents.push_back(node.parent);
    }
    for (size_t place = 0; place < nodes.size(); ++place) {
        const ResultRow row = rows[place];
        if (!row.benchmark)
            continue;
        for (const PooledMetric& pool : row.benchmark->metrics) {
            if (&pool != row.pool)
                rows.push_back({pool.metric.text(), row.name, row.benchmark, &pool, nullptr, true});
        }
        for (const Attribute& attribute : row.benchmark->detail.attributes)
            rows.push_back({attribute.key.text(), row.name, row.benchmark, nullptr, &attribute, true});
        parents.resize(rows.size(), static_cast<int>(place));
    }
    ResultsTable tree = tableOf(std::move(rows), results, secrets);
    tree.table.parents = std::move(parents);
    tree.table.columns.front().tone =
        tree.rows([](const ResultRow& row) { return row.isBelowBenchmark ? Tone::Muted : Tone::Plain; });
    if (metric.kind == MetricChoice::Kind::All)
        tree.table.startsOpen = {};
    return tree;
}

} // namespace benchlens
