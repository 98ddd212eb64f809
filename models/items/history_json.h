#pragma once

#include "analysis/history/history.h"

#include <QJsonObject>

namespace benchlens {

QJsonObject historyJson(const History& history);

} // namespace benchlens
