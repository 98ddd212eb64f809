#pragma once

#include "analysis/metric_settings.h"
#include "base/name_pattern.h"
#include "probe/process.h"

namespace benchlens {

struct BisectJob {
    QString repository;
    QString good;
    QString bad;
    QStringList build; ///< may be empty
    Launch launch;     ///< its working folder counts from the top of each tree
    MetricChoice metric;
    NamePattern names;
    double threshold = 0.05;
};

struct Bisection {
    QString benchmark;
    double endsRatio = 1;
    /// The first commit on the new level. Several where skipped commits hide it; none where the ends do not differ.
    QStringList commits;
    QString subject;
    double ratio = 1; ///< across those commits
    QStringList skipped;
    QStringList uncertain;    ///< these lay between the two levels even with many samples
    bool explainsEnds = true; ///< otherwise other commits changed the benchmark too

    QString describe() const;
};

/// Throws ProbeError, also if an end does not build or run.
Bisection bisect(const BisectJob& job, const ProbeObserver& observer);

} // namespace benchlens
