#pragma once

#include "workspace/selection.h"

class QWidget;

namespace benchlens {

/// Sides that are commits, tags, branches or ranges among the runs. None if the user cancels.
std::vector<Side> askForRevisions(QWidget* parent, const Runs& runs, const HistoryChoices& choices);

} // namespace benchlens
