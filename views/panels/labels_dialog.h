#pragma once

#include "formats/reading.h"

#include <QWidget>

namespace benchlens {

/// Nothing if the user cancels.
std::optional<RunLabels> askForLabels(QWidget* parent, const QStringList& paths, const RunLabels& labels);

} // namespace benchlens
