#pragma once

#include "results/problem.h"
#include "results/run.h"

#include <QByteArray>

#include <optional>

namespace benchlens {

/// The file appears whole or not at all, and never replaces one that `inputs` were read from.
std::optional<Problem> saveFile(const QString& path, const QByteArray& bytes, const Runs& inputs,
                                const QStringList& otherInputs = {});

} // namespace benchlens
