#pragma once

#include "results/problem.h"

#include <QByteArray>

#include <optional>

namespace benchlens {

/// The file appears whole or not at all.
std::optional<Problem> saveFile(const QString& path, const QByteArray& bytes);

} // namespace benchlens
