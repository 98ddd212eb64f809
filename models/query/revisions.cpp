#include "query/revisions.h"

#include "base/text.h"
#include "query/run_groups.h"
#include "vcs/commit_graph.h"
#include "vcs/commit_lookup.h"

#include <QDateTime>

#include <algorithm>
#include <map>
#include <set>

namespace benchlens {
namespace {

class Unresolved : public std::exception
{
public:
    Unresolved(const QString& revision, const QString& cause)
        : problem{.path = revision, .cause = cause, .wasNamed = true}
    {
    }

    Problem problem;
};

struct Revision {
    QString name;
    std::vector<int> commits; ///< places on the timeline, rising; never empty
    QString branch;           ///< set for a branch: its tip, or without a repository its name
};

/// Asks the repository if there is one, and otherwise goes by what the runs record.
class RevisionLookup
{
public:
    RevisionLookup(const Timeline& timeline, const QString& repository)
        : m_timeline(timeline)
        , m_repository(timeline.order == CommitOrder::Ancestry ? repositoryFor(repository, runsOf(timeline.commits))
                                                               : nullptr)
    {
        for (const TimelineCommit& commit : timeline.commits)
            m_places.insert(commit.id, static_cast<int>(m_places.size()));
    }

    std::vector<Revision> sidesOf(const QStringList& names)
    {
        std::vector<Revision> all;
        for (const QString& name : names)
            all.push_back(name.contains("..") ? range(name) : single(name));
        if (all.size() == 1)
            all.insert(all.begin(), mainLineBefore(all.front()));
        else if (std::ranges::none_of(all, &QString::isEmpty, &Revision::branch))
            all.front() = mergeBase(all);
        for (const Revision& other : std::span(all).subspan(1)) {
            if (other.commits == all.front().commits)
                throw Unresolved(other.name, Tr::tr("has no runs but those of the base, %1").arg(all.front().name));
        }
        return all;
    }

    /// The place of that commit, or else of its nearest measured ancestor; -1 if it has none.
    int atOrBefore(const QString& name) const
    {
        if (const std::optional<int> place = m_timeline.find(name))
            return *place;
        if (m_repository)
            return nearestMeasured(hashOf(name));
        const std::vector<int> commits = recordedOn(name);
        if (commits.empty())
            throw Unresolved(name,
                             Tr::tr("no run records such a commit or branch; a repository would know more names"));
        return commits.back();
    }

    const QStringList& notes() const { return m_notes; }

private:
    QString labelOf(int place) const { return m_timeline.commits[place].label(); }

    QString hashOf(const QString& name) const
    {
        const QString hash = m_repository->resolve({name}).front();
        const QString tip = hash.isEmpty() ? m_repository->tipOfBranch(name) : hash;
        if (tip.isEmpty())
            throw Unresolved(name, Tr::tr("%1 has no such revision").arg(m_repository->name()));
        return tip;
    }

    /// The newest first.
    std::vector<int> measuredAmong(const QString& tip, const QString& excluded = {}) const
    {
        std::vector<int> places;
        for (const QString& hash : m_repository->firstParents(tip, excluded)) {
            if (m_places.contains(hash))
                places.push_back(m_places[hash]);
        }
        return places;
    }

    int nearestMeasured(const QString& hash) const
    {
        const std::vector<int> places = measuredAmong(hash);
        return places.empty() ? -1 : places.front();
    }

    std::vector<int> recordedOn(const QString& branch) const
    {
        std::vector<int> places;
        const auto isOnIt = [name = branchName(branch)](const RunPtr& run) {
            return !name.isEmpty() && run->commit.branch == name;
        };
        for (int place = 0; place < std::ssize(m_timeline.commits); ++place) {
            if (std::ranges::any_of(m_timeline.commits[place].runs, isOnIt))
                places.push_back(place);
        }
        return places;
    }

    Revision single(const QString& name)
    {
        const int place = atOrBefore(name);
        if (place < 0)
            throw Unresolved(name, Tr::tr("neither it nor any of its ancestors has runs"));
        if (!m_repository)
            return {name, {place}, m_timeline.find(name) ? QString() : name};
        const QString tip = m_repository->tipOfBranch(name);
        const bool isMeasured = m_timeline.find(name) || m_timeline.commits[place].id == hashOf(name);
        if (!isMeasured && tip.isEmpty())
            throw Unresolved(name, Tr::tr("has no runs; its nearest ancestor that has some is %1").arg(labelOf(place)));
        if (!isMeasured)
            m_notes.append(
                Tr::tr("The tip of %1 has no runs, so its ancestor %2 stands for it.").arg(name, labelOf(place)));
        return {shortCommit(name), {place}, tip};
    }

