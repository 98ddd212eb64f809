#include "sources/files/loading.h"

#include "sources/files/run_assembler.h"

#include "sources/files/archive_reading.h"
#include "sources/files/result_files.h"
#include "sources/library/library_runs.h"

#include <QElapsedTimer>
#include <QtConcurrentMap>

namespace benchlens {
namespace {

/// Apart from the global pool, whose threads wait here for these.
QThreadPool* readingPool()
{
    static QThreadPool pool;
    return &pool;
}

/// One pass over the archive serves them all, where each alone would need a pass of its own.
Loaded readAgainFromArchive(const QString& archive, const Runs& runs, const TimeBasis& basis)
{
    QHash<QString, RunPtr> fresh;
    for (const RunPtr& run : load({archive}, {.timeBasis = basis}).runs)
        fresh.insert(originKey(*run), run);
    Loaded loaded;
    for (const RunPtr& run : runs) {
        const RunPtr found = fresh.value(originKey(*run));
        if (!found || found->origin.kind != run->origin.kind || !run->origin.columns.isEmpty()) {
            loaded.append(readAgain({run}, basis));
            continue;
        }
        auto copy = std::make_shared<Run>(*run);
        copy->measurements = found->measurements;
        copy->origin.timeBasis = basis;
        loaded.runs.push_back(copy);
    }
    return loaded;
}

} // namespace

void Loaded::append(Loaded more)
{
    std::ranges::move(more.runs, std::back_inserter(runs));
    std::ranges::move(more.problems, std::back_inserter(problems));
    passedOver += more.passedOver;
}

Loaded readFiles(const Listing& listing, const LoadOptions& options, const LoadObserver& observer)
{
    const Cancellation& cancellation = observer.cancellation;
    // A future keeps its results to the end; through a pointer, each can be taken out of it.
    const auto readOne = [&](const ListedFile& file) {
        return std::make_shared<std::vector<FileReading>>(
            cancellation.isRequested() ? std::vector<FileReading>()
                                       : readFileOrArchive(file.path, options.reading, cancellation));
    };
    // Two chunks at a time, so that reading does not run ahead of a slow taker and fill the memory.
    constexpr int chunkSize = 256;
    const auto readChunk = [&](int first) {
        const auto at = [&](int place) {
            return listing.files.begin() + std::min<qsizetype>(place, std::ssize(listing.files));
        };
        return QtConcurrent::mapped(readingPool(), at(first), at(first + chunkSize), readOne);
    };
    auto readings = readChunk(0);
    auto next = readChunk(chunkSize);
    const auto stop = qScopeGuard([&] { // also where the taker throws
        for (auto* future : {&readings, &next}) {
            future->cancel();
            future->waitForFinished();
        }
    });
    RunAssembler assembler({{}, listing.problems, listing.passedOver}, options.joinsNamedFiles);
    const int fileCount = static_cast<int>(listing.files.size());
    Loaded ofLibraries;
    for (const QString& library : listing.libraries) {
        loadLibrary(library, options.reading.extent, cancellation, [&](Loaded batch) {
            if (observer.onProgress)
                observer.onProgress(std::move(batch), 0, fileCount);
            else
                ofLibraries.append(std::move(batch));
        });
    }
    QElapsedTimer sinceProgress;
    sinceProgress.start();
    int pause = 50; // the first runs soon, and then in batches that are worth redrawing for
    for (int i = 0; i < fileCount; ++i) {
        if (i > 0 && i % chunkSize == 0) {
            readings.waitForFinished();
            readings = std::exchange(next, readChunk(i + chunkSize));
        }
        const std::shared_ptr<std::vector<FileReading>> reading = readings.resultAt(i % chunkSize);
        if (cancellation.isRequested())
            return {};
        assembler.add(listing.files[i], std::move(*reading));
        if (observer.onProgress && sinceProgress.hasExpired(pause)) {
            pause = 200;
            observer.onProgress(assembler.take(), i + 1, fileCount);
            sinceProgress.restart();
        }
    }
    assembler.finish();
    ofLibraries.append(assembler.take());
    return ofLibraries;
}

LoadOptions loadOptionsFor(const QStringList& paths, const ReadOptions& options)
{
    // Two files named side by side are there to be compared.
    return {options, paths.size() > 2};
}

Loaded load(const QStringList& paths, const ReadOptions& options, const LoadObserver& observer)
{
    return readFiles(listFiles(rootsOf(paths), observer.cancellation), loadOptionsFor(paths, options), observer);
}

Loaded readAgain(const Runs& runs, const TimeBasis& basis)
{
    Loaded loaded;
    std::map<QString, Runs> byArchive;
    for (const RunPtr& run : runs) {
        const QString& file = run->origin.firstFile();
        if (const QString archive = storedFileOf(file); archive != file && runs.size() > 1) {
            byArchive[archive].push_back(run);
            continue;
        }
        OrProblem<Run> result = withTimeBasis(*run, basis);
        if (const auto* problem = std::get_if<Problem>(&result))
            loaded.problems.push_back(*problem);
        else
            loaded.runs.push_back(std::make_shared<const Run>(std::get<Run>(std::move(result))));
    }
    for (const auto& [archive, members] : byArchive)
        loaded.append(readAgainFromArchive(archive, members, basis));
    return loaded;
}

QMap<QString, double> timeUnits()
{
    return {{"s", 1}, {"ms", 1e-3}, {"us", 1e-6}, {"ns", 1e-9}};
}

LoadedSides loadSides(const QStringList& paths, const ReadOptions& options)
{
    const std::vector<Root> roots = rootsOf(paths);
    auto parts = QtConcurrent::blockingMapped<std::vector<Loaded>>(
        roots, [&](const Root& root) { return readFiles(listFiles({root}), {options}); });
    LoadedSides loaded;
    for (size_t i = 0; i < roots.size(); ++i) {
        loaded.sides.push_back({roots[i].label, parts[i].runs, static_cast<int>(i), roots[i].path});
        loaded.all.append(std::move(parts[i]));
    }
    return loaded;
}

} // namespace benchlens
