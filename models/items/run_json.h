#pragma once

#include "results/run.h"

#include <QJsonObject>
#include <QRegularExpression>

namespace benchlens {

/// Every metric of the benchmarks that `names` is found in, with samples in the order of the file.
QJsonObject runsJson(const Runs& runs, const QRegularExpression& names, Secrets secrets);

} // namespace benchlens
