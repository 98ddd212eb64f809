#include "query/revisions.h"

#include "base/text.h"
#include "query/revision_lookup.h"
#include "query/run_groups.h"
#include "vcs/commit_lookup.h"

#include <QDateTime>

#include <algorithm>
#include <map>
#include <set>

namespace benchlens {
namespace {

/// Presubmit runs measured changes on top of their commit, so they count only where there are no others.
Runs runsAt(const TimelineCommit& commit)
{
    const Runs submitted = runsWhere(commit.runs, [](const Run& run) { return !run.isPresubmit; });
    return submitted.empty() ? commit.runs : submitted;
}

/// Deals the revisions' runs out to sets of sides that are comparable: of one variant, and on one machine class.
class SideDealer
{
public:
    SideDealer(const std::vector<Revision>& revisions, const History& history, const ReviewFilter& filter)
        : m_revisions(revisions)
        , m_history(history)
        , m_chosen(chosenTracks(history, filter))
    {
    }

    RevisionSides deal() &&
    {
        std::map<QString, std::set<QString>> machinesByVariant;
        for (const Revision& revision : m_revisions) {
            for (const RunPtr& run : runsOn(revision.commits, [](const Track&) { return true; }))
                machinesByVariant[trackOf(run).variant].insert(trackOf(run).machine);
        }
        for (const auto& [variant, machines] : machinesByVariant)
            dealVariant(variant, machines);
        return std::move(m_found);
    }

private:
    using TrackTest = std::function<bool(const Track&)>;

    const Track& trackOf(const RunPtr& run) const { return m_history.tracks[m_history.trackOfRun[run.get()]]; }

    Runs runsOn(const std::vector<int>& commits, const TrackTest& isWanted) const
    {
        Runs runs;
        for (const int commit : commits) {
            std::ranges::copy_if(
                runsAt(m_history.timeline.commits[commit]), std::back_inserter(runs),
                [&](const RunPtr& run) { return m_chosen[m_history.trackOfRun[run.get()]] && isWanted(trackOf(run)); });
        }
        return runs;
    }

    /// A job of the base may have failed, or run elsewhere.
    void standInForBase(Side& base, const QString& setup, const TrackTest& isWanted)
    {
        const std::vector<TimelineCommit>& commits = m_history.timeline.commits;
        const int last = m_revisions.front().commits.front();
        for (int place = last - 1; place >= 0 && commits[last].formsSteps() && base.runs.empty(); --place) {
            base.runs = commits[place].formsSteps() ? runsOn({place}, isWanted) : Runs();
            if (base.runs.empty())
                continue;
            m_found.notes.append(
                Tr::tr("%1 has no runs, so its ancestor %2 stands for it.").arg(base.name, commits[place].label()));
            base.name = joinedCaption({commits[place].label(), setup});
        }
    }

    /// Gives the name of a side that has no runs; without one, the sides are added.
    QString add(const QString& setup, const TrackTest& isWanted)
    {
        std::vector<Side> sides;
        sides.reserve(m_revisions.size());
        for (const Revision& revision : m_revisions)
            sides.push_back({joinedCaption({revision.name, setup}), runsOn(revision.commits, isWanted),
                             static_cast<int>(sides.size())});
        if (std::none_of(sides.begin() + 1, sides.end(), [](const Side& side) { return side.runs.empty(); }))
            standInForBase(sides.front(), setup, isWanted);
        if (const auto lacking = std::ranges::find_if(sides, &Runs::empty, &Side::runs); lacking != sides.end())
            return lacking->name;
        m_found.bySetup.push_back(std::move(sides));
        return {};
    }

