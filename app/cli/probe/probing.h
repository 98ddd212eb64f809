#pragma once

#include "cli/invocation.h"
#include "probe/process.h"

/// What `run`, `bisect` and `check --rerun` share.
namespace benchlens {

Options launchOptions();

/// The command is the operands; with `--shell`, they are one line for `sh`.
Launch launchOf(const Invocation& call, bool hasOtherCommands = false);
Launch launchOf(const Invocation& call, const QStringList& command);

/// For commands that run in a temporary tree of each commit, which an absolute `--cwd` would lead out of.
void requireRelativeCwd(const Invocation& call);

/// Shows progress on stderr, and lets Ctrl-C cancel. A ProbeError becomes a CommandError, after the end of the output.
void probeInTerminal(const Invocation& call, const std::function<void(const ProbeObserver&)>& probe);

} // namespace benchlens
