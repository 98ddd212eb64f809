#pragma once

#include "results/run.h"

#include <QMap>

namespace benchlens {

/// The value of the first of these environment variables that is not empty.
QString firstVariableOf(std::initializer_list<const char*> names);

/// What a CI job's variables say of the code that it measures. All empty outside CI.
struct CiLabels {
    QString commit;
    QString branch;
    QString pullRequest;
    QMap<QString, QString> tags; ///< of the repository, where it is known

    static CiLabels ofThisJob();

    /// Fills the run's gaps, unless it is of another commit, or lies in a folder that is named after one or its tag.
    RunPtr appliedTo(const RunPtr& run) const;
};

} // namespace benchlens