    Revision range(const QString& name) const
    {
        const QStringList ends = name.split("..");
        if (ends.size() != 2 || ends.contains(QString()) || name.contains("..."))
            throw Unresolved(name, Tr::tr("a range is written A..B, for the commits after A up to B"));
        std::vector<int> places;
        if (!m_repository) {
            const int last = atOrBefore(ends[1]);
            const TimelineCommit& end = m_timeline.commits[last];
            for (int place = atOrBefore(ends[0]) + 1; place <= last; ++place) {
                const TimelineCommit& commit = m_timeline.commits[place];
                if (end.isOnMainLine ? commit.formsSteps() : commit.branch == end.branch)
                    places.push_back(place);
            }
        } else {
            places = measuredAmong(hashOf(ends[1]), hashOf(ends[0]));
            std::ranges::sort(places);
        }
        if (places.empty())
            throw Unresolved(name, Tr::tr("no commit in this range has runs"));
        return {shortCommit(ends[0]) + ".." + shortCommit(ends[1]), places};
    }

    /// With a repository, a branch's commits stand right after their fork point.
    Revision mainLineBefore(const Revision& other)
    {
        const TimelineCommit& first = m_timeline.commits[other.commits.front()];
        const bool isGuessed = !m_repository && !first.isOnMainLine;
        int place = isGuessed ? recordedOn(first.branch).front() : other.commits.front();
        --place;
        while (place >= 0 && !m_timeline.commits[place].formsSteps())
            --place;
        if (place < 0)
            throw Unresolved(other.name, Tr::tr("no commit of the main line before it has runs"));
        if (isGuessed)
            noteGuess(place, other.name);
        else
            m_notes.append(Tr::tr("The base is %1, the last measured commit of the main line before %2.")
                               .arg(labelOf(place), other.name));
        return {labelOf(place), {place}};
    }

    void noteGuess(int place, const QString& branch)
    {
        m_notes.append(Tr::tr("The base is %1, the last commit measured before the first of %2. Give the repository "
                              "for the true merge base.")
                           .arg(labelOf(place), branch));
    }

    /// The first branch's own commit where the others have nothing beyond their merge base.
    Revision mergeBase(const std::vector<Revision>& branches)
    {
        const Revision& base = branches.front();
        int place = -1;
        if (!m_repository) {
            std::vector<int> earlier = recordedOn(base.branch);
            for (const Revision& other : std::span(branches).subspan(1))
                std::erase_if(earlier, [first = recordedOn(other.branch).front()](int each) { return each >= first; });
            if (earlier.empty())
                return base;
            place = earlier.back();
            noteGuess(place, branches[1].name);
            if (place == base.commits.front())
                return base;
        } else {
            QStringList tips;
            for (const Revision& branch : branches)
                tips.append(branch.branch);
            const QString hash = m_repository->mergeBase(tips);
            if (std::ranges::count(branches, hash, &Revision::branch) > 0)
                return base;
            place = nearestMeasured(hash);
            if (place < 0)
                throw Unresolved(
                    base.name,
                    Tr::tr("neither the merge base, %1, nor any of its ancestors has runs").arg(shortCommit(hash)));
            m_notes.append(m_timeline.commits[place].id == hash
                               ? Tr::tr("The base is the merge base, %1.").arg(labelOf(place))
                               : Tr::tr("The merge base, %1, has no runs, so its ancestor %2 is the base.")
                                     .arg(shortCommit(hash), labelOf(place)));
        }
        return {Tr::tr("%1 at %2").arg(base.name, labelOf(place)), {place}};
    }

    const Timeline& m_timeline;
    RepositoryPtr m_repository;
    QHash<QString, int> m_places;
    QStringList m_notes;
};

/// Presubmit runs measured more than their commit, so they count only where there are no others.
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
    } catch (const Unresolved& error) {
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
            throw Unresolved(query.revisions.join(", "), fault);
        RevisionLookup lookup(outline.history->timeline, query.choices.repository);
        RevisionSides sides = SideDealer(lookup.sidesOf(query.revisions), *outline.history, filter).deal();
        if (sides.bySetup.empty())
            throw Unresolved(query.revisions.join(", "),
                             Tr::tr("these have no runs of one and the same variant, on the chosen machines"));
        sides.notes = lookup.notes() + sides.notes;
        return sides;
    });
}

OrProblem<int> firstCommitSince(const QString& dateOrRevision, const Timeline& timeline, const QString& repository)
{
    static const QRegularExpression dated(R"(^\d{4}-\d\d(-|$))");
    if (timeline.find(dateOrRevision) || !dateOrRevision.contains(dated))
        return caught<int>(repository,
                           [&] { return RevisionLookup(timeline, repository).atOrBefore(dateOrRevision) + 1; });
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
