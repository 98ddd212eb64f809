#include "items/charts/comparison_charts.h"

#include "analysis/compare/explanation.h"
#include "base/text.h"
#include "items/charts/sample_series.h"
#include "items/comparison_text.h"

#include <algorithm>
#include <cmath>

namespace benchlens {
namespace {

QString titleOf(const ComparedRows& rows)
{
    if (rows.comparisons.size() == 1)
        return comparisonTitle(*rows.comparisons.front());
    return sidesTitle(rows.comparisons);
}

/// Rising from what a reader most needs to see. Unlike in the table, a proven gain counts as much as a loss.
std::pair<int, double> importanceOf(const ComparedRow& compared)
{
    constexpr std::array tiers = {0, 1, 1, 2, 3, 1, 4, 5, 5};
    const ComparisonRow& row = *compared.row;
    return {tiers.at(static_cast<size_t>(row.verdict)), -std::abs(std::log(row.ratio.value_or(1)))};
}

std::vector<ComparedRow> mostImportant(std::vector<ComparedRow> rows, int count, const ComparisonRow* current)
{
    if (std::ssize(rows) <= count)
        return rows;
    std::ranges::partial_sort(rows, rows.begin() + count, {}, [&](const ComparedRow& each) {
        return each.row == current ? std::pair(-1, 0.0) : importanceOf(each);
    });
    rows.resize(count);
    return rows;
}

QString describeRow(const QString& label, const ComparisonRow& row)
{
    QString text = Tr::tr("%1\n%2 → %3 (%4), %5")
                       .arg(label, formatValue(row.base.value(), row.unit), formatValue(row.other.value(), row.unit),
                            changeText(row), verdictText(row));
    return row.interval ? text + u'\n' + Tr::tr("95% interval %1").arg(intervalText(row)) : text;
}

QString axisTitle(const ComparedRows& rows, Name metric)
{
    const auto usual = std::ranges::find(rows.rows, metric, [](const ComparedRow& each) { return each.row->metric; });
    if (usual == rows.rows.end())
        return Tr::tr("Change");
    const Direction better = usual->row->direction;
    const QString title = (better == Direction::Lower    ? Tr::tr("Change in %1 (lower is better)")
                           : better == Direction::Higher ? Tr::tr("Change in %1 (higher is better)")
                                                         : Tr::tr("Change in %1"))
                              .arg(metric.text());
    const bool hasOthers =
        std::ranges::any_of(rows.rows, [&](const ComparedRow& each) { return each.row->metric != metric; });
    return hasOthers ? Tr::tr("%1, unless a row names another metric").arg(title) : title;
}

/// A chart that is pasted alone must not hide that rows are left out, that something failed, or that the machines
/// differed.
QString caveatsOf(const ComparedRows& rows, const QString& share)
{
    const bool differ = std::ranges::any_of(rows.comparisons, [](const ComparisonPtr& comparison) {
        return std::ranges::count(comparison->notices, Notice::Kind::Machines, &Notice::kind) > 0;
    });
    return joinedCaption({share, shareShown(Tr::tr("only %1 chosen of %2"), rows.rows.size(), rows.unfilteredCount),
                          hiddenFailureCount(rows.hiddenFailureCount),
                          differ ? Tr::tr("the set-ups differ") : QString()});
}

/// Calls `visit` with the number, the side and the pool of the base and of each other side that has the row, among
/// the first `sideCount`.
void forEachSide(const ComparedRows& rows, const RowAcrossSides& across, size_t sideCount, const auto& visit)
{
    visit(0, rows.comparisons.front()->base, across.first->base);
    for (size_t i = 0; i + 1 < sideCount; ++i) {
        if (const ComparisonRow* row = across.rows.value(rows.comparisons[i].get()))
            visit(i + 1, rows.comparisons[i]->other, row->other);
    }
}

Chart singleDistribution(const ComparedRows& rows, const RowAcrossSides& across, int mostRows)
{
    const size_t sideCount = std::min<size_t>(rows.comparisons.size() + 1, std::max(2, mostRows));
    const ComparisonRow& row = *across.first;
    Chart chart{.title = row.label(),
                .subtitle = joinedCaption({sidesShown(sideCount, rows.comparisons.size() + 1),
                                           Tr::tr("Each sample, over the median and quartiles")}),
                .valueAxis = {row.metric.text(), row.unit}};
    const QStringList names = sideNamesOf(rows.comparisons);
    forEachSide(rows, across, sideCount, [&](size_t number, const Side& side, const PooledMetric& pool) {
        const QString name = row.baseBenchmark == row.benchmark
                                 ? names[static_cast<qsizetype>(number)]
                                 : (number == 0 ? row.baseBenchmark : row.benchmark).text();
        SampleSeries samples({}, side.colour, 0.6);
        samples.add(name, pool, static_cast<double>(chart.rows.size()));
        std::move(samples).appendTo(chart);
        chart.rows.push_back({name, pool.isEmpty() ? Tr::tr("no value") : formatValue(pool.value(), row.unit)});
    });
    return chart;
}

} // namespace

Chart changesChart(const ComparedRows& rows, int mostRows, const ComparisonRow* current)
{
    if (rows.rows.empty())
        return {.emptyText = Tr::tr("No row to draw.")};
    std::vector<ComparedRow> shown = mostImportant(rows.rows, mostRows, current);
    std::ranges::stable_sort(shown, std::greater(), [](const ComparedRow& each) {
        const ComparisonRow& row = *each.row;
        return row.ratio.value_or(row.verdict == Verdict::Same                                  ? 1
                                  : row.verdict == Verdict::Failed || row.lean() == Lean::Worse ? HUGE_VAL
                                                                                                : 0);
    });

    const Name metric = rows.usualMetric();
    Chart chart{.title = titleOf(rows),
                .valueAxis = {axisTitle(rows, metric), Unit::none(), ChartAxis::Scale::Ratio, true}};
    std::map<Verdict, ChartSeries> bars;
    const QStringList names = sideNamesOf(rows.comparisons);
    for (const auto& [comparison, row] : shown) {
        const QString label =
            joinedCaption({labelWithMetric(row->label(), *row, metric),
                           rows.comparisons.size() > 1 ? names[rows.sideNumberOf(*comparison)] : QString()});
        if (row == current)
            chart.highlightedRow = static_cast<int>(chart.rows.size());
        if (row->ratio) {
            const Interval interval = row->interval.value_or(Interval{notANumber, notANumber});
            bars[row->shownVerdict()].add(
                {static_cast<double>(chart.rows.size()), *row->ratio, interval.low, interval.high},
                describeRow(label, *row));
        }
        chart.rows.push_back({label});
    }
    for (auto& [verdict, entry] : bars) {
        chart.series.push_back({ChartSeries::Kind::Bars,
                                Tr::tr(verdictKey(verdict)),
                                {verdict == Verdict::Failed ? Tone::Notable : toneOf(verdict)},
                                std::move(entry.points),
                                entry.texts});
    }

    const double threshold = shown.front().row->threshold;
    if (std::ranges::all_of(shown, [&](const ComparedRow& each) { return each.row->threshold == threshold; }))
        chart.threshold = threshold;
    chart.valueAxis.showsFactors =
        std::ranges::any_of(shown, [](const ComparedRow& each) { return needsFactor(each.row->ratio.value_or(1)); });
    for (size_t i = 0; i < shown.size(); ++i) {
        const ComparisonRow& row = *shown[i].row;
        const QString change = !row.ratio                     ? changeText(row)
                               : chart.valueAxis.showsFactors ? formatFactor(*row.ratio)
                                                              : formatChange(*row.ratio);
        chart.rows[i].remark = (change + "  " + verdictText(row)).trimmed();
    }
    const bool hasIntervals =
        std::ranges::any_of(shown, [](const ComparedRow& each) { return each.row->interval.has_value(); });
    chart.subtitle = joinedCaption(
        {caveatsOf(rows, shareShown(Tr::tr("the top %1 of %2"), shown.size(), rows.rows.size())),
         hasIntervals ? Tr::tr("Medians, with 95% intervals") : Tr::tr("Too few samples for intervals"),
         chart.threshold > 0 ? Tr::tr("shaded: within %1%").arg(QString::number(threshold * 100)) : QString()});
    return chart;
}

Chart distributionChart(const ComparedRows& rows, int mostRows, size_t mostSides)
{
    std::vector<RowAcrossSides> all = rows.acrossSides();
    if (all.size() == 1)
        return singleDistribution(rows, all.front(), mostRows);
    std::erase_if(all, [](const RowAcrossSides& across) { return !across.first->ratio; });
    if (all.empty())
        return {.emptyText = Tr::tr("No benchmark here has a positive value on both sides.")};

    const size_t total = all.size();
    const size_t shownSides = std::min(mostSides, rows.comparisons.size() + 1);
    const auto sideCount = static_cast<double>(shownSides);
    all.resize(std::min(total, static_cast<size_t>(mostRows)));
    const Name metric = rows.usualMetric();
    const QString axis = metric.isEmpty() ? Tr::tr("Against the base's median")
                                          : Tr::tr("%1, against the base's median").arg(metric.text());
    Chart chart{.title = titleOf(rows), .valueAxis = {axis, Unit::none(), ChartAxis::Scale::Ratio, true}};
    chart.rowHeight = 0.75 * sideCount;
    std::map<size_t, SampleSeries> sides;
    const QStringList names = sideNamesOf(rows.comparisons);

    for (const RowAcrossSides& across : all) {
        const QString label = labelWithMetric(across.first->label(), *across.first, metric);
        forEachSide(rows, across, shownSides, [&](size_t number, const Side& side, const PooledMetric& pool) {
            const double offset = 0.8 * ((static_cast<double>(number) + 0.5) / sideCount - 0.5);
            SampleSeries& samples =
                sides.try_emplace(number, names[static_cast<qsizetype>(number)], side.colour, 0.7 / sideCount)
                    .first->second;
            samples.add(label + ", " + side.name, pool, static_cast<double>(chart.rows.size()) + offset,
                        across.first->base.value());
        });
        chart.rows.push_back({label, formatValue(across.first->base.value(), across.first->unit)});
    }
    for (auto& [number, samples] : sides)
        std::move(samples).appendTo(chart);
    chart.subtitle = joinedCaption({sidesShown(shownSides, rows.comparisons.size() + 1),
                                    caveatsOf(rows, shareShown(Tr::tr("the top %1 of %2"), all.size(), total)),
                                    Tr::tr("Samples and quartiles; the right margin has the base's median")});
    return chart;
}

} // namespace benchlens
