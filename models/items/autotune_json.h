#pragma once

#include "analysis/autotune/tuning_diff.h"

#include <QJsonObject>

namespace benchlens {

/// Ops and candidates stand in the order of their files.
QJsonObject tunedOpsJson(const TunedOpsPtr& ops);

QJsonObject tuningDiffJson(const TuningDiff& diff);

} // namespace benchlens
