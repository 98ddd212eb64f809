#pragma once

#include "probe/process.h"

namespace benchlens {

/// How a command is made to leave its results where the probe finds them.

/// A program such as `env` or `taskset`, which runs the rest of its arguments as a command.
bool isWrapper(const QString& program);

/// The launch with the variables and flags that make known harnesses write into `folder`.
Launch hookedUp(Launch launch, const QString& folder);

/// The file or folder that the user, or a flag in the command, says that it writes; empty if there is none.
QString namedResultsOf(const Launch& launch);

/// Whether the command failed on a flag that hookedUp() added, as pytest does without its benchmark plugin.
bool refusedHookup(const ProbeError& error);

/// What picks these benchmarks for that command's harness.
QString filterOfHarness(const Launch& launch, QStringList benchmarks);

/// For a command that gave no results; empty unless it was probably meant to.
QString hintOfHarness(const Launch& launch);

} // namespace benchlens
