#pragma once

#include "analysis/side.h"
#include "items/table.h"

#include <QSet>

namespace benchlens {

/// Automatic is by commit for a large history, and otherwise by folder.
enum class RunGrouping : std::uint8_t { Folder, Suite, Commit, Machine, Automatic };

struct RunsTree {
    Table table;
    std::vector<Side> rows; ///< each row as the side that it would make
};

/// Runs that belong to one of `sides` carry its colour, and the baseline's say so.
RunsTree runsTree(const Runs& runs, RunGrouping grouping, const std::vector<Side>& sides,
                  const QSet<QString>& excludedRuns = {});

} // namespace benchlens
