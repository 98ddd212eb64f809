#include "items/comparison_text.h"

#include "analysis/compare/explanation.h"
#include "base/text.h"
#include "items/table_text.h"

#include <algorithm>

namespace benchlens {

QString comparisonTitle(const Comparison& comparison)
{
    const bool isOneSide = comparison.base.runs == comparison.other.runs;
    return isOneSide ? Tr::tr("Within %1").arg(comparison.base.name)
                     : Tr::tr("%1 against %2").arg(comparison.other.name, comparison.base.name);
}

QString comparisonSummary(const Comparison& comparison, const RowFilter& filter)
{
    const ComparisonRows rows = selectRows(comparison, filter);
    QStringList parts = {verdictSummary(rows), hiddenFailureCount(hiddenFailures(comparison, filter).size()),
                         meanSummary(rows)};
    if (const size_t all = selectRows(comparison, {filter.metric}).size(); rows.size() < all)
        parts.append(Tr::tr("a filter leaves out %1")
                         .arg(counted(static_cast<qint64>(all - rows.size()), Tr::tr("row"), Tr::tr("rows"))));
    parts.removeAll(QString());
    return parts.join("; ");
}

std::vector<Notice> noticesOf(const Comparison& comparison, const RowFilter& filter)
{
    std::vector<Notice> notices = comparison.notices;
    if (const QString failures = hiddenFailureNotice(hiddenFailures(comparison, filter)); !failures.isEmpty())
        notices.insert(notices.begin(), {Notice::Kind::Warning, failures});
    return notices;
}

QJsonObject comparisonJson(const ComparisonPtr& comparison, const RowFilter& filter)
{
    const ComparisonRows rows = selectRows(*comparison, filter);
    const Table table = comparisonList(ComparedRows::of(comparison, rows));
    QJsonObject means;
    for (const GeometricMean& mean : geometricMeans(rows))
        means.insert(mean.metric.text(), jsonValue(mean.ratio));
    QJsonArray notes;
    for (const Notice& notice : noticesOf(*comparison, filter))
        notes.append(notice.text);
    return {{"base", comparison->base.name},
            {"other", comparison->other.name},
            {"geomean", means},
            {"notes", notes},
            {"rows", jsonRows(table, table.allRows())}};
}

} // namespace benchlens
