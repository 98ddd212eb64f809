#include "workspace/library_work.h"

#include "base/paths.h"
#include "base/text.h"
#include "formats/stored/run_encoding.h"
#include "sources/library/library_runs.h"
#include "workspace/workspace_file.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace benchlens {
namespace {

/// Where a kind of entry lies in a workspace file, whose JSON a library keeps item by item.
struct SharedKind {
    const char* kind;
    const char* section;
    const char* key;
    QJsonValue::Type holder; ///< Undefined for a single value
};

constexpr auto sharedKinds =
    std::to_array<SharedKind>({{"event", "history", "triage", QJsonValue::Array},
                               {"note", "history", "notes", QJsonValue::Array},
                               {"benchmark", "history", "benchmarks", QJsonValue::Object},
                               {"join", "history", "joins", QJsonValue::Array},
                               {"split", "history", "split_by", QJsonValue::Undefined},
                               {"rename", "matching", "renames", QJsonValue::Array},
                               {"default_threshold", "metrics", "threshold", QJsonValue::Undefined},
                               {"threshold", "metrics", "thresholds", QJsonValue::Object},
                               {"direction", "metrics", "directions", QJsonValue::Object}});

QString jsonTextOf(const QJsonValue& value)
{
    return QString(QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact)).sliced(1).chopped(1);
}

QString subjectOfItem(const QJsonValue& item)
{
    if (item.isString())
        return item.toString();
    if (item["state"].isString())
        return TriageRecord{.kind = item["kind"].toString(),
                            .commit = item["commit"].toString(),
                            .benchmarks = {item["benchmarks"][0].toString()}}
            .key();
    return jsonTextOf(QJsonArray{item["at"], item["suite"], item["benchmark"], item["metric"], item["setup"]});
}

QJsonObject workJsonOf(const SavedWork& work)
{
    return QJsonDocument::fromJson(workspaceJson(work, QDir::rootPath())).object();
}

TriageEntries entriesOf(const SavedWork& work, const QString& location, std::span<const LibraryEntry> runs)
{
    const QJsonObject json = workJsonOf(sharedPartOf(work));
    const QJsonObject usual = workJsonOf({});
    TriageEntries entries;
    for (const auto& [kind, section, key, holder] : sharedKinds) {
        const QJsonValue value = json[section].toObject()[key];
        if (holder == QJsonValue::Undefined && value != usual[section].toObject()[key])
            entries.insert({kind, key}, {jsonTextOf(value)});
        for (const QJsonValue item : holder == QJsonValue::Array ? value.toArray() : QJsonArray())
            entries.insert({kind, subjectOfItem(item)}, {jsonTextOf(item)});
        for (const QString& name : value.toObject().keys())
            entries.insert({kind, name}, {jsonTextOf(value[name])});
    }
    for (const LibraryEntry& run : runs) {
        if (work.history.excludedRuns.contains(run.keyIn(location)))
            entries.insert({"exclusion", run.id}, {"true"});
    }
    return entries;
}

SavedWork workOf(const TriageEntries& entries, const QString& location, std::span<const LibraryEntry> runs)
{
    QJsonObject json = workJsonOf({});
    for (const auto& [kind, section, key, holder] : sharedKinds) {
        QJsonArray list;
        QJsonObject members;
        for (auto each = entries.lowerBound({kind, {}}); each != entries.end() && each.key().first == kind; ++each) {
            list.append(each->value());
            members[each.key().second] = list.last();
        }
        QJsonObject part = json[section].toObject();
        if (!list.isEmpty())
            part[key] = holder == QJsonValue::Array ? list : holder == QJsonValue::Object ? members : list.at(0);
        json[section] = part;
    }
    OrProblem<SavedWork> parsed = parseWorkspace(QJsonDocument(json).toJson(QJsonDocument::Compact), QDir::rootPath());
    if (const auto* problem = std::get_if<Problem>(&parsed))
        throw LibraryError(location, Tr::tr("its triage is damaged: %1").arg(problem->cause));
    auto& work = std::get<SavedWork>(parsed);
    work.sources.opened = {{{location}}};
    for (const LibraryEntry& run : runs) {
        if (entries.contains({"exclusion", run.id}))
            work.history.excludedRuns.insert(run.keyIn(location));
    }
    return std::move(work);
}

