#pragma once

#include "cli/invocation.h"

namespace benchlens {

Command showCommand();
Command compareCommand();
Command historyCommand();
Command triageCommand();
Command checkCommand();
Command machineCommand();
Command autotuneCommand();
Command tensorCommand();
Command runCommand();
Command bisectCommand();
Command chartCommand();
Command reportCommand();
Command convertCommand();
Command libraryCommand();
Command pivotCommand();
Command bundleCommand();

/// Null if no command has that name.
const Command* findCommand(const QString& name);

/// The options and help of a call without a command, which opens the window.
Command windowCommand();

} // namespace benchlens
