#pragma once

#include "analysis/machines/machine_class.h"
#include "probe/process.h"
#include "results/run.h"

namespace benchlens {

inline constexpr const char* builtInSuite = "benchlens-suite";

/// Runs one command again and again, each time as a fresh process, and makes a run of each.
class MeasuredCommand
{
public:
    /// Looks up the machine, and the commit of the working folder.
    MeasuredCommand(Launch launch, const QString& suite, const ProbeObserver& observer);

    /// Throws ProbeError if the command fails, or writes results that cannot be read. The run has the machine as the
    /// probe sees it; `reported` gets the class that the command's own results give.
    Run measure(const ProbeObserver& observer, MachineClass* reported = nullptr) const;

    /// What each of its runs will record.
    Configuration& configuration() { return m_common.configuration; }

private:
    mutable Launch m_launch; ///< the first repetition shows whether it takes added flags
    Run m_common;
    /// Learnt from the first repetition. Not from the start, since a script may read its one report back.
    mutable bool m_writesSeveralReports = false;
};

/// The name of the script that a command runs, or else of its program.
QString suiteOf(const QStringList& command);

/// The command wrote no results of its own.
bool wasOnlyTimed(const Run& run);

/// Advice for a command that wrote no results and may have been meant to; otherwise empty.
QString hintFor(const QStringList& command, const QString& workingFolder, const Run& run);

} // namespace benchlens