bool hasExclusions(const TriageEntries& entries)
{
    return std::ranges::any_of(entries.keys(), [](const auto& key) { return key.first == "exclusion"; });
}

} // namespace

QString libraryAmong(const Sources& sources)
{
    const QStringList paths = sources.paths();
    const auto found = std::ranges::find_if(paths, isLibrary);
    return found == paths.end() ? QString() : *found;
}

SavedWork readLibraryWork(const QString& location)
{
    Library library(location);
    const TriageEntries entries = library.triage();
    return workOf(entries, location, hasExclusions(entries) ? library.entries() : std::vector<LibraryEntry>());
}

TriageEntries editLibraryWork(const QString& location, const std::function<void(SavedWork&)>& edit)
{
    Library library(location);
    TriageEntries replaced;
    library.editTriage([&](TriageEntries& entries) {
        const std::vector<LibraryEntry> runs = library.entries();
        SavedWork work = workOf(entries, location, runs);
        const TriageEntries understood = entriesOf(work, location, runs); // a newer Benchlens may have written more
        edit(work);
        const TriageEntries wanted = entriesOf(work, location, runs);
        for (const auto& [key, entry] : understood.asKeyValueRange()) {
            if (wanted.value(key).said != entry.said)
                replaced.insert(key, entries.take(key));
        }
        for (const auto& [key, entry] : wanted.asKeyValueRange()) {
            if (understood.value(key).said != entry.said)
                entries.insert(key, entry);
        }
    });
    return replaced;
}

QString storeLibraryEvents(const QString& location, std::vector<Problem>& problems)
{
    SavedWork work = readLibraryWork(location);
    work.sources.opened.front().options.extent = {.mostResultsHeld = resultsHeldInMemory()};
    const Loaded loaded = loadSources(work.sources);
    if (const auto loss = std::ranges::find_if(loaded.problems, &Problem::isLoss); loss != loaded.problems.end())
        throw LibraryError(location, loss->cause);
    problems = loaded.problems;
    const Review review = reviewOf(evaluate(work.historyQuery({}), LoadedRuns(loaded.runs)).history, work.annotations);
    Library(location).replaceEvents(review);
    return Tr::tr("Stored %1 in the table 'events' of %2.")
        .arg(counted(std::ssize(review.events), Tr::tr("event"), Tr::tr("events")), libraryLabel(location));
}

SavedWork sharedPartOf(const SavedWork& work)
{
    SavedWork shared;
    shared.annotations = work.annotations;
    shared.metrics = work.metrics;
    shared.comparing.names.renames = work.comparing.names.renames;
    shared.history = {.splitBy = work.history.splitBy,
                      .excludedRuns = work.history.excludedRuns,
                      .rules = work.history.rules,
                      .joins = work.history.joins};
    return shared;
}

QByteArray sharedContentOf(const SavedWork& work)
{
    QStringList lines = work.history.excludedRuns.values();
    lines.sort();
    const TriageEntries entries = entriesOf(work, {}, {});
    for (const auto& [key, entry] : entries.asKeyValueRange())
        lines << key.first << key.second << entry.said;
    return lines.join(u'\n').toUtf8();
}

void takeSharedPart(const SavedWork& shared, SharedChoices& target)
{
    target.annotations = shared.annotations;
    target.metrics = shared.metrics;
    target.comparing.names.renames = shared.comparing.names.renames;
    target.history = {target.history.repository, shared.history.splitBy, shared.history.excludedRuns,
                      target.history.branch,     shared.history.rules,   shared.history.joins};
}

void moveExclusionsInto(const QString& location, const Runs& open, SavedWork& work)
{
    QSet<QString> ids;
    for (const RunPtr& run : open) {
        if (!isAtOrBelow(run->origin.path, location) && work.history.excludedRuns.contains(originKey(*run)))
            ids.insert(libraryIdOf(withoutSecrets(*run)));
    }
    for (const LibraryEntry& entry : ids.isEmpty() ? std::vector<LibraryEntry>() : Library(location).entries()) {
        if (ids.contains(entry.id))
            work.history.excludedRuns.insert(entry.keyIn(location));
    }
}

} // namespace benchlens
