#pragma once

#include "workspace/saved_work.h"

/// A bundle is a SQLite library that also holds a workspace of its own runs.
namespace benchlens {

/// The file's content. `runs` are those of the work's sources. Throws LibraryError.
QByteArray bundleOf(SavedWork work, const Runs& runs, std::vector<Problem>& problems);

/// Without the part that every library keeps. Nothing for another library. Throws LibraryError.
std::optional<SavedWork> bundledWorkIn(const QString& location);

} // namespace benchlens
