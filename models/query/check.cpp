#include "query/check.h"

#include "analysis/compare/side_notices.h"
#include "analysis/machines/configuration_diff.h"
#include "base/text.h"
#include "query/baseline.h"
#include "vcs/commit_lookup.h"

#include <algorithm>
#include <map>

namespace benchlens {
namespace {

void addAccepted(GateCase& given, const Annotations& said, int ownPlace)
{
    if (said.isEmpty())
        return;
    for (const Finding& finding : reviewOf(given.history, said).findings) {
        if (finding.kind == Finding::Kind::Steady || !finding.isSilenced())
            continue;
        if (finding.kind == Finding::Kind::Failing)
            given.acceptedFailures.insert(finding.series);
        else if (finding.lastGood() < ownPlace && ownPlace <= finding.firstBad())
            given.acceptedChanges.insert(finding.series);
    }
}

/// A suite whose program crashed writes nothing, but a job may also be meant to run just one.
void noteMissingSuites(GateCase& given)
{
    QStringList missing;
    for (const Track& track : given.history->tracks) {
        const auto isOfVariant = [&](const PlacedRun& each) { return each.variant == track.variant; };
        const auto isOfSuite = [&](const PlacedRun& each) { return isOfVariant(each) && each.suite == track.suite; };
        if (std::ranges::binary_search(track.commits, given.baseline.commit) &&
            std::ranges::any_of(given.runs, isOfVariant) && std::ranges::none_of(given.runs, isOfSuite))
            missing.append(track.suite.text());
    }
    missing.removeDuplicates();
    if (!missing.isEmpty())
        given.notices.push_back(
            {Notice::Kind::Warning, Tr::tr("The runs being checked have no results for %1.").arg(listed(missing))});
}

void noteOtherSetup(GateCase& given, const RunPlacer& placer)
{
    for (const PlacedRun& placed : given.runs) {
        if (placed.track < 0)
            continue;
        const std::array sides = {Side{{}, {placer.newestRunsOf(placed.track).back()}}, Side{{}, {placed.run}}};
        if (const QString differences = weightyDifferences(diffConfigurations(sides)); !differences.isEmpty()) {
            given.notices.push_back(
                {Notice::Kind::Warning, Tr::tr("The set-up differs from the baseline's: %1.").arg(differences)});
            return;
        }
    }
}

void noteMissingVariants(GateCase& given)
{
    QStringList missing;
    for (const Track& track : given.history->tracks) {
        if (std::ranges::binary_search(track.commits, given.baseline.commit) &&
            std::ranges::count(given.runs, track.variant, &PlacedRun::variant) == 0)
            missing.append(track.variant);
    }
    missing.removeDuplicates();
    missing.removeAll(QString());
    if (!missing.isEmpty() && given.choices.variant.isEmpty())
        given.notices.push_back(
            {.text = Tr::tr("These variants were not checked, since the change has no run of them: %1.")
                         .arg(listed(missing))});
}

/// Among the runs of several variants, naming one chooses it. If no run is found to be of it, all are taken to be.
Runs ofChosenVariant(Runs runs, const GateCase& given)
{
    if (given.choices.variant.isEmpty())
        return runs;
    const RunPlacer anywhere(*given.history, given.baseline.commit);
    const RunPlacer chosen(*given.history, given.baseline.commit, given.choices.variant);
    Runs own = runs;
    std::erase_if(own, [&](const RunPtr& run) { return anywhere.place(run).variant != chosen.place(run).variant; });
    return own.empty() ? runs : own;
}

void placeRuns(GateCase& given, const Runs& all)
{
    const RunPlacer placer(*given.history, given.baseline.commit, given.choices.variant);
    std::map<QString, Runs> byVariant;
    for (const RunPtr& run : all) {
        given.runs.push_back(placer.place(run));
        byVariant[given.runs.back().variant].push_back(run);
    }
    for (auto& [variant, runs] : byVariant)
        runs = withoutCopies(runs);
    std::erase_if(given.runs,
                  [&](const PlacedRun& each) { return std::ranges::count(byVariant[each.variant], each.run) == 0; });
    if (const auto copies = std::ssize(all) - std::ssize(given.runs); copies > 0)
        given.notices.push_back({.text = Tr::tr("%1 did not count again.")
                                             .arg(counted(copies, Tr::tr("copy of a run"), Tr::tr("copies of runs")))});
    for (const auto& [variant, runs] : byVariant)
        std::ranges::move(mixtureWarnings({joinedCaption({Tr::tr("The change"), variant}), runs}),
                          std::back_inserter(given.notices));
    noteMissingSuites(given);
    noteMissingVariants(given);
    noteOtherSetup(given, placer);
}

} // namespace

OrProblem<GatePtr> evaluate(const CheckQuery& query, const RunSource& source, const RunSource& past,
                            const Cancellation& cancellation)
{
    const Side side = evaluate({query.change}, source, cancellation).front();
    Runs change = runsWhere(side.runs, &Run::isBenchmarkRun);
    std::ranges::stable_sort(change, {}, &Run::startTime);
    const auto refuse = [&](const QString& cause) { return Problem{.path = side.name, .cause = cause}; };
    if (change.empty())
        return refuse(Tr::tr("has no benchmark results"));
    const auto [history, repositoryProblem] = historyAlignedWith(change, query.history, past, cancellation);
    if (repositoryProblem)
        return *repositoryProblem;
    if (const QString fault = faultOfTracks(*history, {.variant = query.choices.variant}); !fault.isEmpty())
        return refuse(fault);

    const Timeline& timeline = history->timeline;
    const QString& repository = query.history.choices.repository;
    const std::optional<Notice> leftOut = dropEarlierCode(change, timeline);
    const int ownPlace = ownPlaceOf(change, timeline);
    GateCase given{history,
                   newestBefore(ownPlace, timeline),
                   {},
                   query.choices,
                   {query.history.metric, query.history.names},
                   query.history.choices.rules};
    try {
        if (!repository.isEmpty() && timeline.order != CommitOrder::Ancestry)
            throw GitError(Tr::tr("does not know the history's commits; a shallow clone lacks them"));
        // A library's graph lacks a change that was not added to it, which is then judged as without a repository.
        const RepositoryPtr graph =
            timeline.order == CommitOrder::Ancestry ? repositoryFor(repository, runsOf(timeline.commits)) : nullptr;
        if (graph && (!repository.isEmpty() || !graph->resolve({change.back()->commit.id}).front().isEmpty()))
            given.baseline = atMergeBase(*change.back(), ownPlace, timeline, *graph);
    } catch (const GitError& error) {
        return problemOf(repository, error);
    }
    if (given.baseline.commit < 0)
        return refuse(Tr::tr("no commit of the main line before it has runs"));
    addAccepted(given, query.annotations, ownPlace);
    if (leftOut)
        given.notices.push_back(*leftOut);
    placeRuns(given, ofChosenVariant(change, given));
    return std::make_shared<const Gate>(judgeChange(std::move(given)));
}

} // namespace benchlens
