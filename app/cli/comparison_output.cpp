#include "cli/comparison_output.h"

#include "analysis/compare/explanation.h"
#include "base/text.h"
#include "cli/direction_check.h"
#include "items/comparison_check.h"
#include "items/comparison_markdown.h"
#include "items/comparison_text.h"
#include "items/table_text.h"
#include "items/tables/sides_table.h"
#include "query/run_groups.h"

#include <algorithm>

namespace benchlens {
namespace {

/// A gate must not pass for lack of data, neither as a whole nor for a metric that was asked for.
QString uncheckedPart(const Comparison& comparison, const RowFilter& filter)
{
    ComparisonRows measured = selectRows(comparison, filter);
    std::erase_if(measured, [](const ComparisonRow* row) { return !row->isMatched(); });
    if (measured.empty())
        return Tr::tr("no row was measured in both %1 and %2, so nothing was checked")
            .arg(comparison.base.name, comparison.other.name);
    for (const Name metric : filter.metric.names()) {
        if (std::ranges::count(measured, metric, &ComparisonRow::metric) == 0)
            return Tr::tr("no row of %1 was measured in both %2 and %3, so it was not checked")
                .arg(metric.text(), comparison.base.name, comparison.other.name);
    }
    return {};
}

void printSideBySide(const std::vector<ComparisonPtr>& comparisons, const RowFilter& filter)
{
    const ComparedRows rows = ComparedRows::select(comparisons, filter);
    print(printable(sidesTitle(comparisons)) + "\n\n");
    printWideTable(sidesTable(rows, rows.acrossSides()));
    const QStringList names = sideNamesOf(comparisons);
    for (const ComparisonPtr& each : comparisons)
        print(printable(names[rows.sideNumberOf(*each)] + ": " + comparisonSummary(*each, filter)) + u'\n');
    std::ranges::for_each(noticesOf(comparisons, filter), printNotice);
}

QJsonObject jsonOfComparisons(const std::vector<ComparisonPtr>& comparisons, const RowFilter& filter,
                              JsonOutput& output)
{
    QJsonArray json;
    for (const ComparisonPtr& comparison : comparisons) {
        json.append(comparisonJson(comparison, filter, output));
        std::ranges::for_each(noticesOf(*comparison, filter), printNotice);
    }
    return {{"comparisons", json}};
}

void printComparisons(const std::vector<ComparisonPtr>& comparisons, const RowFilter& filter, OutputFormat format)
{
    if (format == OutputFormat::Table && shareOneBase(comparisons))
        return printSideBySide(comparisons, filter);
    if (format == OutputFormat::Json)
        return printJson([&](JsonOutput& output) { return jsonOfComparisons(comparisons, filter, output); });
    for (const ComparisonPtr& comparison : comparisons) {
        const bool isFirst = comparison == comparisons.front();
        const QString gap = isFirst ? "" : "\n";
        const ComparisonRows rows = selectRows(*comparison, filter);
        const Table table = comparisonList(ComparedRows::of(comparison, rows));
        if (format == OutputFormat::Csv) {
            printCsv(table, table.allRows(), isFirst);
        } else if (format == OutputFormat::Table) {
            print(gap + printable(comparisonTitle(*comparison)) + "\n\n" +
                  plainTable(table, table.allRows(), printsInColour(), terminalWidth()) + u'\n' +
                  printable(comparisonSummary(*comparison, filter)) + u'\n');
        }
        std::ranges::for_each(noticesOf(*comparison, filter), printNotice);
    }
}

struct CheckResult {
    ExitStatus status = ExitStatus::Done;
    QString obstacle; ///< set if the status is Failed
};

CheckResult checkComparison(const Comparison& comparison, const RowFilter& filter, const Allowances& allowed)
{
    const auto notJudged = [](const QString& obstacle) {
        printMessage(Tr::tr("error: %1").arg(obstacle));
        return CheckResult{ExitStatus::Failed, obstacle};
    };
    if (comparison.lacksOwnLevel)
        return notJudged(Tr::tr("the machine classes differ, so nothing was checked"));
    const ComparisonRows tripped = trippedRows(comparison, filter, allowed);
    for (const ComparisonRow* row : tripped) {
        QStringList facts = {Tr::tr(verdictKey(row->verdict)),
                             row->verdict == Verdict::Failed ? QString() : changeText(*row), remarkOn(*row)};
        facts.removeAll(QString());
        printMessage(Tr::tr("check tripped by %1 (%2) in %3: %4")
                         .arg(row->label(), row->metric.text(), comparison.other.name, facts.join(", ")));
    }
    const auto isExistingFailure = [](const ComparisonRow* row) {
        return row->verdict == Verdict::Failed && row->failsInBaseToo();
    };
    if (!allowed.existingFailures && std::ranges::any_of(tripped, isExistingFailure))
        printMessage(Tr::tr("note: the base fails there too; --allow-existing-failures permits that"));
    if (const QString unchecked = uncheckedPart(comparison, filter); tripped.empty() && !unchecked.isEmpty())
        return notJudged(unchecked);
    DirectionCheck directions;
    for (const ComparisonRow* row : selectRows(comparison, filter)) {
        if (row->isMatched())
            directions.add(row->metric, row->direction, row->other.bounds.isSet());
    }
    if (!directions.report(!tripped.empty()))
        return {ExitStatus::Failed, Tr::tr("it is not known which way the metrics are better")};
    const QStringList base = originKeys(comparison.base.runs);
    const QStringList other = originKeys(comparison.other.runs);
    if (tripped.empty() && base != other && QSet(base.begin(), base.end()).intersects({other.begin(), other.end()}))
        return notJudged(Tr::tr("runs that are on both sides would hide a change, so nothing was checked"));
    return {tripped.empty() ? ExitStatus::Done : ExitStatus::CheckTripped};
}

} // namespace

void printNotice(const Notice& notice)
{
    if (notice.kind == Notice::Kind::Warning)
        printWarning(notice.text);
    else
        printNote(notice.text);
}

QString damagedFilesText()
{
    return Tr::tr("some results are damaged or missing");
}

OutputFormat comparisonFormatOf(const Invocation& call)
{
    const OutputFormat format = call.formatOfCheck();
    if (format == OutputFormat::Junit && !call.has("check"))
        call.refuse(Tr::tr("--format junit needs --check"));
    return format;
}

Options allowanceOptions()
{
    return {{"allow-removed", Tr::tr("A removed benchmark does not trip the check.")},
            {"allow-existing-failures", Tr::tr("A failure that the base has too does not trip the check.")}};
}

std::optional<Allowances> allowancesOf(const Invocation& call)
{
    call.requireAlongside("check", {"allow-removed", "allow-existing-failures"});
    if (!call.has("check"))
        return {};
    return Allowances{call.has("allow-removed"), call.has("allow-existing-failures")};
}

ExitStatus showComparisons(const std::vector<ComparisonPtr>& comparisons, const RowFilter& filter, OutputFormat format,
                           const std::optional<Allowances>& check, ExitStatus readStatus)
{
    printComparisons(comparisons, filter, format);
    if (!check) {
        if (format == OutputFormat::Markdown)
            print(comparisonsMarkdown(comparisons, filter));
        return readStatus;
    }
    ExitStatus status = readStatus;
    std::vector<CheckReport> reports;
    for (const ComparisonPtr& comparison : comparisons) {
        const CheckResult result = checkComparison(*comparison, filter, *check);
        status = std::max(status, result.status);
        if (format == OutputFormat::Markdown || format == OutputFormat::Junit)
            reports.push_back(reportOf(comparison, filter, *check,
                                       readStatus == ExitStatus::Failed ? damagedFilesText() : result.obstacle));
    }
    if (!reports.empty())
        print(format == OutputFormat::Junit ? checkJunit(reports) : checkMarkdown(reports));
    return status;
}

} // namespace benchlens
