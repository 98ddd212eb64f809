#include "query/history_choices.h"

#include "vcs/commit_lookup.h"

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
    // By content, since the history may hold a copy of the file. One file can hold the runs of many commits.
    const auto recordOf = [](const Run& run) { return std::pair(run.source.files.front().hash, run.source.record); };
    QSet<std::pair<size_t, int>> judged;
    for (size_t side = 1; side < sides.size(); ++side) {
        for (const RunPtr& run : sides[side].runs)
            judged.insert(recordOf(*run));
    }
    for (const RunPtr& run : past) {
        if (judged.contains(recordOf(*run)))
            choices.excludedRuns.insert(runId(*run));
    }
    return historyWith(past, choices, {.metric = {MetricChoice::Kind::All}});
}

} // namespace benchlens
