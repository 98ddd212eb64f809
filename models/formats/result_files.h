#pragma once

#include "formats/reading.h"
#include "results/field_tree.h"

#include <variant>

/// The way into `formats`: nothing above this layer knows how a file is encoded.
namespace benchlens {

template <class Value>
using OrProblem = std::variant<Value, Problem>;

/// The kinds that ReadOptions::kind takes.
QStringList fileKinds();

/// One file that is no archive. Never throws: what goes wrong is in the reading's problems.
Reading readFile(const QString& path, const ReadOptions& options = {});

/// The same for bytes at hand; `path` only names them.
Reading readBytes(std::string bytes, const QString& path, const ReadOptions& options = {});

/// Reads the run's files again for all their fields. A file that has changed since is a problem.
OrProblem<Field> readFields(const Run& run, Secrets secrets);

/// The same run, read again with its times on another basis.
OrProblem<Run> withTimeBasis(const Run& run, const TimeBasis& basis);

} // namespace benchlens
