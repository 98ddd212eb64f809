#pragma once

#include "results/run.h"

namespace benchlens {

/// One or more runs whose samples pool.
struct Side {
    QString name;
    Runs runs;
    int colour = 0; ///< a place in the palette, kept when sides are swapped
};

/// Stays the same when a run is renamed or read again.
inline QString runId(const Run& run)
{
    return run.source.path + u'#' + QString::number(run.source.record);
}

} // namespace benchlens
