#pragma once

#include "analysis/compare/comparison.h"

class QWidget;

namespace benchlens {

/// Lets the user edit the options' rename rules and pairing. Gives false if they cancel.
bool editNameRules(QWidget* parent, CompareOptions& options);

} // namespace benchlens
