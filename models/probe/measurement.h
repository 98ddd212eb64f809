#pragma once

#include "probe/process.h"
#include "results/run.h"

namespace benchlens {

inline constexpr const char* builtInSuite = "benchlens-suite";

/// Runs one command again and again, each time as a fresh process, and makes a run of each.
class MeasuredCommand
{
public:
    /// Looks up the machine, and the commit of the working folder.
    MeasuredCommand(Launch launch, const QString& suite);

    /// Throws ProbeError if the command fails, or writes results that cannot be read.
    Run measure(const ProbeObserver& observer) const;

private:
    Launch m_launch;
    Run m_common;
};

/// The name of the script that a command runs, or else of its program.
QString suiteOf(const QStringList& command);

/// The command wrote no results of its own.
bool wasOnlyTimed(const Run& run);

/// Advice for a command that wrote no results and may have been meant to; otherwise empty.
QString hintFor(const QStringList& command, const QString& workingFolder, const Run& run);

} // namespace benchlens
