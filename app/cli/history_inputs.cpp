#include "cli/history_inputs.h"

#include "results/text.h"
#include "workspace/git_repository.h"

#include <algorithm>

namespace benchlens {

Options historyOptions()
{
    return {
        {"repo", phrase("Order the commits by this git repository."), "DIR"},
        {"split-by", phrase("Split series by this key of benchlens machine too; none joins the machines."), "KEY"},
        {"exclude", phrase("Leave out the runs whose name or commit this regular expression is found in."), "REGEX"}};
}

HistoryInputs readHistory(const Invocation& call, const QStringList& paths, int recentCommits, bool isCheck)
{
    HistoryOptions options{.metric = call.metric(),
                           .names = call.filter(),
                           .splitBy = call.text("split-by"),
                           .recentCommits = recentCommits};
    const QRegularExpression excluded = call.pattern("exclude");
    Inputs inputs = readRuns(call, paths, isCheck);
    options.settings = metricSettingsOf(call, inputs.sides);

    const Name splitKey(options.splitBy == "none" ? QString() : options.splitBy);
    if (!splitKey.isEmpty() &&
        std::ranges::none_of(inputs.runs, [&](const RunPtr& run) { return run->configuration.find(splitKey); }))
        throw CommandError(phrase("no run records '%1'; benchlens machine lists the keys", splitKey));
    for (const RunPtr& run : inputs.runs) {
        if (call.has("exclude") && (run->name.contains(excluded) || run->commit.id.contains(excluded)))
            options.excludedRuns.insert(runId(*run));
    }
    if (call.has("exclude"))
        printMessage(phrase("note: excluded %1", counted(options.excludedRuns.size(), "run", "runs")));
    if (call.has("repo")) {
        OrProblem<GitCommits> commits = lookUpCommits(call.text("repo"), inputs.runs);
        if (const auto* problem = std::get_if<Problem>(&commits))
            throw CommandError(problem->describe());
        options.repository = std::get<GitCommits>(std::move(commits));
    }
    const auto history = std::make_shared<const History>(historyOf(inputs.runs, options));
    for (const QString& warning : history->timeline.warnings)
        printMessage(phrase("warning: %1", warning));
    return {std::move(inputs), history};
}

} // namespace benchlens
