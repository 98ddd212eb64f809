#include "items/tables/comparison_listing.h"

#include "analysis/compare/explanation.h"
#include "base/text.h"
#include "items/comparison_text.h"
#include "items/tables/sides_table.h"
#include "items/text_search.h"

#include <algorithm>

namespace benchlens {
namespace {

bool isTooSlowOn(const std::vector<ComparisonPtr>& comparisons, const QString& filter)
{
    TextSearch trial(filter);
    for (const ComparisonPtr& comparison : comparisons) {
        for (const ComparisonRow& row : comparison->rows)
            trial.isIn(row.benchmark.text());
    }
    return trial.hasGivenUp();
}

QString meansText(const ComparedRows& rows, const RowFilter& filter)
{
    const bool hasManySides = rows.comparisons.size() > 1;
    const QStringList names = hasManySides ? sideNamesOf(rows.comparisons) : QStringList();
    QStringList means;
    for (const ComparisonPtr& comparison : rows.comparisons) {
        const QString mean = meanSummary(selectRows(*comparison, filter));
        means.append(hasManySides && !mean.isEmpty() ? names[rows.sideNumberOf(*comparison)] + ": " + mean : mean);
    }
    return joinedCaption(means);
}

} // namespace

ComparisonListing listingOf(const std::vector<ComparisonPtr>& comparisons, const ListingChoice& choice)
{
    const bool isTooSlow = isTooSlowOn(comparisons, choice.filter);
    const RowFilter filter{choice.metric,
                           NamePattern(isTooSlow ? QRegularExpression("(?!)") : searchPattern(choice.filter))};
    ComparisonListing listing{filter, isTooSlow, ComparedRows::select(comparisons, filter)};
    ComparedRows& rows = listing.rows;
    listing.verdictCounts = countVerdicts(rows.plainRows());
    listing.means = meansText(rows, filter);
    listing.notices = noticesOf(comparisons, filter);

    const auto isChosen = [&](const ComparisonRow* row) {
        return choice.verdicts.empty() || choice.verdicts.contains(row->shownVerdict());
    };
    if (comparisons.size() > 1 && !choice.isTree) {
        // A row stays whole if any of its sides has a chosen verdict.
        std::vector<RowAcrossSides> lines = rows.acrossSides();
        std::erase_if(lines, [&](const RowAcrossSides& line) { return std::ranges::none_of(line.rows, isChosen); });
        for (const RowAcrossSides& line : lines)
            listing.tree.items.push_back(static_cast<int>(line.firstPlace));
        listing.tree.table = sidesTable(rows, std::move(lines));
        return listing;
    }
    std::erase_if(rows.rows, [&](const ComparedRow& each) { return !isChosen(each.row); });
    listing.tree = choice.isTree ? comparisonTree(rows) : ComparisonTree{comparisonList(rows)};
    if (!choice.isTree)
        listing.tree.items = listing.tree.table.allRows();
    return listing;
}

} // namespace benchlens
