#pragma once

#include "formats/content.h"
#include "formats/reading.h"

#include <functional>

/// Offers one file's content to the readers.
namespace benchlens {

/// Throws ReadError.
Reading readContent(const Content& content, const QString& path, const ReadOptions& options);

/// These never throw: what goes wrong is in the reading's problems.
Reading guardedReading(const QString& path, const ReadOptions& options, const std::function<Content()>& load,
                       const FileOpener& open = {});
Reading readDevice(QIODevice& stored, const QString& path, const ReadOptions& options, const FileOpener& open);

Reading foreignReading(const QString& path);

/// For bytes at hand; `path` only names them. Never throws.
Reading readBytes(std::string bytes, const QString& path, const ReadOptions& options = {});

/// The kinds that ReadOptions::kind takes.
QStringList fileKinds();

} // namespace benchlens
