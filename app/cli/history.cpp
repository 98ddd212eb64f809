#include "cli/commands.h"
#include "cli/history_inputs.h"

#include "base/text.h"
#include "cli/direction_check.h"
#include "items/history_json.h"
#include "items/table_text.h"
#include "items/tables/history_table.h"

#include <algorithm>

namespace benchlens {
namespace {

std::vector<Finding> findingsWithDismissals(const History& history, StepRemarks remarks,
                                            const QStringList& dismissedCommits)
{
    const std::vector<Finding> found =
        dismissedCommits.isEmpty() ? std::vector<Finding>() : findingsOf(history, remarks);
    for (const QString& commit : dismissedCommits) {
        bool isUsed = false;
        for (const Finding& finding : found) {
            const QString id = finding.commit < 0 ? QString() : history.timeline.commits[finding.commit].id;
            if (!id.isEmpty() && (id == commit || (commit.size() >= 7 && id.startsWith(commit))))
                isUsed = remarks[finding.key()].isDismissed = true;
        }
        if (!isUsed)
            printMessage(Tr::tr("warning: --dismiss %1 has no effect: nothing was found at that commit").arg(commit));
    }
    std::vector<Finding> findings = findingsOf(history, remarks);
    std::erase_if(findings, [](const Finding& finding) { return finding.kind == Finding::Kind::Steady; });
    return findings;
}

void printHistory(const HistoryPtr& history, const std::vector<Finding>& findings, OutputFormat format)
{
    if (format == OutputFormat::Json) {
        print(jsonDocument(historyJson(*history)));
        return;
    }
    const Table table = format == OutputFormat::Csv ? pointsTable(history) : findingsTable(history, findings, false);
    printTable(table, table.allRows(), format);
    if (format != OutputFormat::Csv)
        print(historySummary(*history) + u'\n');
}

bool mayLackNewestRun(const Timeline& timeline)
{
    double newest = -HUGE_VAL;
    for (const RunPtr& run : runsOf(timeline.commits))
        newest = std::max(newest, run->startTime.value_or(newest));
    return std::ranges::any_of(timeline.withoutCommit,
                               [&](const RunPtr& run) { return run->startTime.value_or(HUGE_VAL) > newest; });
}

ExitStatus check(const History& history, const std::vector<Finding>& findings, const MetricChoice& metrics)
{
    ExitStatus status = ExitStatus::Done;
    for (const Finding& finding : findings) {
        if (!finding.tripsCheck())
            continue;
        printMessage(
            Tr::tr("check tripped by %1 (%2) at %3: %4")
                .arg(joinedCaption({history.labelOf(*finding.series), history.trackOf(*finding.series).variant}),
                     finding.series->metric.text(), history.timeline.commits[finding.commit].label(),
                     QStringList{finding.status(), finding.changeText(), finding.notes()}.join(u' ').simplified()));
        status = ExitStatus::CheckTripped;
    }
    // A gate must not pass for lack of data.
    if (status == ExitStatus::Done && !history.timeline.commits.empty() && !history.timeline.commits.back().isPlaced) {
        printMessage(Tr::tr("error: the newest run's commit could not be placed, so it was not checked"));
        return ExitStatus::Failed;
    }
    if (status == ExitStatus::Done && mayLackNewestRun(history.timeline)) {
        printMessage(Tr::tr("error: the newest run may be one that records no commit, so it was not checked"));
        return ExitStatus::Failed;
    }
    const auto canJudgeNewest = [&](const Series& series) {
        return series.points.size() > 1 && series.points.back().commit == history.trackOf(series).newestOfSuite &&
               series.points.back().commit >= history.trackOf(series).firstRecent;
    };
    if (status == ExitStatus::Done && std::ranges::none_of(history.series, canJudgeNewest)) {
        printMessage(Tr::tr("error: no series has the newest commit and an earlier one, so nothing was checked"));
        return ExitStatus::Failed;
    }
    for (const Name metric : status == ExitStatus::Done ? metrics.names() : std::vector<Name>()) {
        if (std::ranges::none_of(history.series,
                                 [&](const Series& each) { return each.metric == metric && canJudgeNewest(each); })) {
            printMessage(
                Tr::tr("error: no series of %1 has the newest commit and an earlier one, so it was not checked")
                    .arg(metric.text()));
            return ExitStatus::Failed;
        }
    }
    DirectionCheck directions;
    for (const Series& series : history.series) {
        if (canJudgeNewest(series))
            directions.add(series.metric, series.direction, series.hasBounds);
    }
    return directions.report(status == ExitStatus::CheckTripped) ? status : ExitStatus::Failed;
}

ExitStatus showHistory(const Invocation& call)
{
    const OutputFormat format = call.format();
    const auto recentCommits = call.integer("last", HistoryOptions().recentCommits, 1, 1'000'000'000);
    const HistoryInputs read = readHistory(call, call.arguments(), recentCommits, call.has("check"));
    const std::vector<Finding> findings =
        findingsWithDismissals(*read.history, read.inputs.work.remarks, call.texts("dismiss"));
    printHistory(read.history, findings, format);
    if (!call.has("check") && (format == OutputFormat::Json || format == OutputFormat::Csv))
        call.warnOfNoEffect({"dismiss"}, Tr::tr("it is for --check and for tables"));
    return call.has("check") ? std::max(read.inputs.status, check(*read.history, findings, call.metric()))
                             : read.inputs.status;
}

} // namespace

Command historyCommand()
{
    const Options checkOptions = {
        {"check",
         Tr::tr("Exit with 1 on a recent worsening that was not reverted, or a newest point that is clearly worse.")},
        {"last", Tr::tr("How many of the project's commits count as recent; 10 unless set."), "N"},
        {"dismiss", Tr::tr("What was found at this commit does not trip the check. May be repeated."), "COMMIT"}};
    return {"history",
            "PATH...",
            Tr::tr("Finds the commits at which benchmarks changed.\nJSON and CSV have every point too."),
            tableOptions() << metricOption() << historyOptions() << checkOptions << metricSettingOptions(),
            Tr::tr("Examples:\n"
                   "  benchlens history results/ --repo ~/src/project\n"
                   "  benchlens history results/ --check --last 5 --split-by build.mode"),
            showHistory};
}

} // namespace benchlens
