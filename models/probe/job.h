#pragma once

#include "analysis/compare/comparison.h"
#include "probe/process.h"

namespace benchlens {

/// For two commands, unless the user says how long to go on: ten rounds often miss a 10% change on a noisy machine.
inline constexpr double usualPrecision = 0.02;
inline constexpr double usualBudget = 10;

struct ProbeJob {
    Launch launch;        ///< without a command: the built-in suite
    QStringList baseline; ///< a second command, to take turns with the first
    int repetitions = 10;
    int warmUps = 0;
    double precision = 0; ///< with a baseline, go on until every interval is within this share of its ratio; 0: do not
    double budget = 60;   ///< the seconds after which it stops going on
    QString folder;

    /// The folder, or with a baseline its `base` and `other`.
    QStringList resultFolders() const;
};

/// Five of its repetitions take about 20 seconds.
inline constexpr int suiteRepetitions = 5;

/// Gives a side for each result folder, with the runs that this call saved there. Throws ProbeError.
std::vector<Side> runJob(const ProbeJob& job, const ProbeObserver& observer);

/// Checks the variables, and spells out the list of CPUs. Throws ProbeError.
Launch checkedLaunch(Launch launch);

} // namespace benchlens
