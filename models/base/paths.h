#pragma once

#include <QSet>
#include <QString>

namespace benchlens {

/// Whether `path` is `root` or lies below it, going by the text alone.
bool isAtOrBelow(const QString& path, const QString& root);
bool isAtOrBelowAny(const QString& path, const QSet<QString>& roots);

/// A postgresql:// URL stands wherever a path does, and must not be tidied like one.
bool isServerUrl(const QString& path);
QString absolutePathOrUrl(const QString& path);

/// For a path that leads into a file, as into an archive, that file. Otherwise the path itself.
QString storedFileOf(const QString& path);

} // namespace benchlens
