#pragma once

#include "probe/process.h"

namespace benchlens {

/// For a Python command: the versions of its interpreter and of the ML frameworks that are installed for it, which are
/// looked up and not imported. It adds nothing for any other command, or if the interpreter does not answer.
void addPythonVersions(const Launch& launch, Configuration& configuration);

} // namespace benchlens
