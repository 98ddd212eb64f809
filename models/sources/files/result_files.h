#pragma once

#include "base/field_tree.h"
#include "formats/content_reading.h"
#include "formats/reading.h"

namespace benchlens {

/// One file that is no archive. Never throws: what goes wrong is in the reading's problems.
Reading readFile(const QString& path, const ReadOptions& options = {});

/// Reads the run's files again for all their fields. A file that has changed since is a problem.
OrProblem<Field> readFields(const Run& run, Secrets secrets);

/// The same run, read again with its times on another basis.
OrProblem<Run> withTimeBasis(const Run& run, const TimeBasis& basis);

} // namespace benchlens
