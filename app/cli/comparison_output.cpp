#include "cli/comparison_output.h"

#include "analysis/compare/explanation.h"
#include "items/comparison_text.h"
#include "items/table_text.h"
#include "results/text.h"

#include "workspace/run_groups.h"
#include <algorithm>

namespace benchlens {

void printComparisons(const std::vector<ComparisonPtr>& comparisons, const RowFilter& filter, OutputFormat format)
{
    QJsonArray json;
    for (const ComparisonPtr& comparison : comparisons) {
        const bool isFirst = comparison == comparisons.front();
        const QString gap = isFirst ? "" : "\n";
        const ComparisonRows rows = selectRows(*comparison, filter);
        if (format == OutputFormat::Json) {
            json.append(comparisonJson(comparison, filter));
        } else if (format == OutputFormat::Markdown) {
            print(gap + comparisonMarkdown(comparison, filter));
        } else if (const Table table = comparisonList(ComparedRows::of(comparison, rows));
                   format == OutputFormat::Csv) {
            print(csvTable(table, table.allRows(), isFirst));
        } else {
            print(gap + printable(comparisonTitle(*comparison)) + "\n\n" +
                  plainTable(table, table.allRows(), printsInColour()) + u'\n' +
                  printable(comparisonSummary(*comparison, filter)) + u'\n');
        }
        for (const Notice& notice : noticesOf(*comparison, filter))
            printMessage(phrase(notice.kind == Notice::Kind::Warning ? "warning: %1" : "note: %1", notice.text));
    }
    if (format == OutputFormat::Json)
        print(jsonDocument({{"comparisons", json}}));
}

ExitStatus checkComparison(const Comparison& comparison, const RowFilter& filter, bool allowRemoved)
{
    const ComparisonRows tripped = trippedRows(comparison, filter, allowRemoved);
    for (const ComparisonRow* row : tripped) {
        QStringList facts = {translated(verdictKey(row->verdict)),
                             row->verdict == Verdict::Failed ? QString() : changeText(*row), remarkOn(*row)};
        facts.removeAll(QString());
        printMessage(phrase("check tripped by %1 (%2) in %3: %4", row->label(), row->metric, comparison.other.name,
                            facts.join(", ")));
    }
    // A gate must not pass for lack of data.
    const auto isOnBothSides = [](const ComparisonRow* row) {
        return row->isMatched() || row->verdict == Verdict::Failed;
    };
    if (tripped.empty() && std::ranges::none_of(selectRows(comparison, filter), isOnBothSides)) {
        printMessage(phrase("error: no row was measured in both %1 and %2, so nothing was checked",
                            comparison.base.name, comparison.other.name));
        return ExitStatus::Failed;
    }
    const QStringList base = runIds(comparison.base.runs);
    const QStringList other = runIds(comparison.other.runs);
    if (tripped.empty() && base != other && QSet(base.begin(), base.end()).intersects({other.begin(), other.end()})) {
        printMessage(phrase("error: runs that are on both sides would hide a change, so nothing was checked"));
        return ExitStatus::Failed;
    }
    return tripped.empty() ? ExitStatus::Done : ExitStatus::CheckTripped;
}

} // namespace benchlens
