#include "analysis/history/timeline.h"

#include "analysis/side.h"
#include "base/text.h"

#include <QRegularExpression>
#include <QSet>

#include <algorithm>
#include <array>

namespace benchlens {
namespace {

constexpr size_t numericOrders = static_cast<size_t>(CommitOrder::Name);

struct Sortable {
    TimelineCommit commit;
    std::array<std::optional<double>, numericOrders> keys; ///< by CommitOrder

    std::optional<double>& key(CommitOrder order) { return keys.at(static_cast<size_t>(order)); }
    std::optional<double> key(CommitOrder order) const
    {
        return order == CommitOrder::Name ? 0 : keys.at(static_cast<size_t>(order));
    }
};

bool isHash(const QString& id)
{
    static const QRegularExpression hash("^(?=.*[a-f])[0-9a-f]{7,}$");
    return id.contains(hash);
}

/// Each id's longest spelling, since some runs may record a hash abbreviated.
QHash<QString, QString> fullIds(const Runs& runs, const std::optional<GitCommits>& repository)
{
    QStringList ids;
    for (const RunPtr& run : runs)
        ids.append(run->commitOrFolder());
    ids.removeDuplicates();
    std::ranges::sort(ids, std::greater());
    QHash<QString, QString> full;
    QString longer;
    for (const QString& id : ids) {
        if (!longer.startsWith(id) || id.size() < 7 || !isHash(longer))
            longer = id;
        full.insert(id, repository && repository->contains(id) ? repository->value(id).hash : longer);
    }
    return full;
}

void keepEarliest(std::optional<double>& kept, const std::optional<double>& value)
{
    if (value && (!kept || *value < *kept))
        kept = value;
}

std::vector<Sortable> groupByCommit(const Runs& runs, const std::optional<GitCommits>& repository)
{
    const QHash<QString, QString> full = fullIds(runs, repository);
    std::vector<Sortable> all;
    QHash<QString, size_t> places;
    for (const RunPtr& run : runs) {
        const QString id = full[run->commitOrFolder()];
        if (!places.contains(id)) {
            places.insert(id, all.size());
            all.push_back({{id, run->commit.subject}});
        }
        Sortable& each = all[places[id]];
        each.commit.runs.push_back(run);
        keepEarliest(each.key(CommitOrder::Changelist), run->commit.changelist);
        keepEarliest(each.key(CommitOrder::CommitDate), run->commit.date);
        keepEarliest(each.key(CommitOrder::StartTime), run->startTime);
        if (repository && repository->contains(run->commitOrFolder())) {
            const GitCommit known = repository->value(run->commitOrFolder());
            each.commit = {id, known.subject, known.author, known.tags, {}, std::move(each.commit.runs)};
            each.key(CommitOrder::Ancestry) = known.order;
            each.key(CommitOrder::CommitDate) = known.date;
        }
        each.commit.date =
            each.key(CommitOrder::CommitDate) ? each.key(CommitOrder::CommitDate) : each.key(CommitOrder::StartTime);
    }
    return all;
}

/// Where some runs record a commit, a folder stands for one only if it is named like one.
Runs straysAmong(const Runs& runs, const std::optional<GitCommits>& repository)
{
    QSet<QString> recorded;
    for (const RunPtr& run : runs)
        recorded.insert(run->commit.id);
    recorded.remove({});
    return runsWhere(recorded.isEmpty() ? Runs() : runs, [&](const Run& run) {
        const QString& name = run.commitOrFolder();
        return !recorded.contains(name) && !isHash(name.section(u'.', 0, 0)) &&
               !(repository && repository->contains(name));
    });
}

CommitOrder bestOrder(const std::vector<Sortable>& all)
{
    const auto countWith = [&](CommitOrder order) {
        return std::ranges::count_if(all, [&](const Sortable& each) { return each.key(order).has_value(); });
    };
    if (countWith(CommitOrder::Ancestry) > 0)
        return CommitOrder::Ancestry;
    // One stray file must not throw a whole history back on its names.
    for (const double share : {1.0, 0.75}) {
        for (const CommitOrder order : {CommitOrder::Changelist, CommitOrder::CommitDate, CommitOrder::StartTime}) {
            const auto isLikeFirst = [&](const Sortable& each) { return each.key(order) == all.front().key(order); };
            const bool tellsApart = all.size() < 2 || !std::ranges::all_of(all, isLikeFirst);
            if (tellsApart && static_cast<double>(countWith(order)) >= share * static_cast<double>(all.size()))
                return order;
        }
    }
    return CommitOrder::Name;
}

const QString& sortingName(const TimelineCommit& commit)
{
    return isHash(commit.id) ? commit.runs.front()->name : commit.id;
}

/// A commit without the key goes after the last one that was run before it, or else to the end.
void guessPlaces(std::vector<Sortable>& all, CommitOrder order)
{
    std::ranges::stable_sort(all, {},
                             [](const Sortable& each) { return each.key(CommitOrder::StartTime).value_or(HUGE_VAL); });
    double latest = -HUGE_VAL;
    for (Sortable& each : all) {
        each.commit.isPlaced = std::as_const(each).key(order).has_value();
        if (each.commit.isPlaced)
            latest = *std::as_const(each).key(order);
        else
            each.key(order) = each.key(CommitOrder::StartTime) ? latest : HUGE_VAL;
    }
}

QStringList warningsOf(const Timeline& timeline, bool hasRepository)
{
    QStringList warnings;
    QStringList unplaced;
    for (const TimelineCommit& commit : timeline.commits) {
        if (!commit.isPlaced)
            unplaced.append(commit.label());
    }
    if (hasRepository && timeline.order != CommitOrder::Ancestry)
        warnings.append(Tr::tr("The repository knows none of these commits."));
    if (!unplaced.isEmpty()) {
        const char* text =
            timeline.order == CommitOrder::Ancestry
                ? QT_TRANSLATE_NOOP("Tr", "Unknown to the repository, so drawn apart and part of no step: %1.")
                : QT_TRANSLATE_NOOP("Tr", "With nothing to order them by, drawn apart and part of no step: %1.");
        warnings.append(Tr::tr(text).arg(listed(unplaced, 5)));
    }
    QStringList strays;
    for (const RunPtr& run : timeline.withoutCommit)
        strays.append(run->name);
    if (!strays.isEmpty())
        warnings.append(Tr::tr("Left out, since they record no commit and other runs do: %1.").arg(listed(strays)));
    const auto isNamedByHash = [](const TimelineCommit& commit) {
        return isHash(commit.runs.front()->origin.topName.section(u'.', 0, 0));
    };
    if (timeline.order == CommitOrder::Name && timeline.commits.size() > 1 &&
        std::ranges::all_of(timeline.commits, isNamedByHash))
        warnings.append(Tr::tr("The names are hashes, whose order means nothing: give the repository."));
    return warnings;
}

} // namespace

QString TimelineCommit::describe() const
{
    QStringList lines = {(label() + u' ' + tags.join(u' ')).trimmed(), subject,
                         (author + "  " + (date ? formatTime(*date) : QString())).trimmed()};
    lines.removeAll(QString());
    return lines.join(u'\n');
}

const char* orderKey(CommitOrder order)
{
    constexpr std::array keys = {"ancestry", "changelist", "commit_date", "start_time", "name"};
    return keys.at(static_cast<size_t>(order));
}

QString Timeline::describe() const
{
    constexpr std::array names = {QT_TRANSLATE_NOOP("Tr", "git ancestry"), QT_TRANSLATE_NOOP("Tr", "changelist number"),
                                  QT_TRANSLATE_NOOP("Tr", "commit date"), QT_TRANSLATE_NOOP("Tr", "start time"),
                                  QT_TRANSLATE_NOOP("Tr", "name")};
    return Tr::tr("%1, in order of %2")
        .arg(counted(std::ssize(commits), Tr::tr("commit"), Tr::tr("commits")),
             Tr::tr(names.at(static_cast<size_t>(order))));
}

Timeline timelineOf(const Runs& runs, const std::optional<GitCommits>& repository)
{
    const Runs strays = straysAmong(runs, repository);
    QSet<const Run*> leftOut;
    for (const RunPtr& run : strays)
        leftOut.insert(run.get());
    std::vector<Sortable> all =
        groupByCommit(runsWhere(runs, [&](const Run& run) { return !leftOut.contains(&run); }), repository);
    Timeline timeline{.order = bestOrder(all)};
    guessPlaces(all, timeline.order);
    std::ranges::sort(all, [&](const Sortable& left, const Sortable& right) {
        const auto keysOf = [&](const Sortable& each) {
            return std::pair(each.key(timeline.order),
                             timeline.order == CommitOrder::Name ? 0 : each.key(CommitOrder::StartTime));
        };
        return keysOf(left) == keysOf(right) ? naturalLess(sortingName(left.commit), sortingName(right.commit))
                                             : keysOf(left) < keysOf(right);
    });
    for (Sortable& each : all)
        timeline.commits.push_back(std::move(each.commit));
    timeline.withoutCommit = strays;
    timeline.warnings = warningsOf(timeline, repository.has_value());
    return timeline;
}

} // namespace benchlens
