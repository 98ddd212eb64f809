#pragma once

#include "results/run.h"

#include <QStringList>

#include <exception>
#include <functional>

namespace benchlens {

struct Launch {
    QStringList command;
    QString workingFolder;
    QStringList environment; ///< NAME=VALUE, on top of this process' own
    QString cpus;            ///< as cpuNumbers() gives them; empty for any
    double timeLimit = 0;    ///< in seconds; 0 for none
    TimeBasis timeBasis;     ///< of the TensorFlow results that it writes
    QStringList columns;     ///< of the table that it writes
    QString results;         ///< the file or folder that it writes, if the user has named one
    bool addsFlags = true;   ///< see hookedUp()
};

/// Callbacks for a running probe. Each is called on the probe's thread, and may be unset.
struct ProbeObserver {
    std::function<void(const QString&)> onOutput; ///< of the commands
    std::function<void(const QString&)> onStatus;
    /// `secondsLeft` is negative where not known.
    std::function<void(double shareDone, double secondsLeft)> onProgress;
    std::function<bool()> isCancelled;
    std::function<void(const QString&)> onWarning; ///< unset: they go to `onStatus`
    /// Between two rounds of a job, while nothing is measured. It may take its time.
    std::function<void()> onPause;

    void tell(const QString& status) const;
    void warn(const QString& text) const;
    void showProgress(double shareDone, double secondsLeft) const;
};

enum class Failure : std::uint8_t { NotStarted, ExitStatus, Crash, TimeOut, Cancelled, BadResults, Setup };

/// Ends a probe early. What it saved before stays.
class ProbeError : public std::exception
{
public:
    ProbeError(Failure how, QString what, QString tail = {})
        : failure(how)
        , message(std::move(what))
        , outputTail(std::move(tail))
    {
    }

    /// So that another commit may still work.
    bool isFaultOfCommand() const { return failure != Failure::Cancelled && failure != Failure::Setup; }

    Failure failure;
    QString message;
    QString outputTail;
};

struct Finished {
    double wallSeconds = 0;
    double cpuSeconds = 0;
    double peakBytes = 0;
    QString outputTail;
    QByteArray printed; ///< its standard output; empty if that is too large to be results
};

/// Waits for the command, which gets no shell and no input. Nothing that it started outlives the call.
/// Throws ProbeError unless it exits with 0.
Finished runToEnd(const Launch& launch, const ProbeObserver& observer);

/// Throws ProbeError if the working folder or the program is missing, without running anything.
void requireProgram(const Launch& launch);

/// The program's file, as the launch would find it; empty if there is none.
QString programFileOf(const QString& program, const Launch& launch);

/// As it will be for the command.
QString variableOf(const Launch& launch, const QString& name);

/// For messages: short, and without secrets.
QString shownCommand(const QStringList& command);

/// Beside the running program in a build, and in `libexec` once installed.
QString helperPath(const QString& name);

/// Splits at spaces outside double quotes, or hands the whole line to `sh`.
/// Throws ProbeError for what only a shell would understand, which would otherwise measure another command.
QStringList commandOf(const QString& line, bool usesShell);

} // namespace benchlens
