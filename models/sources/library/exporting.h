#pragma once

#include "sources/library/library.h"

namespace benchlens {

/// Writes each of these runs into `folder`, below the path that it had. Gives how many it wrote. Throws LibraryError.
qint64 exportRuns(const QString& location, std::span<const LibraryEntry> entries, const QString& folder,
                  std::vector<Problem>& problems);

} // namespace benchlens
