#pragma once

#include <QString>
#include <QTemporaryDir>

namespace benchlens {

/// Also makes its parents. Throws ProbeError.
void makeFolder(const QString& path);

/// Throws ProbeError if the folder could not be made.
void requireTemporaryFolder(const QTemporaryDir& folder);

} // namespace benchlens
