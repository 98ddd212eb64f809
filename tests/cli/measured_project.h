#pragma once

#include "cli/program.h"

namespace benchlens::test {

/// A git repository, `repo`, whose script `bench` reports the seconds in its file `speed` for one benchmark, and one
/// second for another. It honours BENCHMARK_FILTER, and notes each filter in `calls` beside the repository.
struct MeasuredProject {
    /// A shell would run a part of it.
    static constexpr const char* riskyName = "BM_Sort<int>/$(touch pwned)";

    Scratch scratch;
    QStringList main; ///< its eight commits

    MeasuredProject();

    /// Gives the hash.
    QString commitSpeed(const QString& seconds) const;
    /// In the repository.
    Outcome run(const QString& script) const;
};

} // namespace benchlens::test