    void dealVariant(const QString& variant, const std::set<QString>& machines)
    {
        const size_t countBefore = m_found.bySetup.size();
        for (const QString& machine : machines.size() > 1 ? machines : std::set<QString>()) {
            add(joinedCaption({variant, machine}),
                [&](const Track& track) { return track.variant == variant && track.machine == machine; });
        }
        if (m_found.bySetup.size() > countBefore)
            return;
        const QString lacking = add(variant, [&](const Track& track) { return track.variant == variant; });
        if (!lacking.isEmpty())
            m_found.notes.append(Tr::tr("%1 has no runs, so it is not compared.").arg(lacking));
        m_found.isPartial |= !lacking.isEmpty();
    }

    const std::vector<Revision>& m_revisions;
    const History& m_history;
    std::vector<bool> m_chosen;
    RevisionSides m_found;
};

/// Where the source is of one commit and the names are of its variants, as Criterion's saved baselines are.
std::optional<RevisionSides> variantsAsSides(const QStringList& names, const Timeline& timeline)
{
    const Runs runs = runsOf(timeline.commits);
    std::vector<Side> sides;
    for (const QString& name : recordedCommitCount(runs) < 2 ? names : QStringList())
        sides.push_back({name, runsCalled(name, runs), static_cast<int>(sides.size())});
    if (sides.size() < 2 || std::ranges::any_of(sides, &Runs::empty, &Side::runs))
        return std::nullopt;
    return RevisionSides{{sides}};
}

template <class Value>
OrProblem<Value> caught(const QString& repository, const auto& work)
{
    try {
        return work();
    } catch (const UnresolvedRevision& error) {
        return error.problem;
    } catch (const GitError& error) {
        return problemOf(repository, error);
    }
}

} // namespace

OrProblem<RevisionSides> evaluate(const RevisionsQuery& query, const RunSource& source,
                                  const Cancellation& cancellation)
{
    const HistoryAnswer outline = outlineOf(query.choices, source, cancellation);
    if (outline.repositoryProblem)
        return *outline.repositoryProblem;
    if (std::optional<RevisionSides> variants = variantsAsSides(query.revisions, outline.history->timeline))
        return std::move(*variants);
    return caught<RevisionSides>(query.choices.repository, [&] {
        const ReviewFilter filter{.variant = query.variant, .machine = query.machine};
        if (const QString fault = faultOfTracks(*outline.history, filter); !fault.isEmpty())
            throw UnresolvedRevision(query.revisions.join(", "), fault);
        const ComparedRevisions found =
            revisionsToCompare(query.revisions, outline.history->timeline, query.choices.repository);
        RevisionSides sides = SideDealer(found.revisions, *outline.history, filter).deal();
        if (sides.bySetup.empty())
            throw UnresolvedRevision(query.revisions.join(", "),
                                     Tr::tr("these have no runs of one and the same variant, on the chosen machines"));
        sides.notes = found.notes + sides.notes;
        return sides;
    });
}

OrProblem<int> firstCommitSince(const QString& dateOrRevision, const Timeline& timeline, const QString& repository)
{
    static const QRegularExpression dated(R"(^\d{4}-\d\d(-|$))");
    if (timeline.find(dateOrRevision) || !dateOrRevision.contains(dated))
        return caught<int>(repository, [&] { return placeAtOrBefore(dateOrRevision, timeline, repository) + 1; });
    // In UTC, as dates are shown.
    const QString whole = dateOrRevision + QString("0000-00-01T00:00:00Z").mid(dateOrRevision.size());
    const QDateTime date = QDateTime::fromString(whole, Qt::ISODate);
    if (!date.isValid())
        return Problem{.path = dateOrRevision, .cause = Tr::tr("is no date; write one as 2026-01-31")};
    if (std::ranges::none_of(timeline.commits, [](const TimelineCommit& each) { return each.date.has_value(); }))
        return Problem{.path = dateOrRevision, .cause = Tr::tr("the commits have no dates; name a revision")};
    const auto first = std::ranges::find_if(timeline.commits, [&](const TimelineCommit& commit) {
        return commit.formsSteps() && commit.date >= static_cast<double>(date.toSecsSinceEpoch());
    });
    return static_cast<int>(first - timeline.commits.begin());
}

} // namespace benchlens
