#pragma once

#include "analysis/compare/comparison.h"
#include "probe/job_sides.h"

namespace benchlens {

/// For several sides, unless the user says how long to go on: ten rounds often miss a 10% change on a noisy machine.
inline constexpr double usualPrecision = 0.02;
inline constexpr double usualBudget = 10;

struct ProbeJob {
    QString name;               ///< may be empty
    QStringList command;        ///< as typed for all sides; the job and its suite are named after it
    std::vector<JobSide> sides; ///< the baseline first
    QString repository;         ///< for sides with a revision
    QStringList build;          ///< likewise; may be empty
    int repetitions = 10;
    int warmUps = 0;
    double precision =
        0;              ///< with several sides, go on until every interval is within this share of its ratio; 0: do not
    double budget = 60; ///< the seconds after which no more rounds are added for precision
    QString folder;     ///< with several sides, it gets a folder for each

    bool runsBuiltInSuite() const { return sides.back().launch.command.isEmpty(); }
    /// "mlp: fused against plain".
    QString title() const;
};

/// Five of its repetitions take about 20 seconds.
inline constexpr int suiteRepetitions = 5;

/// Gives each side with the runs that this call saved for it. Throws ProbeError.
std::vector<Side> runJob(const ProbeJob& job, const ProbeObserver& observer);

} // namespace benchlens
