#include "workspace/history_choices.h"

#include "workspace/git_repository.h"

namespace benchlens {

HistoryPtr historyWith(const Runs& runs, const HistoryChoices& choices, HistoryOptions options)
{
    options.splitBy = choices.splitBy;
    options.excludedRuns = choices.excludedRuns;
    QStringList warnings;
    if (!choices.repository.isEmpty()) {
        OrProblem<GitCommits> commits = lookUpCommits(choices.repository, runs);
        if (const auto* problem = std::get_if<Problem>(&commits))
            warnings.append(problem->describe());
        else
            options.repository = std::get<GitCommits>(std::move(commits));
    }
    auto history = std::make_shared<History>(historyOf(runs, options));
    history->timeline.warnings += warnings;
    return history;
}

HistoryPtr historyBehind(const std::vector<Side>& sides, const Runs& past, HistoryChoices choices)
{
    QSet<size_t> judged;
    for (size_t side = 1; side < sides.size(); ++side) {
        for (const RunPtr& run : sides[side].runs)
            judged.insert(run->source.files.front().hash);
    }
    for (const RunPtr& run : past) {
        if (judged.contains(run->source.files.front().hash))
            choices.excludedRuns.insert(runId(*run));
    }
    return historyWith(past, choices, {.metric = {MetricChoice::Kind::All}});
}

} // namespace benchlens
