#include "items/comparison_text.h"

#include "analysis/compare/explanation.h"
#include "items/table_text.h"
#include "results/text.h"

#include <algorithm>

namespace benchlens {
namespace {

/// Keeps a report within the 65,536 characters that GitHub allows a comment.
QString cappedMarkdown(const Table& table, std::span<const int> rows)
{
    constexpr qsizetype longest = 30'000; // there are two tables
    size_t mostRows = std::min<size_t>(200, rows.size());
    QString text = markdownTable(table, rows.first(mostRows));
    while (text.size() > longest && mostRows > 1)
        text = markdownTable(table, rows.first(mostRows = mostRows * 9 / 10));
    return rows.size() <= mostRows
               ? text
               : text + u'\n' +
                     phrase("%1 not shown.", counted(std::ssize(rows) - mostRows, "more row is", "more rows are")) +
                     u'\n';
}

} // namespace

QString comparisonTitle(const Comparison& comparison)
{
    const bool isOneSide = comparison.base.runs == comparison.other.runs;
    return isOneSide ? phrase("Within %1", comparison.base.name)
                     : phrase("%1 against %2", comparison.other.name, comparison.base.name);
}

QString comparisonSummary(const Comparison& comparison, const RowFilter& filter)
{
    const ComparisonRows rows = selectRows(comparison, filter);
    QStringList parts = {verdictSummary(rows), hiddenFailureCount(hiddenFailures(comparison, filter).size()),
                         meanSummary(rows)};
    if (const size_t all = selectRows(comparison, {filter.metric}).size(); rows.size() < all)
        parts.append(phrase("a filter leaves out %1", counted(static_cast<qint64>(all - rows.size()), "row", "rows")));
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

QString comparisonMarkdown(const ComparisonPtr& comparison, const RowFilter& filter)
{
    const ComparisonRows rows = selectRows(*comparison, filter);
    QString text = "**" + markdownText(comparisonTitle(*comparison)) +
                   "**: " + markdownText(comparisonSummary(*comparison, filter)) + "\n";
    for (const Notice& notice : noticesOf(*comparison, filter))
        text += "\n> " + markdownText(notice.text) + u'\n';

    const Table table = comparisonList(ComparedRows::of(comparison, rows));
    const std::vector<int> all = table.allRows();
    const auto changedCount = std::ranges::find(rows, Verdict::Same, &ComparisonRow::verdict) - rows.begin();
    if (const auto changed = std::span(all).first(changedCount); !changed.empty())
        text += u'\n' + cappedMarkdown(table, changed);
    if (const auto same = std::span(all).subspan(changedCount); !same.empty()) {
        text += "\n<details><summary>" + counted(std::ssize(same), "unchanged row", "unchanged rows") +
                "</summary>\n\n" + cappedMarkdown(table, same) + "\n</details>\n";
    }
    return text;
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
