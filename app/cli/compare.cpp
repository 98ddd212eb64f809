#include "cli/commands.h"
#include "cli/comparison_output.h"
#include "cli/history_inputs.h"

#include "base/text.h"
#include "query/revisions.h"

#include <algorithm>

namespace benchlens {
namespace {

Options revisionOptions()
{
    const Options own = {{"from",
                          Tr::tr("The sides are commits, tags, branches or ranges A..B of this source. A branch is "
                                 "compared with its merge base, and a lone revision with the main line before it."),
                          "SOURCE"},
                         {"repo", Tr::tr("With --from: the git repository that knows those names."), "DIR"}};
    Options shared = historyOptions();
    shared.removeIf(
        [](const QCommandLineOption& each) { return each.names().contains("repo") || each.names().contains("join"); });
    return own + shared + trackOptions();
}

Compared compareRevisions(const Invocation& call)
{
    if (call.arguments().isEmpty())
        call.refuse(Tr::tr("name the revisions to compare"));
    Compared compared{readRuns(call, {call.text("from")}, call.has("check"))};
    Inputs& inputs = compared.inputs;
    inputs.work.comparing = compareChoicesOf(call, inputs.work.comparing);
    const RevisionsQuery query{call.arguments(), timelineChoicesOf(call, inputs), call.text("variant"),
                               call.text("machine")};
    const RevisionSides found = valueOrThrow(evaluate(query, LoadedRuns(inputs.runs)));
    for (const QString& note : found.notes)
        printNote(note);
    for (const std::vector<Side>& sides : found.bySetup)
        judgeSides(call, compared, sides, call.has("check"));
    if (call.has("check") && found.isPartial) {
        printMessage(Tr::tr("error: a variant was not checked; --variant names the one to check"));
        inputs.status = ExitStatus::Failed;
    }
    return compared;
}

ExitStatus compareSides(const Invocation& call)
{
    call.requireAlongside("from", {"repo", "branch", "split-by", "exclude", "variant", "machine"});
    const OutputFormat format = comparisonFormatOf(call);
    const RowFilter filter{call.metric(), call.filter()};
    const std::optional<Allowances> check = allowancesOf(call);
    // Never freed: the process is about to end, and taking it apart would add a twentieth to the time.
    static std::vector<Compared>& kept = *new std::vector<Compared>;
    const Compared& compared = kept.emplace_back(
        call.has("from") ? compareRevisions(call) : readAndCompare(call, call.arguments(), call.has("check")));
    return showComparisons(compared.comparisons, filter, format, check, compared.inputs.status);
}

} // namespace

Command compareCommand()
{
    const Options checkOptions = {
        {"check", Tr::tr("Exit with 1 if a row is worse, failed or removed, or is unsure but worse in every sample.")}};
    return {
        "compare",
        "BASE OTHER...",
        Tr::tr("Compares each other side with the base, worst first.\nA side is a file, or a folder whose runs pool."),
        checkTableOptions() << metricOption() << checkOptions << allowanceOptions() << compareOptions()
                            << revisionOptions(),
        Tr::tr("Examples:\n"
               "  benchlens compare before.json after.json\n"
               "  benchlens compare main/ branch/ --check --threshold 3 --format markdown\n"
               "  benchlens compare --from results/ --repo . main my-branch\n"
               "  benchlens compare results.json --pair 'BM_Old/*=BM_New/*'"),
        compareSides};
}

} // namespace benchlens
