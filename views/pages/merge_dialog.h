#pragma once

#include "results/run.h"

class QWidget;

namespace benchlens {

/// Asks how to merge these autotune dumps, shows what stands in the way, and saves the result.
void mergeWithDialog(QWidget* parent, const Runs& runs);

} // namespace benchlens
