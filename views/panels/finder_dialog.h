#pragma once

#include "results/run.h"

#include <functional>

class QMenuBar;

namespace benchlens {

struct FinderTargets {
    /// With the last of the runs that have it.
    std::function<void(Name, const RunPtr&)> showBenchmark;
    std::function<void(const Runs&)> showCommit;
};

/// Asks for any action of the menus, or any benchmark or commit of the runs, and goes there.
void findAnything(QMenuBar& menus, const Runs& runs, const FinderTargets& targets);

} // namespace benchlens
