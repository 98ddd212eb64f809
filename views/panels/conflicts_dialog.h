#pragma once

#include "workspace/work_merge.h"

class QWidget;

namespace benchlens {

/// Asks which version of each to keep. Nothing if the user cancels.
std::optional<Resolutions> askAboutConflicts(QWidget* parent, const std::vector<WorkConflict>& conflicts);

} // namespace benchlens
