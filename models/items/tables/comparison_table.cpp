#include "items/tables/comparison_table.h"

#include "analysis/compare/explanation.h"
#include "base/text.h"
#include "items/name_tree.h"

#include <algorithm>
#include <cmath>

namespace benchlens {
namespace {

struct ComparisonLine {
    QString label;
    QString name;
    ComparedRow compared; ///< empty for a branch
    QString summary;      ///< this and the next are a branch's
    std::optional<GeometricMean> mean;
};

/// Wide enough for nine rows in ten, so that one huge change does not flatten the rest.
double reachOf(const ComparedRows& rows)
{
    std::vector<double> sizes = {std::log(1.15)};
    for (const auto& [comparison, row] : rows.rows) {
        if (row->ratio && row->verdict != Verdict::Same)
            sizes.push_back(std::max(std::log(1.15), std::abs(std::log(*row->ratio))));
    }
    std::ranges::sort(sizes);
    return std::exp(1.3 * sizes[sizes.size() * 9 / 10]);
}

std::optional<double> valueOf(const PooledMetric& pool)
{
    return pool.isEmpty() ? std::nullopt : std::optional(pool.value());
}

/// Reads a line's row; a branch gives `fallback`.
template <class Value>
auto ofRow(const ItemAccess<ComparisonLine>& of, const Value& fallback, const auto& read)
{
    return of([=](const ComparisonLine& line) -> Value {
        return line.compared.row ? std::invoke(read, *line.compared.row) : fallback;
    });
}

std::vector<Column> columnsOf(const ItemAccess<ComparisonLine>& of, const ComparedRows& rows)
{
    const auto text = [&](const auto& read) { return ofRow(of, QString(), read); };
    const auto number = [&](const auto& read) { return ofRow(of, notANumber, read); };
    const auto side = [&](const QString& title, PooledMetric ComparisonRow::* pool) {
        return Column{title, text([=](const ComparisonRow& row) {
                          return (row.*pool).isEmpty() ? QString() : formatValue((row.*pool).value(), row.unit);
                      }),
                      number([=](const ComparisonRow& row) { return (row.*pool).value(); })};
    };
    const auto tone = ofRow(of, Tone::Plain, [](const ComparisonRow& row) { return toneOf(row.verdict); });
    const auto ratio = of([](const ComparisonLine& line) {
        return line.compared.row ? line.compared.row->ratio.value_or(notANumber)
               : line.mean       ? line.mean->ratio
                                 : notANumber;
    });
    const auto change = of([](const ComparisonLine& line) {
        return line.compared.row ? changeText(*line.compared.row)
               : line.mean       ? formatChange(line.mean->ratio)
                                 : QString();
    });
    const auto glyph = ofRow(of, Glyph(), [reach = reachOf(rows)](const ComparisonRow& row) -> Glyph {
        if (!row.ratio)
            return {};
        const Interval interval = row.interval.value_or(Interval{*row.ratio, *row.ratio});
        return IntervalGlyph{*row.ratio, interval.low, interval.high, row.threshold, reach};
    });

    std::vector<Column> columns = {{Tr::tr("Benchmark"), of(&ComparisonLine::label)}};
    if (rows.comparisons.size() > 1)
        columns.push_back({.title = Tr::tr("Side"),
                           .text = of([](const ComparisonLine& line) {
                               return line.compared.row ? line.compared.comparison->other.name : QString();
                           }),
                           .holdsNames = true});
    if (rows.usualMetric() != wallTimeName())
        columns.push_back(
            {Tr::tr("Metric"), of([](const ComparisonLine& line) {
                 return (line.compared.row ? line.compared.row->metric : line.mean ? line.mean->metric : Name()).text();
             })});
    columns.insert(
        columns.end(),
        {
            side(Tr::tr("Base"), &ComparisonRow::base),
            side(Tr::tr("Other"), &ComparisonRow::other),
            explained({Tr::tr("Change"), change, ratio, tone}, Tr::tr("The other value against the base.")),
            explained({Tr::tr("95% interval"), text(intervalText),
                       number([](const ComparisonRow& row) { return row.interval ? row.interval->low : notANumber; }),
                       tone, glyph, true},
                      Tr::tr("The 95% confidence interval of the change. The shaded band is the threshold.")),
            explained({Tr::tr("p"),
                       text([](const ComparisonRow& row) { return row.q ? formatProbability(*row.q) : QString(); }),
                       number([](const ComparisonRow& row) { return row.q.value_or(notANumber); })},
                      Tr::tr("The p-value, corrected for the number of rows tested. At 0.05 or less, the change is "
                             "unlikely to be noise.")),
            {Tr::tr("Verdict"), text(verdictText), number(&ComparisonRow::rank), tone, {}, true},
            {Tr::tr("Note"),
             of([](const ComparisonLine& line) {
                 return line.compared.row ? remarkOn(*line.compared.row) : line.summary;
             }),
             {},
             [](int) { return Tone::Muted; }},
        });
    return columns;
}

std::vector<DataColumn> dataOf(const ItemAccess<ComparisonLine>& of)
{
    const auto value = [&](const auto& read) { return ofRow(of, QJsonValue(), read); };
    return {
        {"side", of([](const ComparisonLine& line) { return line.compared.comparison->other.name; })},
        {"suite", value([](const ComparisonRow& row) { return row.suite.text(); })},
        {"benchmark", value([](const ComparisonRow& row) { return row.benchmark.text(); })},
        {"metric", value([](const ComparisonRow& row) { return row.metric.text(); })},
        {"unit", value([](const ComparisonRow& row) { return orNull(row.unit.label.text()); })},
        {"direction", value([](const ComparisonRow& row) { return directionKey(row.direction); })},
        {"base", value([](const ComparisonRow& row) { return orNull(valueOf(row.base)); })},
        {"other", value([](const ComparisonRow& row) { return orNull(valueOf(row.other)); })},
        {"n_base", value([](const ComparisonRow& row) { return row.base.count; })},
        {"n_other", value([](const ComparisonRow& row) { return row.other.count; })},
        {"ratio", value([](const ComparisonRow& row) { return orNull(row.ratio); })},
        {"ratio_low", value([](const ComparisonRow& row) { return row.interval ? row.interval->low : QJsonValue(); })},
        {"ratio_high",
         value([](const ComparisonRow& row) { return row.interval ? row.interval->high : QJsonValue(); })},
        {"p", value([](const ComparisonRow& row) { return orNull(row.p); })},
        {"test", value([](const ComparisonRow& row) { return orNull(QString(testKey(row.test))); })},
        {"q", value([](const ComparisonRow& row) { return orNull(row.q); })},
        {"verdict", value([](const ComparisonRow& row) { return verdictKey(row.verdict); })},
        {"threshold", value(&ComparisonRow::threshold)},
        {"base_benchmark", value([](const ComparisonRow& row) { return row.baseBenchmark.text(); })},
        {"note", value([](const ComparisonRow& row) { return orNull(releasedRemarkOn(row)); })},
    };
}

Table tableOf(std::vector<ComparisonLine> lines, const ComparedRows& rows)
{
    // Where nearly every row is a wall time, there is no column for the metric, and the few others name theirs.
    if (rows.usualMetric() == wallTimeName()) {
        for (ComparisonLine& line : lines) {
            if (const ComparisonRow* row = line.compared.row)
                line = {labelWithMetric(line.label, *row, wallTimeName()),
                        labelWithMetric(line.name, *row, wallTimeName()), line.compared};
            else if (line.mean && line.mean->metric != wallTimeName())
                line.label += " · " + line.mean->metric.text();
        }
    }
    const ItemAccess of(std::move(lines), std::make_shared<std::vector<ComparisonPtr>>(rows.comparisons));
    Table table{of.count(), columnsOf(of, rows), dataOf(of)};
    table.name = of(&ComparisonLine::name);
    table.key = of([](const ComparisonLine& line) {
        const auto& [comparison, row] = line.compared;
        return row ? row->label() + u'\n' + row->metric.text() + u'\n' +
                         asText(comparison->base.colour + comparison->other.colour)
                   : line.name;
    });
    table.benchmark = ofRow(of, Name(), &ComparisonRow::benchmark);
    table.isGroup = of([](const ComparisonLine& line) { return !line.compared.row; });
    return table;
}

} // namespace

ComparedRows ComparedRows::select(const std::vector<ComparisonPtr>& comparisons, const RowFilter& filter)
{
    ComparedRows all{comparisons};
    for (const ComparisonPtr& comparison : comparisons) {
        all.hiddenFailureCount += hiddenFailures(*comparison, filter).size();
        all.unfilteredCount += selectRows(*comparison, {filter.metric}).size();
        const auto sorted = std::ssize(all.rows);
        for (const ComparisonRow* row : selectRows(*comparison, filter))
            all.rows.push_back({comparison.get(), row});
        std::ranges::inplace_merge(all.rows, all.rows.begin() + sorted, {},
                                   [](const ComparedRow& each) { return each.row->rank(); });
    }
    return all;
}

ComparedRows ComparedRows::of(const ComparisonPtr& comparison, const ComparisonRows& rows)
{
    ComparedRows all{{comparison}};
    for (const ComparisonRow* row : rows)
        all.rows.push_back({comparison.get(), row});
    return all;
}

ComparisonRows ComparedRows::plainRows() const
{
    ComparisonRows plain(rows.size());
    std::ranges::transform(rows, plain.begin(), &ComparedRow::row);
    return plain;
}

std::vector<RowAcrossSides> ComparedRows::acrossSides() const
{
    std::vector<RowAcrossSides> all;
    QHash<std::pair<QString, std::pair<Name, Name>>, size_t> places;
    for (size_t i = 0; i < rows.size(); ++i) {
        const auto& [comparison, row] = rows[i];
        const std::pair key(row->label(), std::pair(row->metric, row->unit.label));
        const size_t place = places.value(key, all.size());
        if (place == all.size()) {
            places.insert(key, place);
            all.push_back({row, i});
        }
        all[place].rows.insert(comparison, row);
    }
    return all;
}

qsizetype ComparedRows::sideNumberOf(const Comparison& comparison) const
{
    return 1 + (std::ranges::find(comparisons, &comparison, &ComparisonPtr::get) - comparisons.begin());
}

Name ComparedRows::usualMetric() const
{
    QHash<Name, size_t> counts;
    for (const ComparedRow& each : rows) {
        if (4 * ++counts[each.row->metric] >= 3 * rows.size())
            return each.row->metric;
    }
    return {};
}

QString labelWithMetric(const QString& label, const ComparisonRow& row, Name usualMetric)
{
    return row.metric == usualMetric ? label : label + " · " + row.metric.text();
}

Tone toneOf(Verdict verdict)
{
    constexpr std::array tones = {Tone::Bad,  Tone::Bad,     Tone::Notable, Tone::Caution, Tone::Notable,
                                  Tone::Good, Tone::Notable, Tone::Muted,   Tone::Muted};
    return tones.at(static_cast<size_t>(verdict));
}

Table comparisonList(const ComparedRows& rows)
{
    std::vector<ComparisonLine> lines;
    lines.reserve(rows.rows.size());
    for (const ComparedRow& compared : rows.rows) {
        const QString label = compared.row->label();
        lines.push_back({label, label, compared});
    }
    return tableOf(std::move(lines), rows);
}

ComparisonTree comparisonTree(const ComparedRows& rows)
{
    std::vector<QStringList> names;
    for (const auto& [comparison, row] : rows.rows) {
        names.push_back(nameParts(row->benchmark.text()));
        if (row->needsSuite && !row->suite.isEmpty())
            names.back().prepend(row->suite.text());
        // A mean over several sides would mean nothing, so each side has its own branches.
        if (rows.comparisons.size() > 1)
            names.back().prepend(comparison->other.name);
    }
    const std::vector<NameNode> nodes = nameTree(names);

    ComparisonTree tree;
    std::vector<ComparisonLine> lines;
    std::vector<int> parents;
    std::vector<ComparisonRows> below(nodes.size());
    for (const NameNode& node : nodes) {
        const ComparedRow compared = node.item < 0 ? ComparedRow() : rows.rows[node.item];
        lines.push_back({node.label, compared.row ? compared.row->label() : node.path, compared});
        parents.push_back(node.parent);
        tree.items.push_back(node.item);
        for (int branch = node.parent; compared.row && branch >= 0; branch = nodes[branch].parent)
            below[branch].push_back(compared.row);
    }
    for (size_t place = 0; place < nodes.size(); ++place) {
        if (below[place].empty())
            continue;
        const std::vector<GeometricMean> means = geometricMeans(below[place]);
        lines[place].summary = verdictSummary(below[place]);
        if (!means.empty())
            lines[place].mean = means.front();
    }
    tree.table = tableOf(std::move(lines), rows);
    tree.table.parents = std::move(parents);
    return tree;
}

} // namespace benchlens
