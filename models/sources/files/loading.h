#pragma once

#include "analysis/side.h"
#include "formats/reading.h"
#include "sources/files/file_listing.h"
#include <QMap>

namespace benchlens {

struct Loaded {
    Runs runs;
    std::vector<Problem> problems;
    QStringList passedOver; ///< files in folders that are no result files

    void append(Loaded more);
};

struct LoadOptions {
    ReadOptions reading;
    /// Entry files that are named one by one, as by a shell pattern, make one run for each folder.
    bool joinsNamedFiles = false;
};

LoadOptions loadOptionsFor(const QStringList& paths, const ReadOptions& options);

struct LoadObserver {
    /// Called on the loading thread. If set, it takes what has been read since the last call, and that is then not
    /// returned.
    std::function<void(Loaded, int filesDone, int fileCount)> onProgress;
    Cancellation cancellation;
};

/// Reads in parallel; runs come in the order of the files.
Loaded readFiles(const Listing& listing, const LoadOptions& options, const LoadObserver& observer = {});

/// Everything at and below the paths.
Loaded load(const QStringList& paths, const ReadOptions& options = {}, const LoadObserver& observer = {});

/// The same runs, with their times on another basis.
Loaded readAgain(const Runs& runs, const TimeBasis& basis);

/// Seconds by the name that `--time-unit` takes.
QMap<QString, double> timeUnits();

struct LoadedSides {
    std::vector<Side> sides; ///< one for each path, even if it gave no run
    Loaded all;
};

LoadedSides loadSides(const QStringList& paths, const ReadOptions& options = {});

} // namespace benchlens
