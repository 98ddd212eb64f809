#include "analysis/history/timeline.h"

#include "analysis/history/main_line.h"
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
        full.insert(id, repository && repository->byId.contains(id) ? repository->byId.value(id).hash : longer);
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
        keepEarliest(each.key(CommitOrder::Changelist),
                     run->commit.changelist ? run->commit.changelist : run->commit.number);
        keepEarliest(each.key(CommitOrder::CommitDate), run->commit.date);
        keepEarliest(each.key(CommitOrder::StartTime), run->startTime);
        if (repository && repository->byId.contains(run->commitOrFolder())) {
            const GitCommit known = repository->byId.value(run->commitOrFolder());
            each.commit = {id, known.subject, known.author, known.tags, {}, std::move(each.commit.runs)};
            each.commit.isOnMainLine = known.forkPoint == known.hash;
            each.commit.branch = each.commit.isOnMainLine ? repository->mainLine : known.branch;
            each.commit.forkPoint = each.commit.isOnMainLine ? QString() : known.forkPoint;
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
               !(repository && repository->byId.contains(name));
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
        strays.append(run->name.section(u'/', -2));
    if (!strays.isEmpty())
        warnings.append(Tr::tr("These runs are left out, because they record no commit: %1.")
                            .arg(listed(strays, strays.size() > 3 ? 1 : 3)));
    const auto isNamedByHash = [](const TimelineCommit& commit) {
        return isHash(commit.runs.front()->origin.topName.section(u'.', 0, 0));
    };
    if (timeline.order == CommitOrder::Name && timeline.commits.size() > 1 &&
        std::ranges::all_of(timeline.commits, isNamedByHash))
        warnings.append(Tr::tr("The names are hashes, whose order means nothing: give the repository."));
    QStringList standIns;
    for (const TimelineCommit& commit : timeline.commits) {
        if (commit.runs.front()->commit.id.isEmpty())
            standIns.append(commit.id);
    }
    if (timeline.order != CommitOrder::Ancestry && standIns.size() > 2 &&
        standIns.size() == std::ssize(timeline.commits) && !lookLikeSequence(standIns))
        warnings.append(Tr::tr("No run records a commit, so these are taken for commits: %1. If they are alternatives, "
                               "compare them instead.")
                            .arg(listed(standIns)));
    return warnings;
}

} // namespace

QString TimelineCommit::describe() const
{
    QStringList lines = {(label() + u' ' + tags.join(u' ')).trimmed(), subject,
                         (author + "  " + (date ? formatTime(*date) : QString())).trimmed()};
    if (!isOnMainLine)
        lines.append(
            joinedCaption({branch.isEmpty() ? Tr::tr("off the main line") : Tr::tr("on %1").arg(branch),
                           forkPoint.isEmpty() ? QString() : Tr::tr("forked at %1").arg(shortCommit(forkPoint))}));
    lines.removeAll(QString());
    return lines.join(u'\n');
}

bool TimelineCommit::isCalled(const QString& name) const
{
    constexpr qsizetype shortestHash = 7;
    const bool abbreviates = std::min(id.size(), name.size()) >= shortestHash &&
                             ((id.startsWith(name) && isHash(id)) || (name.startsWith(id) && isHash(name)));
    return id == name || abbreviates || tags.contains(name);
}

std::optional<int> Timeline::find(const QString& name) const
{
    const auto isNamed = [&](const TimelineCommit& commit) { return commit.isCalled(name); };
    auto found = std::ranges::find(commits, name, &TimelineCommit::id);
    if (found == commits.end() && std::ranges::count_if(commits, isNamed) == 1)
        found = std::ranges::find_if(commits, isNamed);
    return found == commits.end() ? std::nullopt : std::optional<int>(found - commits.begin());
}

bool lookLikeSequence(const QStringList& names)
{
    QHash<QString, qsizetype> counts; // by the text before the first digit
    qsizetype most = 0;
    for (const QString& name : names) {
        const auto* digit = std::ranges::find_if(name, isDigit);
        const QString prefix = isHash(name.section(u'.', 0, 0)) ? QString() : name.first(digit - name.begin());
        most = std::max(most, ++counts[prefix]);
    }
    // A hash after a common prefix may begin with a letter.
    static const QRegularExpression hashInside("(?=[a-f]*\\d)[0-9a-f]{7,}");
    return 2 * std::max(most, names.filter(hashInside).size()) > names.size();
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
    const auto onLine = std::ranges::count_if(commits, &TimelineCommit::isOnMainLine);
    QString count = counted(onLine, Tr::tr("commit"), Tr::tr("commits"));
    if (onLine < std::ssize(commits))
        count = Tr::tr("%1 of %2 and %3 off it").arg(count, mainLine, asText(std::ssize(commits) - onLine));
    return Tr::tr("%1, in order of %2").arg(count, Tr::tr(names.at(static_cast<size_t>(order))));
}

Timeline timelineOf(const Runs& runs, const std::optional<GitCommits>& repository, const QString& branch)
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
            // A rebase gives many commits one date.
            const bool isByDate = timeline.order == CommitOrder::CommitDate;
            return std::tuple(each.key(timeline.order),
                              isByDate ? each.key(CommitOrder::Changelist).value_or(HUGE_VAL) : 0,
                              timeline.order == CommitOrder::Name ? 0 : each.key(CommitOrder::StartTime));
        };
        return keysOf(left) == keysOf(right) ? naturalLess(sortingName(left.commit), sortingName(right.commit))
                                             : keysOf(left) < keysOf(right);
    });
    for (Sortable& each : all)
        timeline.commits.push_back(std::move(each.commit));
    timeline.withoutCommit = strays;
    timeline.warnings = warningsOf(timeline, repository.has_value());
    if (timeline.order == CommitOrder::Ancestry)
        timeline.mainLine = repository->mainLine;
    else
        followRecordedBranch(timeline, branch);
    nameRecordedBranches(timeline);
    return timeline;
}

} // namespace benchlens
