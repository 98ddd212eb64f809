#pragma once

#include "workspace/saved_work.h"

class QWidget;

namespace benchlens {

/// Lets the user edit the rename rules and pairing. Gives false if they cancel.
bool editNameRules(QWidget* parent, CompareChoices& choices);

} // namespace benchlens
