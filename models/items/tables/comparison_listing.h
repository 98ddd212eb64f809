#pragma once

#include "items/tables/comparison_table.h"

#include <set>

namespace benchlens {

/// What the user chose to see of some comparisons.
struct ListingChoice {
    MetricChoice metric;
    QString filter;             ///< as typed
    std::set<Verdict> verdicts; ///< empty for all
    bool isTree = false;
};

/// Everything that the Compare page shows above its chart. Making it takes time in proportion to the rows.
struct ComparisonListing {
    RowFilter filter;
    bool isFilterTooSlow = false; ///< no row is then listed
    ComparedRows rows;
    ComparisonTree tree;                  ///< flat unless a tree was chosen
    std::map<Verdict, int> verdictCounts; ///< whichever verdicts were chosen
    QString means;
    std::vector<Notice> notices;
};

ComparisonListing listingOf(const std::vector<ComparisonPtr>& comparisons, const ListingChoice& choice);

} // namespace benchlens
