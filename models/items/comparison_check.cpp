#include "items/comparison_check.h"

#include "analysis/compare/explanation.h"
#include "base/text.h"
#include "items/comparison_text.h"

namespace benchlens {

CheckReport reportOf(const ComparisonPtr& comparison, const RowFilter& filter, const Allowances& allowed,
                     const QString& obstacle)
{
    using Role = CheckReport::Role;
    const ComparisonRows tripped = trippedRows(*comparison, filter, allowed);
    const QSet<const ComparisonRow*> isTripped(tripped.begin(), tripped.end());
    ComparisonRows rows = tripped;
    std::ranges::copy_if(selectRows(*comparison, filter), std::back_inserter(rows),
                         [&](const ComparisonRow* row) { return !isTripped.contains(row); });

    CheckReport report{!obstacle.isEmpty() ? CheckOutcome::Unjudged
                       : tripped.empty()   ? CheckOutcome::Pass
                                           : CheckOutcome::Fail};
    const QString found =
        !obstacle.isEmpty() ? obstacle
        : tripped.empty()
            ? Tr::tr("no regression")
            : Tr::tr("%1 the check (%2)")
                  .arg(counted(std::ssize(tripped), Tr::tr("row trips"), Tr::tr("rows trip")), verdictSummary(tripped));
    report.headline = Tr::tr("%1; %2").arg(found, comparisonTitle(*comparison));
    report.remarks = {Tr::tr("In all: %1.").arg(comparisonSummary(*comparison, filter))};
    if (std::ranges::count(tripped, Verdict::Unsure, &ComparisonRow::verdict) > 0)
        report.remarks.append(
            Tr::tr("An unsure row trips the check where every sample is worse. With few samples that may "
                   "be noise: measure more often, or judge by a history with benchlens check."));
    for (const Notice& notice : noticesOf(*comparison, filter))
        report.remarks.append(notice.text);
    report.table = comparisonList(ComparedRows::of(comparison, rows));
    for (const ComparisonRow* row : rows)
        report.rows.push_back({isTripped.contains(row)         ? Role::Fails
                               : row->verdict == Verdict::Same ? Role::Quiet
                                                               : Role::Notable,
                               row->suite.text(), row->benchmark.text() + " (" + row->metric.text() + u')',
                               stemOf(row->benchmark.text()),
                               joinedCaption({verdictText(*row), changeText(*row), remarkOn(*row)})});
    return report;
}

} // namespace benchlens
