#include "sources/library/listed_runs.h"

#include "sources/library/database.h"
#include "sources/newest_commits.h"

namespace benchlens {

Runs withinExtent(const Runs& runs, const std::function<HistoryExtent(const QString& library)>& extentOf,
                  std::vector<Problem>* notes)
{
    QMap<QString, std::vector<size_t>> placesByLibrary;
    for (size_t place = 0; place < runs.size(); ++place) {
        if (runs[place]->origin.isInLibrary)
            placesByLibrary[runs[place]->origin.root].push_back(place);
    }
    Runs kept = runs;
    for (const auto& [library, places] : placesByLibrary.asKeyValueRange()) {
        std::vector<RunStamp> stamps;
        stamps.reserve(places.size());
        for (const size_t place : places)
            stamps.push_back(stampOf(*runs[place]));
        const NewestCommits newest = newestCommitsOf(stamps, extentOf(library));
        for (size_t i = 0; i < places.size(); ++i) {
            if (!newest.keeps[i])
                kept[places[i]] = nullptr;
        }
        if (notes)
            std::ranges::copy(newest.notes(library), std::back_inserter(*notes));
    }
    std::erase(kept, nullptr);
    return kept;
}

bool saysMoreThan(const Run& read, const Run& listed)
{
    return read.origin.idInLibrary == listed.origin.idInLibrary && read.unreadBenchmarks < listed.unreadBenchmarks;
}

void readListed(const Runs& listed, RunDepth depth, const LoadObserver& observer)
{
    constexpr qint64 batchResults = 200'000;
    for (auto next = listed.begin(); next != listed.end() && !observer.cancellation.isRequested();) {
        const std::shared_ptr<const RunStore> store = (*next)->store;
        Runs batch;
        for (qint64 results = 0; next != listed.end() && (*next)->store == store && results < batchResults; ++next) {
            results += 100 + (*next)->unreadBenchmarks;
            batch.push_back(*next);
        }
        Loaded loaded;
        try {
            loaded.runs = store->readableRunsOf(batch, loaded.problems);
        } catch (const LibraryError& error) { // each further batch would wait for the same server
            return observer.onProgress({.problems = {error.problem}}, 0, 0);
        }
        std::erase(loaded.runs, nullptr);
        for (RunPtr& run : depth == RunDepth::Outline ? std::span(loaded.runs) : std::span<RunPtr>())
            run = std::make_shared<const Run>(Run(*run).asOutline(store));
        observer.onProgress(std::move(loaded), 0, 0);
    }
}

} // namespace benchlens
