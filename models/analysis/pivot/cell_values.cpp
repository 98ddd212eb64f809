#include "analysis/pivot/cell_values.h"

#include "analysis/compare/judgement.h"
#include "analysis/pivot/observations.h"
#include "analysis/statistics/moments.h"
#include "base/text.h"

#include <algorithm>
#include <numbers>

namespace benchlens {
namespace {

/// To `numerator` over each value. A value that is not positive has no inverse.
void invert(PivotCell& cell, double numerator)
{
    const auto inverse = [&](double value) { return value > 0 ? numerator / value : notANumber; };
    PooledMetric& pool = cell.pool;
    for (std::vector<double>* values : {&pool.samples, &pool.runMedians}) {
        std::ranges::transform(*values, values->begin(), inverse);
        std::ranges::sort(*values, sampleLess);
    }
    for (Summary& summary : pool.summaries)
        summary = {summary.count};
    pool.median = inverse(pool.median);
    cell.interval = {inverse(cell.interval.high), inverse(cell.interval.low)};
}

void divide(PivotCell& cell, const PivotCell* base, bool isSpeedUp)
{
    if (!base || std::isnan(base->pool.value()) || base->pool.value() <= 0) {
        cell.pool = {};
        return;
    }
    const double level = base->pool.value();
    if (isSpeedUp) {
        invert(cell, level);
    } else {
        cell.pool.multiplyBy(1 / level);
        cell.interval = {cell.interval.low / level, cell.interval.high / level};
    }
    // The reference is uncertain too.
    if (base->interval.low > 0) {
        cell.interval.low *= isSpeedUp ? base->interval.low / level : level / base->interval.high;
        cell.interval.high *= isSpeedUp ? base->interval.high / level : level / base->interval.low;
    }
    cell.pool.meaning.unit = Unit::none();
}

} // namespace

Interval medianInterval(const PooledMetric& pool)
{
    if (pool.summaries.size() == 1 && pool.runMedians.size() == 1) {
        const Summary& only = pool.summaries.front();
        const double error =
            only.count > 1 && !only.isOneSample
                ? studentBound(only.count - 1) * only.deviation.value_or(notANumber) / std::sqrt(only.count)
                : notANumber;
        return {pool.value() - error, pool.value() + error};
    }
    const std::vector<double>& values =
        pool.runMedians.size() >= 3 || !pool.summaries.empty() ? pool.runMedians : pool.samples;
    const auto count = static_cast<double>(values.size());
    if (count < 2)
        return {notANumber, notANumber};
    // How many values may lie below the median is binomial.
    size_t outside = 0;
    for (double below = 0;; ++outside) {
        const auto k = static_cast<double>(outside);
        below += std::exp(std::lgamma(count + 1) - std::lgamma(k + 1) - std::lgamma(count - k + 1) -
                          count * std::numbers::ln2);
        if (below > significanceLevel / 2)
            break;
    }
    const size_t first = std::max<size_t>(1, outside) - 1;
    return {std::min(pool.value(), values[first]), std::max(pool.value(), values[values.size() - 1 - first])};
}

bool markBest(PivotRow& row, Direction better, const MetricSettings& settings)
{
    std::vector<PivotCell*> rivals;
    for (PivotCell& cell : row.cells) {
        if (cell.hasValue() && cell.failure.isEmpty())
            rivals.push_back(&cell);
    }
    if (rivals.size() < 2 || better == Direction::Unknown)
        return true;
    std::ranges::sort(rivals, {}, [&](const PivotCell* cell) {
        return better == Direction::Lower ? cell->pool.value() : -cell->pool.value();
    });
    rivals.front()->isBest = true;
    std::vector<ComparisonRow> tests;
    tests.reserve(rivals.size());
    for (const PivotCell* rival : std::span(rivals).subspan(1))
        tests.push_back({.metric = rivals.front()->pool.metric, .base = rivals.front()->pool, .other = rival->pool});
    judge(tests, settings, {}, {});
    bool knowsNoise = true;
    for (size_t i = 0; i < tests.size(); ++i) {
        const ComparisonRow& test = tests[i];
        const bool isTested = test.q && std::min(test.base.count, test.other.count) > 1;
        knowsNoise &= isTested || test.test == Test::Constant;
        rivals[i + 1]->isBest = test.base.value() == test.other.value() ||
                                (isTested ? test.q > significanceLevel && !isWorseInEverySample(test)
                                          : test.test != Test::Constant && test.verdict == Verdict::Same);
        constexpr double widestTie = 0.2;
        if (differBeyond(test.base.value(), test.other.value(), std::max(widestTie, test.threshold)))
            rivals[i + 1]->mayBeBest = std::exchange(rivals[i + 1]->isBest, false);
    }
    return knowsNoise;
}

void turnIntoRates(Pivot& pivot, const QString& per)
{
    for (PivotPanel& panel : pivot.panels) {
        if (panel.unit == Unit::perSecond()) { // its values were multiplied instead
            panel.valueTitle = per.isEmpty() ? panel.valueTitle : Tr::tr("%1 per second").arg(per);
            continue;
        }
        if (panel.unit != Unit::seconds())
            throw PivotFault{Tr::tr("a rate is made from a time, which %1 is not").arg(panel.valueTitle)};
        const QString title = Tr::tr("%1 per second").arg(per.isEmpty() ? Tr::tr("iterations") : per);
        const QString metric = panel.valueTitle.section(" / ", 0, 0);
        panel.valueTitle = metric == wallTimeName().text() ? title : Tr::tr("%1 of %2").arg(title, metric);
        panel.unit = Unit::perSecond();
        if (panel.direction != Direction::Unknown)
            panel.direction = panel.direction == Direction::Lower ? Direction::Higher : Direction::Lower;
    }
    for (PivotRow& row : pivot.rows) {
        for (PivotCell& cell : row.cells) {
            if (cell.pool.unit() != Unit::perSecond())
                invert(cell, 1);
            cell.pool.meaning.unit = Unit::perSecond();
        }
    }
}

void makeRelative(Pivot& pivot, int column, int x, const QString& reference)
{
    pivot.isRelative = true;
    bool lacksReference = false;
    for (PivotPanel& panel : pivot.panels) {
        const bool isSpeedUp = panel.unit == Unit::seconds() && panel.direction == Direction::Lower;
        const std::span rows = std::span(pivot.rows).subspan(panel.firstRow, panel.rowCount);
        const auto atX = std::ranges::find(rows, x, &PivotRow::x);
        const PivotRow referenceRow = atX == rows.end() ? PivotRow() : *atX;
        for (PivotRow& row : rows) {
            const PivotRow original = row;
            for (PivotCell& cell : row.cells) {
                const PivotCell* base = column >= 0 ? original.find(column) : referenceRow.find(cell.column);
                const bool hadValue = cell.hasValue();
                divide(cell, base, isSpeedUp);
                lacksReference |= hadValue && !cell.hasValue();
                if (cell.column == column || row.x == x)
                    cell.interval = {notANumber, notANumber};
                cell.isBest &= column >= 0 && cell.hasValue(); // across different references, there is no best
                cell.mayBeBest &= column >= 0 && cell.hasValue();
            }
        }
        panel.valueTitle = !isSpeedUp ? Tr::tr("%1, relative to %2").arg(panel.valueTitle, reference)
                           : panel.valueTitle == wallTimeName().text()
                               ? Tr::tr("speed-up over %1").arg(reference)
                               : Tr::tr("speed-up in %1 over %2").arg(panel.valueTitle, reference);
        panel.unit = Unit::none();
        panel.direction = isSpeedUp ? Direction::Higher : panel.direction;
    }
    if (lacksReference)
        pivot.notices.push_back({.text = Tr::tr("Cells are empty where %1 has no positive value.").arg(reference)});
}

} // namespace benchlens
