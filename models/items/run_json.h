#pragma once

#include "base/name_pattern.h"
#include "items/json_output.h"
#include "results/run.h"

#include <QJsonObject>

namespace benchlens {

/// Every metric of the benchmarks that `names` is found in, with samples in the order of the file.
QJsonObject runsJson(const Runs& runs, const NamePattern& names, Secrets secrets, JsonOutput& output);

} // namespace benchlens
