#include "cli/commands.h"
#include "cli/history_check.h"
#include "cli/history_inputs.h"

#include "base/text.h"
#include "items/event_text.h"
#include "items/history_json.h"
#include "items/table_text.h"
#include "items/tables/events_table.h"
#include "items/tables/history_table.h"

#include <algorithm>

namespace benchlens {
namespace {

void printEvents(const ReviewPtr& review, OutputFormat format, bool withFolded)
{
    const EventsTable list = eventsTable(review, false);
    for (int row = 0; row < list.table.rowCount; ++row) {
        if (list.events[row] || (!withFolded && list.events[row + 1]->isFolded()))
            continue;
        print((format == OutputFormat::Markdown ? "### " : "") + list.table.nameOf(row) + "\n\n");
        printTable(list.table, list.rowsOf(list.events[row + 1]->standing), format);
    }
}

void printSteps(const Review& review, OutputFormat format)
{
    std::vector<Finding> findings = review.findings;
    std::erase_if(findings, [](const Finding& finding) { return finding.kind == Finding::Kind::Steady; });
    const Table table = findingsTable(review.history, findings, false);
    printTable(table, format);
}

void printForPeople(const Invocation& call, const ReviewPtr& review, OutputFormat format)
{
    const bool listsAll = call.has("steps") || call.has("all") || call.has("state");
    if (call.has("steps"))
        printSteps(*review, format);
    else
        printEvents(review, format, listsAll);
    QString summary = reviewSummary(*review);
    if (!listsAll && std::ranges::any_of(review->events, &Event::isFolded))
        summary += u' ' + Tr::tr("(--all lists them)");
    printSentences({summary, historySummary(*review->history)}, format);

    // With a filter, most of what was said is about other benchmarks.
    Review noted{.history = review->history, .proposals = review->proposals};
    noted.unmatched = call.has("filter") ? std::vector<Unmatched>() : review->unmatched;
    for (const QString& note : reviewNotes(noted))
        printNote(note);
    if (!review->proposals.empty())
        printMessage(Tr::tr("note: --join OLD=NEW joins one of those, and --join proposed all"));
}

ExitStatus showHistory(const Invocation& call)
{
    const OutputFormat format = call.format();
    const auto recentCommits = call.integer("last", HistoryOptions().recentCommits, 1, 1'000'000'000);
    if (call.has("state") && call.has("check"))
        call.refuse(Tr::tr("--state and --check do not go together"));
    const std::optional<TriageState> state = call.has("state") ? std::optional(stateOf(call)) : std::nullopt;
    const HistoryInputs read = readHistory(call, call.arguments(), recentCommits, call.has("check"));
    ReviewFilter filter = reviewFilterOf(call, read);
    filter.state = state;
    const auto review = std::make_shared<const Review>(
        reviewOf(read.history, read.inputs.work.annotations, filter, call.texts("dismiss")));
    for (const QString& commit : review->idleDismissals)
        printMessage(Tr::tr("warning: --dismiss %1 has no effect: nothing was found at that commit").arg(commit));

    if (format == OutputFormat::Json) {
        printJson([&](JsonOutput& output) { return historyJson(*review, output); });
    } else if (format == OutputFormat::Csv) {
        const Table table = pointsTable(read.history, filter);
        printTable(table, format);
        if (!call.has("check"))
            call.warnOfNoEffect({"dismiss", "state"}, Tr::tr("CSV has points, not events"));
    } else {
        printForPeople(call, review, format);
    }
    return call.has("check") ? std::max(read.inputs.status, checkHistory(*review, filter, call.metric()))
                             : read.inputs.status;
}

} // namespace

Command historyCommand()
{
    const Options listOptions = {
        {"steps", Tr::tr("List each step of each series, in place of the events.")},
        {"all", Tr::tr("Also list the events that are closed, undone, retired or muted.")},
        {"state", Tr::tr("Only the events in this state: %1.").arg(triageStateKeys().join(", ")), "STATE"}};
    const Options checkOptions = {
        {"check",
         Tr::tr("Exit with 1 on a recent worsening that was not reverted, or a newest point that is clearly worse.")},
        {"last", Tr::tr("How many of the project's commits count as recent; 10 unless set."), "N"},
        {"dismiss", Tr::tr("What was found at this commit does not trip the check. May be repeated."), "COMMIT"}};
    return {"history",
            "PATH...",
            Tr::tr("Finds the commits at which benchmarks changed, open regressions first.\nJSON and CSV have every "
                   "point too."),
            tableOptions() << metricOption() << listOptions << reviewFilterOptions() << historyOptions() << checkOptions
                           << metricSettingOptions(),
            Tr::tr("Examples:\n"
                   "  benchlens history results/ --repo ~/src/project --since v2.4\n"
                   "  benchlens history results/ --check --last 5 --split-by build.mode"),
            showHistory};
}

} // namespace benchlens
