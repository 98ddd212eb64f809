#pragma once

#include "base/cancellation.h"
#include "formats/reading.h"

#include <functional>

namespace benchlens {

struct FileReading {
    QString path;
    Reading reading;
};

/// An archive is read like a folder: this gives its files in natural order, those of each folder together. `path` may
/// also lead into an archive. Any other file gives one reading, under `path` itself. Never throws.
std::vector<FileReading> readFileOrArchive(const QString& path, const ReadOptions& options,
                                           const Cancellation& cancellation);

} // namespace benchlens
