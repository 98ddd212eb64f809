#include "cli/history_inputs.h"

#include "base/text.h"
#include "vcs/commit_lookup.h"

#include <algorithm>

namespace benchlens {

Options historyOptions()
{
    return {{"repo", Tr::tr("Order the commits by this git repository."), "DIR"},
            {"split-by",
             Tr::tr("Split series by folder or by this key of benchlens machine, in place of the variants found. May "
                    "be repeated. none joins even the machines."),
             "KEY"},
            {"exclude",
             Tr::tr("Leave out the runs whose name or commit this regular expression is found in. May be repeated."),
             "REGEX"}};
}

HistoryChoices historyChoicesOf(const Invocation& call, const Inputs& inputs)
{
    HistoryChoices choices = inputs.work.history;
    if (call.has("split-by"))
        choices.splitBy = call.texts("split-by");
    choices.splitBy.removeAll(QString());
    choices.splitBy.removeDuplicates();
    for (const Name key : settingKeysAmong(choices.splitBy)) {
        if (std::ranges::none_of(inputs.runs, [&](const RunPtr& run) { return run->configuration.find(key); }))
            throw CommandError(Tr::tr("no run records '%1'; benchlens machine lists the keys").arg(key.text()));
    }
    const NamePattern excluded = call.pattern("exclude");
    for (const RunPtr& run : call.has("exclude") ? inputs.runs : Runs()) {
        if (excluded.isIn(run->name) || excluded.isIn(run->commit.id))
            choices.excludedRuns.insert(originKey(*run));
    }
    if (call.has("exclude") || !choices.excludedRuns.isEmpty())
        printMessage(Tr::tr("note: excluded %1 from the history")
                         .arg(counted(choices.excludedRuns.size(), Tr::tr("run"), Tr::tr("runs"))));
    if (call.has("repo"))
        choices.repository = call.text("repo");
    return choices;
}

HistoryInputs readHistory(const Invocation& call, const QStringList& paths, int recentCommits, bool isCheck)
{
    HistoryQuery query{.metric = call.metric(), .names = call.filter(), .recentCommits = recentCommits};
    Inputs inputs = readRuns(call, paths, isCheck);
    query.settings = metricSettingsOf(call, inputs);
    query.choices = historyChoicesOf(call, inputs);
    const auto [history, repositoryProblem] = evaluate(query, LoadedRuns(inputs.runs));
    if (repositoryProblem)
        throw CommandError(repositoryProblem->describe());
    for (const QString& warning : history->timeline.warnings)
        printMessage(Tr::tr("warning: %1").arg(warning));
    if (isCheck && !query.choices.repository.isEmpty() && history->timeline.order != CommitOrder::Ancestry)
        throw CommandError(
            Tr::tr("%1 cannot order these commits, so nothing was checked").arg(query.choices.repository));
    return {std::move(inputs), history};
}

} // namespace benchlens
