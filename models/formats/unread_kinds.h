#pragma once

#include "formats/content.h"
#include "formats/reading.h"

namespace benchlens {

/// For what a known harness writes and no reader takes: a foreign reading that names the file for what it is, and says
/// how to get one that is read.
std::optional<Reading> unreadKindOf(const Content& content);

/// For results that a reader knows and cannot take, such as those of another version.
Reading unreadResults(const QString& cause);

} // namespace benchlens
