#pragma once

#include <QStringList>

namespace benchlens {

enum class Secrets : bool { Masked, Shown };

/// Hides the whole value if its key names a secret, and otherwise what looks like one inside it.
QString masked(const QString& key, const QString& value, Secrets secrets = Secrets::Masked);

/// Hides credentials in URLs, `password=...` pairs, and tokens of well-known shapes.
QString maskedText(const QString& text);

/// Also hides the argument that follows a flag such as `--api-key`.
QStringList maskedArguments(const QStringList& arguments);

} // namespace benchlens
