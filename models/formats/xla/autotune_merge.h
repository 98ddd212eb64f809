#pragma once

#include "formats/content.h"
#include "results/run.h"

#include <QByteArray>

namespace benchlens {

struct MergeOptions {
    /// Which entry stays where two with one key made different choices.
    enum class Policy : std::uint8_t { Stop, First, Last, Fastest };

    Policy policy = Policy::Stop;
    QString device; ///< replaces every entry's, unless empty
    bool asText = true;
};

struct MergeConflict {
    QString op;
    QString description; ///< the two files and their choices
};

struct Merged {
    QByteArray bytes; ///< empty while there are conflicts
    std::vector<MergeConflict> conflicts;
    int entryCount = 0;
    int droppedCount = 0;
    int settledCount = 0; ///< of those dropped, the ones whose choice differed

    QString summary() const;
};

/// One AutotuneResults, sorted and without duplicates. It is a problem if any field would be lost.
OrProblem<Merged> mergeAutotune(const Runs& runs, const std::function<ContentSource(const Run&)>& contentsOf,
                                const MergeOptions& options);

} // namespace benchlens
