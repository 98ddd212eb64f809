#include "query/queries.h"

#include "base/paths.h"
#include "base/text.h"
#include "query/run_groups.h"
#include "results/run_id.h"
#include "vcs/commit_lookup.h"

#include <set>

namespace benchlens {
namespace {

QStringList keysWhere(const RunSource& source, const auto& isWanted)
{
    QStringList keys;
    for (const RunHeader& header : source.headers()) {
        if (isWanted(header))
            keys.append(header.key);
    }
    return keys;
}

/// A commit that a graph does not know forms no step, so one that has fallen behind would hide what is new.
bool knowsNewestOf(const Runs& runs, const GitCommits& commits)
{
    const Runs own = runsWhere(runs, [](const Run& run) { return run.origin.commits && run.isBenchmarkRun(); });
    const auto newest = std::ranges::max_element(
        own, {}, [](const RunPtr& run) { return std::pair(run->startTime, run->origin.record); });
    return newest != own.end() && commits.byId.contains((*newest)->commitOrFolder());
}

HistoryAnswer historyAnswer(HistoryOptions options, const HistoryChoices& choices, const RunSource& source)
{
    const Runs runs = source.load(
        keysWhere(source, [&](const RunHeader& header) { return !choices.excludedRuns.contains(header.key); }),
        options.cancellation);
    options.splitBy = choices.splitBy;
    options.excludedRuns = choices.excludedRuns;
    options.rules = choices.rules;
    options.joins = choices.joins;
    HistoryAnswer answer;
    const auto isOnBranch = [name = branchName(choices.branch)](const RunPtr& run) {
        return run->commit.branch == name;
    };
    QString staleGraph;
    if (const RepositoryPtr repository = repositoryFor(choices.repository, runs)) {
        OrProblem<GitCommits> commits = lookUpCommits(*repository, runs, choices.branch);
        if (const auto* problem = std::get_if<Problem>(&commits))
            answer.repositoryProblem = *problem;
        else if (choices.repository.isEmpty() && !knowsNewestOf(runs, std::get<GitCommits>(commits)))
            staleGraph = Tr::tr(
                "The library's commit graph lacks the newest runs' commits, so it is not used. Add runs with --repo.");
        else
            options.repository = std::get<GitCommits>(std::move(commits));
    } else if (!choices.branch.isEmpty() && std::ranges::none_of(runs, isOnBranch)) {
        answer.repositoryProblem = {.path = choices.branch,
                                    .cause = Tr::tr("no run records this branch; give the repository")};
    }
    options.branch = answer.repositoryProblem ? QString() : choices.branch;
    auto history = std::make_shared<History>(historyOf(runs, options));
    if (answer.repositoryProblem)
        history->timeline.warnings.append(answer.repositoryProblem->describe());
    if (!staleGraph.isEmpty())
        history->timeline.warnings.append(staleGraph);
    answer.history = history;
    return answer;
}

} // namespace

std::vector<SideQuery> queriesOf(const std::vector<Side>& sides)
{
    std::vector<SideQuery> queries;
    queries.reserve(sides.size());
    for (const Side& side : sides)
        queries.push_back({side.name, side.colour, originKeys(side.runs), side.path});
    return queries;
}

std::vector<SideQuery> addSides(const std::vector<Side>& sides, LoadedRuns& source)
{
    std::vector<SideQuery> queries;
    for (const Side& side : sides) {
        SideQuery& query = queries.emplace_back(SideQuery{side.name, side.colour});
        for (const RunPtr& run : side.runs)
            query.originKeys.append(source.add(run));
    }
    return queries;
}

std::vector<Side> evaluate(const std::vector<SideQuery>& sides, const RunSource& source,
                           const Cancellation& cancellation)
{
    std::vector<Side> found;
    for (const SideQuery& query : sides) {
        const auto isBelow = [&](const RunHeader& header) { return isAtOrBelow(header.path, query.path); };
        const Runs runs =
            source.load(query.path.isEmpty() ? query.originKeys : keysWhere(source, isBelow), cancellation);
        found.push_back({query.name.isEmpty() ? sideOf(runs).name : query.name, runs, query.colour, query.path});
    }
    return found;
}

HistoryAnswer evaluate(const HistoryQuery& query, const RunSource& source, const Cancellation& cancellation)
{
    return historyAlignedWith({}, query, source, cancellation);
}

HistoryAnswer historyAlignedWith(const Runs& outsiders, const HistoryQuery& query, const RunSource& source,
                                 const Cancellation& cancellation)
{
    return historyAnswer({.metric = query.metric,
                          .names = query.names,
                          .settings = query.settings,
                          .recentCommits = query.recentCommits,
                          .cancellation = cancellation,
                          .outsiders = outsiders},
                         query.choices, source);
}

HistoryAnswer outlineOf(const HistoryChoices& choices, const RunSource& source, const Cancellation& cancellation)
{
    return historyAnswer({.cancellation = cancellation, .findsSeries = false}, choices, source);
}

void CompareChoices::addPairedSide(std::vector<Side>& sides) const
{
    if (names.pairing && sides.size() == 1)
        sides.push_back({sides.front().name, sides.front().runs, 1});
}

std::vector<ComparisonPtr> evaluate(const CompareQuery& query, const RunSource& source,
                                    const Cancellation& cancellation, const RunSource* pastSource)
{
    const std::vector<Side> sides = evaluate(query.sides, source, cancellation);
    CompareOptions options{query.settings, query.choices.names, nullptr, cancellation};
    if (query.choices.usesPastNoise && sides.size() > 1)
        options.history = historyBehind(sides, pastSource ? *pastSource : source, query.past, cancellation);
    return compareEach(sides, options);
}

HistoryPtr historyBehind(const std::vector<Side>& sides, const RunSource& past, HistoryChoices choices,
                         const Cancellation& cancellation)
{
    // By id, since the history may hold a copy of a judged file. Start times spare most runs the digest.
    QSet<QString> judged;
    std::set<std::optional<double>> startTimes;
    for (const RunPtr& run : runsOf(std::span(sides).subspan(1))) {
        judged.insert(runId(*run));
        startTimes.insert(run->startTime);
    }
    const QStringList alike =
        keysWhere(past, [&](const RunHeader& header) { return startTimes.contains(header.startTime); });
    for (const RunPtr& run : past.load(alike, cancellation)) {
        if (judged.contains(runId(*run)))
            choices.excludedRuns.insert(originKey(*run));
    }
    return evaluate(HistoryQuery{.metric = {MetricChoice::Kind::All}, .choices = choices}, past, cancellation).history;
}

} // namespace benchlens
