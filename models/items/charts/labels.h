#pragma once

#include <QStringList>

#include <functional>

namespace benchlens {

/// Shortens the labels that do not fit by what they share with their family, since long templated names differ in
/// the middle. A result may still be too long.
QStringList tellingLabels(const QStringList& labels, const std::function<bool(const QString&)>& fits);

} // namespace benchlens
