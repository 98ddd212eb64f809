#pragma once

#include "analysis/events/review.h"

#include <QJsonArray>
#include <QJsonObject>

namespace benchlens {

QJsonObject historyJson(const Review& review);

/// Its steps point into the `series` of historyJson.
QJsonObject eventJson(const Event& event);

QJsonArray unmatchedJson(const Review& review);

} // namespace benchlens
