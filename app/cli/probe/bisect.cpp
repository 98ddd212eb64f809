#include "cli/commands.h"
#include "cli/probe/probing.h"

#include "base/text.h"
#include "items/table_text.h"
#include "probe/bisection.h"

namespace benchlens {
namespace {

QJsonObject bisectionJson(const Bisection& found)
{
    return {{"commit", found.commits.size() == 1 ? found.commits.front() : QJsonValue()},
            {"ratio", found.commits.isEmpty() ? found.endsRatio : found.ratio},
            {"ends_ratio", found.endsRatio},
            {"explains_ends", found.explainsEnds},
            {"benchmark", found.benchmark},
            {"suspects", QJsonArray::fromStringList(found.commits)},
            {"skipped", QJsonArray::fromStringList(found.skipped)},
            {"uncertain", QJsonArray::fromStringList(found.uncertain)}};
}

ExitStatus bisectCommits(const Invocation& call)
{
    const bool asJson = call.choose("--format", call.text("format"), {"table", "json"}) == 1;
    if (!call.has("good") || !call.has("bad") || call.arguments().isEmpty())
        call.refuse(Tr::tr("name --good, --bad and a command after --"));
    requireRelativeCwd(call);
    Bisection found;
    probeInTerminal(call, [&](const ProbeObserver& observer) {
        found = bisect({call.text("repo"), call.text("good"), call.text("bad"),
                        commandOf(call.text("build"), call.has("shell")), launchOf(call), call.metric(), call.filter(),
                        call.thresholdOrDefault()},
                       observer);
    });
    print(asJson ? QString(jsonDocument(bisectionJson(found))) : printable(found.describe()) + u'\n');
    return ExitStatus::Done;
}

} // namespace

Command bisectCommand()
{
    const Options ownOptions = {
        {"repo", Tr::tr("The git repository, which is never changed; the current folder unless set."), "DIR", "."},
        {"good", Tr::tr("A commit before the change."), "REV"},
        {"bad", Tr::tr("A commit after it."), "REV"},
        {"build", Tr::tr("Builds a commit. One for which this fails is skipped."), "COMMAND"},
        {"threshold", Tr::tr("Ends that are closer than this do not differ; 5 unless set."), "PERCENT"},
        {"format", Tr::tr("table (the default) or json."), "FORMAT", "table"}};
    return {"bisect",
            "--good REV --bad REV -- COMMAND...",
            Tr::tr("Finds the commit that changed a benchmark, by building and measuring.\nThe commands run in a "
                   "temporary tree of each commit."),
            Options(ownOptions) << launchOptions() << filterOption() << metricOption(),
            Tr::tr("Examples:\n"
                   "  benchlens bisect --good v1.2 --bad main --build 'make -j8' --filter BM_Sort -- ./bench"),
            bisectCommits};
}

} // namespace benchlens
