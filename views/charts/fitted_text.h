#pragma once

#include <QFont>
#include <QStringList>

namespace benchlens {

QString fitted(const QString& text, double width, const QFont& font);

/// Keeps what tells the labels from each other.
QStringList fittedApart(const QStringList& labels, double width, const QFont& font);

} // namespace benchlens
