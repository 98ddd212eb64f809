#include "sources/library/library_runs.h"

#include "analysis/history/variants.h"
#include "analysis/machines/impact.h"
#include "analysis/machines/machine_class.h"
#include "analysis/tensors/named_tensors.h"
#include "base/paths.h"
#include "base/text.h"
#include "formats/stored/run_encoding.h"
#include "results/run_id.h"
#include "results/tuning.h"
#include "sources/files/rereading.h"

#include <QCryptographicHash>
#include <QDir>
#include <QtConcurrentMap>

#include <numeric>

namespace benchlens {
namespace {

/// The others, such as the load, differ from run to run, and would make every set-up one of its own.
bool lastsFromRunToRun(Name key)
{
    thread_local QHash<Name, bool> known;
    const auto found = known.constFind(key);
    return found != known.cend()
               ? *found
               : *known.insert(key, mayAffectTimings(key.text()) || mayTellVariants(key.text()) ||
                                        key == Name("run.executable") || key.text().startsWith("platform."));
}

/// With the folders below the working one, since they may name its variant.
QString keptPathOf(const Run& run)
{
    const QString relative = QDir().relativeFilePath(QFileInfo(run.origin.path).absoluteFilePath());
    const bool isBelow =
        !relative.startsWith("..") && relative != "." && !run.origin.files.empty() && !isServerUrl(run.origin.path);
    return isBelow ? relative : run.name.section(" #", 0, 0);
}

StoredRun storedRunOf(const Run& given, RunPacker& packer)
{
    const auto run = std::make_shared<const Run>(withoutSecrets(given));
    const bool hasMachine = run->isBenchmarkRun() && !machineClassOf(*run).isUnknown();
    return {
        {0, libraryIdOf(*run), run->name, keptPathOf(*run), run->origin.kind, run->suite.text(), run->commit.id,
         run->commit.branch, run->configuration.text(pullRequestKey), run->variant(),
         hasMachine ? groupByMachine({run}).labels.front() : QString(),
         run->startTime ? std::optional(static_cast<qint64>(std::clamp(*run->startTime, -1e15, 1e15))) : std::nullopt,
         static_cast<int>(run->measurements.benchmarks().size()), currentUser(), QDateTime::currentSecsSinceEpoch(),
         stampOf(*run)},
        packer.pack(*run, contentsOf(given), lastsFromRunToRun)};
}

template <class Value>
struct OrFault {
    Value value;
    std::optional<Problem> problem;
};

Problem damageTo(const LibraryEntry& entry, const QString& location, const QString& cause)
{
    return {Problem::Kind::Incomplete, location,
            Tr::tr("the run %1 (%2) is damaged: %3").arg(entry.id.left(12), entry.name, cause)};
}

class LibraryStore : public RunStore
{
public:
    LibraryStore(const QString& location, const std::vector<LibraryEntry>& entries,
                 std::shared_ptr<const KnownCommits> commits)
        : m_location(location)
        , m_unpacker(location, std::move(commits))
    {
        for (const LibraryEntry& entry : entries)
            m_entries.insert(entry.number, entry);
    }

    Runs wholeRunsOf(const Runs& outlines) const override
    {
        std::vector<Problem> problems;
        Runs whole = readableRunsOf(outlines, problems);
        if (!problems.empty())
            throw LibraryError(m_location, Tr::tr("runs were removed from it while it was being read; try again"));
        return whole;
    }

