#include "query/revision_lookup.h"

#include "analysis/side.h"
#include "base/text.h"
#include "vcs/repository.h"

#include <QHash>

#include <algorithm>
#include <span>

namespace benchlens {
namespace {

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
                throw UnresolvedRevision(other.name,
                                         Tr::tr("has no runs but those of the base, %1").arg(all.front().name));
        }
        return all;
    }

    int atOrBefore(const QString& name) const
    {
        if (const std::optional<int> place = m_timeline.find(name))
            return *place;
        if (m_repository)
            return nearestMeasured(hashOf(name));
        const std::vector<int> commits = recordedOn(name);
        if (commits.empty())
            throw UnresolvedRevision(
                name, Tr::tr("no run records such a commit or branch; a repository would know more names"));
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
            throw UnresolvedRevision(name, Tr::tr("%1 has no such revision").arg(m_repository->name()));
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
            throw UnresolvedRevision(name, Tr::tr("neither it nor any of its ancestors has runs"));
        if (!m_repository)
            return {name, {place}, m_timeline.find(name) ? QString() : name};
        const QString tip = m_repository->tipOfBranch(name);
        const bool isMeasured = m_timeline.find(name) || m_timeline.commits[place].id == hashOf(name);
        if (!isMeasured && tip.isEmpty())
            throw UnresolvedRevision(
                name, Tr::tr("has no runs; its nearest ancestor that has some is %1").arg(labelOf(place)));
        if (!isMeasured)
            m_notes.append(
                Tr::tr("The tip of %1 has no runs, so its ancestor %2 stands for it.").arg(name, labelOf(place)));
        return {shortCommit(name), {place}, tip};
    }

    Revision range(const QString& name) const
    {
        const QStringList ends = name.split("..");
        if (ends.size() != 2 || ends.contains(QString()) || name.contains("..."))
            throw UnresolvedRevision(name, Tr::tr("a range is written A..B, for the commits after A up to B"));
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
            throw UnresolvedRevision(name, Tr::tr("no commit in this range has runs"));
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
            throw UnresolvedRevision(other.name, Tr::tr("no commit of the main line before it has runs"));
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
                throw UnresolvedRevision(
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

} // namespace

ComparedRevisions revisionsToCompare(const QStringList& names, const Timeline& timeline, const QString& repository)
{
    RevisionLookup lookup(timeline, repository);
    std::vector<Revision> revisions = lookup.sidesOf(names);
    return {std::move(revisions), lookup.notes()};
}

int placeAtOrBefore(const QString& name, const Timeline& timeline, const QString& repository)
{
    return RevisionLookup(timeline, repository).atOrBefore(name);
}

} // namespace benchlens
