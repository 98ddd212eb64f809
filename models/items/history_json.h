#pragma once

#include "analysis/events/review.h"
#include "items/json_output.h"

#include <QJsonObject>

namespace benchlens {

QJsonObject historyJson(const Review& review, JsonOutput& output);

/// Its steps point into the `series` of historyJson.
QJsonObject eventJson(const Event& event);

} // namespace benchlens
