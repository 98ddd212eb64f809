#pragma once

#include "formats/content.h"

namespace benchlens {

/// A FileOpener for the disk. It remembers what it last gave, since thousands of files may ask for the same one.
SharedBytes openCompanion(const QString& path);

} // namespace benchlens
