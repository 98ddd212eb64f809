#pragma once

#include "base/problem.h"

#include <QStringList>

#include <optional>

namespace benchlens {

/// A file appears whole or not at all; a pipe or a character device is written to, and stays what it is.
/// No file at or below the `inputs` is replaced, whether or not it could be read, except an earlier export.
/// Nor is a library.
std::optional<Problem> saveFile(const QString& path, const QByteArray& bytes, const QStringList& inputs);

} // namespace benchlens
