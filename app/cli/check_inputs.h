#pragma once

#include "cli/history_inputs.h"
#include "query/check.h"

namespace benchlens {

struct Checked {
    Inputs inputs; ///< of the change, with the history's paths and status too
    GatePtr gate;
};

QCommandLineOption runsOption();

/// Judges the runs at `paths` by those of `--history`, and prints the history's warnings.
Checked readAndCheck(const Invocation& call, const QStringList& paths, const Allowances& allowed = {});

} // namespace benchlens
