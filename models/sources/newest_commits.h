#pragma once

#include "formats/reading.h"

namespace benchlens {

/// For HistoryExtent::mostResultsHeld.
qint64 resultsHeldInMemory();

/// What choosing the newest commits needs to know of a run, which a library has without reading its data.
struct RunStamp {
    QString commit;
    std::optional<qint64> time; ///< of its commit, or else of its start
    int benchmarkCount = 0;
};

struct NewestCommits {
    std::vector<bool> keeps; ///< for each run
    qsizetype keptCount = 0;
    qsizetype wholeCount = 0;

    template <class Item>
    std::vector<Item> keptAmong(std::vector<Item> runs) const
    {
        std::vector<Item> kept;
        for (size_t place = 0; place < runs.size(); ++place) {
            if (keeps[place])
                kept.push_back(std::move(runs[place]));
        }
        return kept;
    }

    /// Says what is left out, if anything is.
    std::vector<Problem> notes(const QString& path) const;
};

/// Without times, later runs count as newer. Runs without benchmarks are all kept.
NewestCommits newestCommitsOf(std::span<const RunStamp> runs, const HistoryExtent& extent);

RunStamp stampOf(const Run& run);

} // namespace benchlens
