#include "cli/inputs.h"

#include "base/text.h"
#include "cli/library_access.h"
#include "query/run_groups.h"
#include "workspace/bundle.h"
#include "workspace/library_work.h"
#include "workspace/work_merge.h"
#include "workspace/workspace_file.h"

#include <QSet>

namespace benchlens {
namespace {

bool isOf(Wanted sort, const Run& run)
{
    return sort == Wanted::Anything || sort == (run.tuning   ? Wanted::Autotune
                                                : run.tensor ? Wanted::Tensors
                                                             : Wanted::Benchmarks);
}

void keepWanted(Runs& runs, Wanted wanted, const QString& source, bool isCheck)
{
    const auto passOver = [&](Wanted sort, const auto& describe, const QString& command) {
        const auto isUnwanted = [&](const Run& run) { return isOf(sort, run) && !isOf(wanted, run); };
        QStringList paths;
        for (const RunPtr& run : isCheck ? runsWhere(runs, isUnwanted) : Runs())
            paths.append(run->origin.path);
        const auto count = std::erase_if(runs, [&](const RunPtr& run) { return isUnwanted(*run); });
        if (count > 0)
            printMessage(Tr::tr("note: passed over %1 in %2; see benchlens %3")
                             .arg(describe(static_cast<qint64>(count)), source, command));
        namePassedOver(paths);
    };
    passOver(
        Wanted::Benchmarks,
        [](qint64 count) { return counted(count, Tr::tr("benchmark run"), Tr::tr("benchmark runs")); }, "show");
    passOver(
        Wanted::Autotune,
        [](qint64 count) { return counted(count, Tr::tr("autotune file"), Tr::tr("autotune files")); }, "autotune");
    passOver(
        Wanted::Tensors, [](qint64 count) { return counted(count, Tr::tr("tensor"), Tr::tr("tensors")); }, "tensor");
    if (runs.empty())
        throw CommandError(Tr::tr("no results were read from %1").arg(source));
}

void warnOfUnusedReadOptions(const Invocation& call, const Runs& runs)
{
    if (!call.readOptions().columns.isEmpty() &&
        std::ranges::none_of(runs, [](const RunPtr& run) { return run->origin.kind == "table"; }))
        call.warnOfNoEffect({"columns"}, Tr::tr("it is for plain tables only"));
    const QString commit = call.readOptions().labels.commit;
    if (std::ranges::none_of(runs, [&](const RunPtr& run) { return run->commit.id == commit; }))
        call.warnOfNoEffect({"commit"}, Tr::tr("the files record their own"));
    if (std::ranges::none_of(runs,
                             [](const RunPtr& run) { return run->isBenchmarkRun() && !run->origin.declaresTimeUnit; }))
        call.warnOfNoEffect({"time-unit", "time-is-total"},
                            Tr::tr("it is for TensorFlow's benchmark results, and tables without units"));
}

QStringList withSources(QStringList paths, const std::vector<SavedWork>& works)
{
    for (const SavedWork& work : works)
        paths += work.sources.paths();
    return paths;
}

/// A library is read like a workspace whose only source is that library.
bool holdsWork(const QString& path)
{
    return isLibrary(path) || isWorkspaceFile(path);
}

/// Where the library and the workspace disagree, the library wins.
void mergeLibraryWork(SavedWork& work, const Invocation& call)
{
    for (const QString& path : call.has("connect") ? work.sources.paths() : QStringList())
        reachLibrary(path);
    if (const QString library = libraryAmong(work.sources); !library.isEmpty())
        takeSharedPart(mergeWork({}, sharedPartOf(readLibraryWork(library)), sharedPartOf(work), {}).work, work);
}

SavedWork workIn(const QString& path, const ReadOptions& given, const Invocation& call)
{
    if (isLibrary(path)) {
        reachLibrary(path);
        SavedWork work = readLibraryWork(cleanedPath(path));
        if (std::optional<SavedWork> bundled = bundledWorkIn(cleanedPath(path))) {
            takeSharedPart(work, *bundled);
            work = std::move(*bundled);
        }
        work.sources.opened.front().options.extent = given.extent;
        return work;
    }
    SavedWork work = valueOrThrow(readWorkspaceFile(path));
    mergeLibraryWork(work, call);
    const bool givesTimes = given.timeBasis != TimeBasis();
    const auto prefer = []<class Value>(const Value& own, Value& saved) {
        if (own != Value())
            saved = own;
    };
    for (OpenedPaths& source : work.sources.opened) {
        prefer(given.kind, source.options.kind);
        prefer(given.timeBasis, source.options.timeBasis);
        prefer(given.columns, source.options.columns);
        prefer(given.extent, source.options.extent);
        prefer(given.labels, source.options.labels);
    }
    if (givesTimes)
        work.sources.timeBases.clear();
    return work;
}

Loaded loadWork(SavedWork& work)
{
    Loaded loaded = loadSources(work.sources);
    return work.followMovedRuns(loaded.runs) ? loadSources(work.sources) : loaded;
}

/// Its own sides if they are of the wanted sort; otherwise a side for each source, or for each file of another sort.
LoadedSides workspaceSides(SavedWork& work, const QString& path, Wanted wanted)
{
    LoadedSides loaded{.all = loadWork(work)};
    loaded.sides = evaluate(work.sides, LoadedRuns(loaded.all.runs));
    const auto mayFit = [&](const Side& side) { return side.runs.empty() || isOf(wanted, *side.runs.front()); };
    if (!loaded.sides.empty() && std::ranges::all_of(loaded.sides, mayFit)) {
        loaded.all.append({.problems = work.lossesOf(loaded.sides, path)});
        return loaded;
    }
    const Runs runs = runsWhere(loaded.all.runs, [&](const Run& run) { return isOf(wanted, run); });
    const bool isByPath = wanted == Wanted::Benchmarks || wanted == Wanted::Anything;
    loaded.sides = isByPath ? sidePerPath(work.sources.paths(), runs) : sidePerRun(runs);
    return loaded;
}

Inputs readRunsWith(const ReadOptions& options, const Invocation& call, const QStringList& paths, bool isCheck,
                    Wanted wanted)
{
    if (paths.isEmpty())
        call.refuse(Tr::tr("name a file or folder"));
    Loaded loaded;
    QStringList plainPaths;
    std::vector<SavedWork> works;
    for (const QString& path : paths) {
        if (holdsWork(path))
            loaded.append(loadWork(works.emplace_back(workIn(path, options, call))));
        else
            plainPaths.append(path);
    }
    const auto onProgress = [&](Loaded part, int filesDone, int fileCount) {
        loaded.append(std::move(part));
        printProgress(Tr::tr("%1 of %2 files").arg(asText(filesDone), asText(fileCount)));
    };
    loaded.append(load(plainPaths, options, {onProgress}));
    printProgress({});
    if (!options.extent.isWhole()) { // by the rule that a library applies before it reads
        std::vector<RunStamp> stamps;
        std::ranges::transform(loaded.runs, std::back_inserter(stamps),
                               [](const RunPtr& run) { return stampOf(*run); });
        const NewestCommits newest = newestCommitsOf(stamps, options.extent);
        loaded.runs = newest.keptAmong(std::move(loaded.runs));
        loaded.append({.problems = newest.notes(listed(paths))});
    }
    const ExitStatus status = reportProblems(loaded, isCheck);
    keepWanted(loaded.runs, wanted, listed(paths), isCheck);
    return {loaded.runs,      {{rootsOf(paths).front().label, loaded.runs}}, status,
            loaded.problems,  works.empty() ? SavedWork() : works.front(),   withSources(paths, works),
            loaded.passedOver};
}

} // namespace

Inputs readRuns(const Invocation& call, const QStringList& paths, bool isCheck, Wanted wanted)
{
    Inputs inputs = readRunsWith(call.readOptions(), call, paths, isCheck, wanted);
    warnOfUnusedReadOptions(call, inputs.runs);
    return inputs;
}

Inputs readRunsOfHistory(const Invocation& call, const QStringList& paths, bool isCheck)
{
    ReadOptions options = call.readOptions();
    options.extent.mostResultsHeld = resultsHeldInMemory();
    Inputs inputs = readRunsWith(options, call, paths, isCheck, Wanted::Benchmarks);
    warnOfUnusedReadOptions(call, inputs.runs);
    return inputs;
}

Inputs readPastRuns(const Invocation& call, const QStringList& paths, bool isCheck)
{
    ReadOptions options = call.readOptions();
    options.labels = {};
    options.extent = call.has("newest") ? options.extent : HistoryExtent::usual();
    return readRunsWith(options, call, paths, isCheck, Wanted::Benchmarks);
}

Inputs readSides(const Invocation& call, const QStringList& paths, bool isCheck, Wanted wanted)
{
    if (paths.isEmpty())
        call.refuse(Tr::tr("name a file or folder"));
    QStringList plainPaths = paths;
    plainPaths.removeIf(holdsWork);
    LoadedSides plain = loadSides(plainPaths, call.readOptions());
    std::vector<Side> sides;
    QStringList sources;
    std::vector<SavedWork> works;
    auto next = plain.sides.begin();
    for (const QString& path : paths) {
        LoadedSides part =
            plainPaths.contains(path)
                ? LoadedSides{{*next++}}
                : workspaceSides(works.emplace_back(workIn(path, call.readOptions(), call)), path, wanted);
        if (part.sides.empty())
            part.sides.emplace_back();
        for (Side& side : part.sides) {
            sources.append(plainPaths.contains(path) || side.name.isEmpty()
                               ? path
                               : Tr::tr("the side '%1' of %2").arg(side.name, path));
            side.colour = paths.size() > 1 ? static_cast<int>(sides.size()) : side.colour;
            sides.push_back(std::move(side));
        }
        plain.all.append(std::move(part.all));
    }
    const ExitStatus status = reportProblems(plain.all, isCheck);
    for (size_t i = 0; i < sides.size(); ++i)
        keepWanted(sides[i].runs, wanted, sources[static_cast<qsizetype>(i)], isCheck);
    warnOfUnusedReadOptions(call, plain.all.runs);
    return {std::move(plain.all.runs),
            std::move(sides),
            status,
            plain.all.problems,
            works.empty() ? SavedWork() : works.front(),
            withSources(paths, works),
            plain.all.passedOver};
}

void warnOfEmptyFilter(const Invocation& call, const Runs& runs)
{
    const NamePattern names = call.filter();
    const auto hasMatch = [&](const RunPtr& run) {
        return std::ranges::any_of(run->measurements.benchmarks(),
                                   [&](const Benchmark& benchmark) { return names.isIn(benchmark.name.text()); });
    };
    if (call.has("filter") && std::ranges::none_of(runs, hasMatch))
        printMessage(Tr::tr("warning: --filter matches no benchmark"));
}

std::vector<Name> metricNames(const std::vector<Side>& sides)
{
    std::vector<Name> names;
    QSet<Name> seen;
    for (const Side& side : sides) {
        for (const RunPtr& run : side.runs) {
            for (const Benchmark& benchmark : run->measurements.benchmarks()) {
                for (const Metric& metric : run->measurements.metrics(benchmark)) {
                    if (!seen.contains(metric.name))
                        names.push_back(*seen.insert(metric.name));
                }
            }
        }
    }
    return names;
}

} // namespace benchlens
