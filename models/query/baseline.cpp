#include "query/baseline.h"

#include "base/text.h"
#include "results/run_id.h"
#include "vcs/commit_graph.h"
#include "vcs/git.h"

#include <algorithm>

namespace benchlens {
namespace {

/// Whether it measured changes on top of its commit. That commit is then its base.
bool isUncommitted(const Run& run)
{
    const auto saysDirty = [](const Setting& setting) { return setting.value.endsWith("dirty", Qt::CaseInsensitive); };
    return run.isPresubmit || std::ranges::any_of(run.configuration.settings(), saysDirty);
}

} // namespace

int ownPlaceOf(const Runs& change, const Timeline& timeline)
{
    int place = static_cast<int>(timeline.commits.size());
    for (const RunPtr& run : change) {
        const auto isCopy = [&](const RunPtr& other) {
            return !other->isPresubmit && other->startTime == run->startTime && other->suite == run->suite &&
                   other->commit.id == run->commit.id && runId(*other) == runId(*run);
        };
        const bool isByName = !run->commit.id.isEmpty() && !isUncommitted(*run);
        for (int each = 0; each < place; ++each) {
            const TimelineCommit& commit = timeline.commits[each];
            if (commit.formsSteps() &&
                ((isByName && commit.isCalled(run->commit.id)) || std::ranges::any_of(commit.runs, isCopy)))
                place = each;
        }
    }
    return place;
}

Baseline newestBefore(int ownPlace, const Timeline& timeline)
{
    Baseline baseline{.commit = -1, .distances = std::vector<int>(timeline.commits.size())};
    for (int place = ownPlace - 1, distance = 0; place >= 0; --place) {
        if (!timeline.commits[place].formsSteps())
            continue;
        baseline.commit = std::max(baseline.commit, place);
        baseline.distances[place] = distance++;
    }
    return baseline;
}

Baseline atMergeBase(const Run& newest, int ownPlace, const Timeline& timeline, const Repository& repository)
{
    const bool hasCommit = !newest.commit.id.isEmpty();
    const QString own = repository.resolve({hasCommit ? newest.commit.id : "HEAD"}).front();
    if (own.isEmpty())
        throw GitError(Tr::tr("lacks the change's commit, %1; fetch it").arg(newest.commit.id));
    const QString mergeBase = repository.mergeBase({own, repository.resolve({timeline.mainLine}).front()});
    QStringList line = repository.firstParents(mergeBase);
    // A commit of the main line is judged at its parent.
    if (mergeBase == own && hasCommit && !isUncommitted(newest))
        line.removeFirst();
    QHash<QString, int> distances;
    for (const QString& hash : std::as_const(line))
        distances.insert(hash, static_cast<int>(distances.size()));
    Baseline baseline{-1, line.value(0)};
    for (int place = 0; place < ownPlace; ++place) {
        baseline.distances.push_back(distances.value(timeline.commits[place].id, -1));
        if (baseline.distances.back() >= 0 && timeline.commits[place].formsSteps())
            baseline.commit = place;
    }
    return baseline;
}

std::optional<Notice> dropEarlierCode(Runs& change, const Timeline& timeline)
{
    const auto isOfMainLine = [&](const RunPtr& run) {
        const std::optional<int> place = isUncommitted(*run) ? std::nullopt : timeline.find(run->commit.id);
        return place && timeline.commits[*place].formsSteps();
    };
    const bool hasOwnRuns = !std::ranges::all_of(change, isOfMainLine);
    const TimelineCommit newest{change.back()->commit.id};
    const auto dropped = std::erase_if(change, [&](const RunPtr& run) {
        if (timeline.order == CommitOrder::Ancestry && !newest.id.isEmpty() && !run->commit.id.isEmpty())
            return !newest.isCalled(run->commit.id);
        return hasOwnRuns && isOfMainLine(run);
    });
    if (dropped == 0)
        return {};
    return Notice{Notice::Kind::Warning,
                  Tr::tr("Left out: %1 of other commits than the change's.")
                      .arg(counted(static_cast<qint64>(dropped), Tr::tr("run"), Tr::tr("runs")))};
}

} // namespace benchlens
