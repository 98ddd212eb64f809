#pragma once

#include <QFont>
#include <QStringList>

namespace benchlens {

/// One line, shortened in the middle to that many pixels.
QString fitted(const QString& text, double width, const QFont& font);

/// Likewise for several labels, keeping the words in which they differ.
QStringList fittedApart(const QStringList& labels, double width, const QFont& font);

} // namespace benchlens