    Runs readableRunsOf(const Runs& outlines, std::vector<Problem>& problems) const override
    {
        std::vector<LibraryEntry> entries;
        for (const RunPtr& run : outlines)
            entries.push_back(m_entries[run->origin.record]);
        std::ranges::sort(entries, {}, &LibraryEntry::number);
        const QMutexLocker lock(&m_mutex);
        const Runs fetched = m_unpacker.unpack(Library(m_location).fetch(entries), problems);
        Runs whole;
        for (const RunPtr& run : outlines)
            whole.push_back(fetched[std::ranges::lower_bound(entries, run->origin.record, {}, &LibraryEntry::number) -
                                    entries.begin()]);
        return whole;
    }

private:
    QString m_location;
    QHash<qint64, LibraryEntry> m_entries;
    mutable QMutex m_mutex;
    mutable RunUnpacker m_unpacker;
};

} // namespace

QString libraryIdOf(const Run& run)
{
    // Equal tensors under different names, such as two biases of zeros, are both needed.
    const bool isArray = run.origin.kind == "npy" || run.origin.kind == "safetensors";
    if (!isArray && (!run.commit.id.isEmpty() || run.startTime || run.tensor))
        return runId(run);
    const QString distinction = isArray      ? run.origin.topName + u'/' + tensorNameOf(run)
                                : run.tuning ? asText(run.tuning->fileVersion)
                                             : run.origin.topName;
    return QString(QCryptographicHash::hash((runId(run) + distinction).toUtf8(), QCryptographicHash::Blake2b_256)
                       .first(16)
                       .toHex());
}

std::vector<StoredRun> storedRunsOf(const Runs& runs, RunPacker& packer, std::vector<Problem>& problems)
{
    auto results = QtConcurrent::blockingMapped<std::vector<OrFault<StoredRun>>>(runs, [&](const RunPtr& run) {
        OrFault<StoredRun> result;
        result.problem = problemIn([&] { result.value = storedRunOf(*run, packer); });
        if (result.problem)
            result.problem->path = run->origin.path;
        return result;
    });
    std::vector<StoredRun> stored;
    for (auto& [run, problem] : results) {
        if (problem)
            problems.push_back(*problem);
        else
            stored.push_back(std::move(run));
    }
    return stored;
}

RunUnpacker::RunUnpacker(QString location, std::shared_ptr<const KnownCommits> commits)
    : m_location(std::move(location))
    , m_label(libraryLabel(m_location))
    , m_commits(std::move(commits))
{
}

Runs RunUnpacker::unpack(const std::vector<StoredRun>& stored, std::vector<Problem>& problems)
{
    // One that is damaged stays out, and then fails for each run that needs it.
    const auto learn = [&](auto& known, SharedPart PackedRun::* member, const auto& unpackPart) {
        constexpr qsizetype mostKnown = 500; // where every run has a shape of its own
        if (known.size() > mostKnown)
            known.clear();
        QHash<QString, SharedPart> fresh;
        for (const StoredRun& each : stored) {
            if (const SharedPart& part = each.packed.*member; !part.digest.isEmpty() && !known.contains(part.digest))
                fresh.insert(part.digest, part);
        }
        QMutex mutex;
        QtConcurrent::blockingMap(fresh.values(), [&](const SharedPart& part) {
            std::ignore = problemIn([&] {
                auto value = unpackPart(part);
                const QMutexLocker lock(&mutex);
                known.insert(part.digest, std::move(value));
            });
        });
    };
    learn(m_shapes, &PackedRun::shape, unpackShape);
    learn(m_setups, &PackedRun::setup, unpackSetup);

    const auto unpackOne = [this](const StoredRun& each) {
        const auto& [entry, packed] = each;
        const auto shape = m_shapes.constFind(packed.shape.digest);
        const auto setup = m_setups.constFind(packed.setup.digest);
        const bool hasParts = shape != m_shapes.cend() && setup != m_setups.cend();
        if (!hasParts && !packed.shape.digest.isEmpty())
            throw ReadError(Tr::tr("a part that it shares with other runs is missing or damaged"));
        const QString path = m_location + u'/' + entry.path;
        Run run = hasParts ? unpackRun(packed.data, *shape, *setup, path) : unpackRun(packed.data, {}, {}, path);
        placeInLibrary(run, entry);
        return std::make_shared<const Run>(m_store && run.isBenchmarkRun() ? std::move(run).asOutline(m_store)
                                                                           : std::move(run));
    };
    const auto results = QtConcurrent::blockingMapped<std::vector<OrFault<RunPtr>>>(stored, [&](const StoredRun& each) {
        OrFault<RunPtr> result;
        result.problem = problemIn([&] { result.value = unpackOne(each); });
        return result;
    });
    Runs runs;
    for (const auto& [run, problem] : results) {
        if (problem)
            problems.push_back(damageTo(stored[runs.size()].entry, m_location, problem->cause));
        runs.push_back(run);
    }
    return runs;
}

RunPtr RunUnpacker::listedRunOf(const LibraryEntry& entry, const SharedPart& setup,
                                std::shared_ptr<const RunStore> store)
{
    if (!m_setups.contains(setup.digest)) // a damaged one is reported when its run is read
        std::ignore = problemIn([&] { m_setups.insert(setup.digest, unpackSetup(setup)); });
    Run run{.suite = Name(entry.suite),
            .commit = {.id = entry.commit,
                       .date = entry.stamp.time == entry.startTime ? std::nullopt : entry.stamp.time,
                       .branch = entry.branch},
            .startTime = entry.startTime,
            .configuration = m_setups.value(setup.digest),
            .origin = {.path = m_location + u'/' + entry.path,
                       .kind = entry.kind,
                       .topName = entry.stamp.commit,
                       .declaresTimeUnit = true},
            .store = std::move(store),
            .unreadBenchmarks = entry.benchmarkCount};
    placeInLibrary(run, entry);
    return std::make_shared<const Run>(std::move(run));
}

void RunUnpacker::placeInLibrary(Run& run, const LibraryEntry& entry) const
{
    run.name = m_label + u'/' + entry.name;
    run.origin.record = static_cast<int>(entry.number);
    run.origin.root = m_location;
    run.origin.commits = m_commits;
    run.origin.isInLibrary = true;
    run.origin.idInLibrary = entry.id;
}

void loadLibrary(const QString& location, const HistoryExtent& extent, const Cancellation& cancellation,
                 const std::function<void(Loaded)>& onBatch)
{
    try {
        Library library(location);
        const auto known = std::make_shared<const KnownCommits>(library.commits());
        const std::shared_ptr<const KnownCommits> commits = known->byHash.isEmpty() ? nullptr : known;
        RunUnpacker unpacker(location, commits);
        std::vector<LibraryEntry> all;
        // By number. They are handed over as they are read, and again in their places in the listing.
        std::map<qint64, RunPtr> wholeRuns;
        library.forEachBatch(
            [&](const std::vector<StoredRun>& stored) {
                Loaded batch;
                batch.runs = unpacker.unpack(stored, batch.problems);
                for (size_t i = 0; !all.empty() && i < stored.size(); ++i)
                    wholeRuns[stored[i].entry.number] = batch.runs[i];
                std::erase(batch.runs, nullptr);
                onBatch(std::move(batch));
                return !cancellation.isRequested();
            },
            [&](std::vector<LibraryEntry>& entries) {
                std::vector<RunStamp> stamps;
                std::ranges::transform(entries, std::back_inserter(stamps), &LibraryEntry::stamp);
                const NewestCommits newest = newestCommitsOf(stamps, extent);
                if (!extent.listsOthers)
                    onBatch({.problems = newest.notes(location)});
                else if (newest.keptCount < newest.wholeCount)
                    all = entries;
                entries = newest.keptAmong(std::move(entries));
                const auto results = std::transform_reduce(entries.begin(), entries.end(), qint64{0}, std::plus(),
                                                           std::mem_fn(&LibraryEntry::benchmarkCount));
                if (results > extent.mostResultsHeld.value_or(results))
                    unpacker.giveOutlines(std::make_shared<const LibraryStore>(location, entries, commits));
            });
        if (all.empty())
            return;
        const auto store = std::make_shared<const LibraryStore>(location, all, commits);
        const QHash<qint64, SharedPart> setups = library.setups();
        Loaded listing;
        for (const LibraryEntry& entry : all) {
            const auto read = wholeRuns.find(entry.number);
            listing.runs.push_back(read != wholeRuns.end() ? read->second
                                                           : unpacker.listedRunOf(entry, setups[entry.number], store));
        }
        std::erase(listing.runs, nullptr);
        onBatch(std::move(listing));
    } catch (const LibraryError& error) {
        onBatch({.problems = {error.problem}});
    }
}

std::vector<Problem> verifyLibrary(const QString& location, qint64& runCount)
{
    Library library(location);
    std::vector<Problem> problems;
    for (const QString& fault : library.storageFaults())
        problems.push_back({Problem::Kind::Incomplete, location, fault});
    RunUnpacker unpacker(location);
    library.forEachBatch([&](const std::vector<StoredRun>& stored) {
        const auto ids = QtConcurrent::blockingMapped<QStringList>(
            unpacker.unpack(stored, problems), [](const RunPtr& run) { return run ? libraryIdOf(*run) : QString(); });
        for (qsizetype i = 0; i < ids.size(); ++i) {
            if (!ids[i].isEmpty() && ids[i] != stored[i].entry.id)
                problems.push_back(damageTo(stored[i].entry, location, Tr::tr("its values do not give its id")));
        }
        runCount += ids.size();
        return true;
    });
    const KnownCommits commits = library.commits();
    for (const auto& [hash, commit] : commits.byHash.asKeyValueRange()) {
        if (!std::ranges::all_of(commit.parents,
                                 [&](const QString& parent) { return commits.byHash.contains(parent); }))
            problems.push_back({Problem::Kind::Incomplete, location,
                                Tr::tr("a parent of the commit %1 is missing").arg(shortCommit(hash))});
    }
    return problems;
}

} // namespace benchlens
