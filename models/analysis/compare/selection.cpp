#include "analysis/compare/selection.h"

#include "analysis/compare/judgement.h"

#include <QSet>

#include <algorithm>
#include <cmath>

namespace benchlens {
namespace {

ComparisonRows rowsWhere(const Comparison& comparison, const RowFilter& filter, const auto& condition)
{
    ComparisonRows rows;
    for (const ComparisonRow& row : comparison.rows) {
        if (condition(row, filter.metric.admits(row.metric, row.isPrimary)) && filter.admitsName(row))
            rows.push_back(&row);
    }
    return rows;
}

} // namespace

bool RowFilter::admitsName(const ComparisonRow& row) const
{
    return names.typed().isEmpty() || names.isIn(row.benchmark.text()) || names.isIn(row.baseBenchmark.text());
}

ComparisonRows selectRows(const Comparison& comparison, const RowFilter& filter)
{
    return rowsWhere(comparison, filter, [](const ComparisonRow&, bool isChosen) { return isChosen; });
}

ComparisonRows hiddenFailures(const Comparison& comparison, const RowFilter& filter)
{
    // An error fails all the metrics of its benchmark, and one row says that well enough.
    QSet<Name> shownErrors;
    for (const ComparisonRow* row : selectRows(comparison, filter)) {
        if (!row->error.isEmpty())
            shownErrors.insert(row->benchmark);
    }
    return rowsWhere(comparison, filter, [&](const ComparisonRow& row, bool isChosen) {
        return !isChosen && (row.other.outOfBounds ||
                             (row.isPrimary && !row.error.isEmpty() && !shownErrors.contains(row.benchmark)));
    });
}

std::vector<GeometricMean> geometricMeans(std::span<const ComparisonRow* const> rows)
{
    std::vector<GeometricMean> means;
    QHash<Name, size_t> places;
    for (const ComparisonRow* row : rows) {
        if (!row->ratio)
            continue;
        if (!places.contains(row->metric)) {
            places.insert(row->metric, means.size());
            means.push_back({row->metric, 0});
        }
        GeometricMean& mean = means[places[row->metric]];
        mean.ratio += std::log(*row->ratio);
        ++mean.rowCount;
    }
    for (GeometricMean& mean : means)
        mean.ratio = std::exp(mean.ratio / mean.rowCount);
    std::ranges::stable_sort(means, std::greater(), [](const GeometricMean& mean) {
        return std::pair(mean.rowCount, mean.metric == wallTimeName());
    });
    return means;
}

std::map<Verdict, int> countVerdicts(const ComparisonRows& rows)
{
    std::map<Verdict, int> counts;
    for (const ComparisonRow* row : rows)
        ++counts[row->shownVerdict()];
    return counts;
}

ComparisonRows trippedRows(const Comparison& comparison, const RowFilter& filter, const Allowances& allowed)
{
    ComparisonRows rows = rowsWhere(comparison, filter, [&](const ComparisonRow& row, bool isChosen) {
        // A metric with bounds is a check of its own, which must not pass by going missing.
        if (row.verdict == Verdict::Removed)
            return !allowed.removed && (isChosen || row.base.bounds.isSet());
        return isChosen &&
               (row.verdict == Verdict::Failed || row.verdict == Verdict::Worse || (tripsThoughUnsure(row)));
    });
    std::ranges::copy(hiddenFailures(comparison, filter), std::back_inserter(rows));
    // An error in some repetitions leaves values, which must not get worse behind it.
    std::erase_if(rows, [&](const ComparisonRow* row) {
        const bool isWorse =
            row->isMatched() && filter.metric.admits(row->metric, row->isPrimary) && isWorseInEverySample(*row);
        return allowed.existingFailures && row->verdict == Verdict::Failed && row->failsInBaseToo() && !isWorse;
    });
    return rows;
}

} // namespace benchlens
