#pragma once

#include "sources/files/loading.h"

#include <QString>

#include <exception>
#include <optional>

namespace benchlens {

/// Of two statuses, the greater is given. Only `check` has the last, and combines it with no other.
enum class ExitStatus : std::uint8_t { Done, CheckTripped, Failed, RerunNeeded };

/// Ends the command with a message and ExitStatus::Failed.
class CommandError : public std::exception
{
public:
    explicit CommandError(QString message)
        : m_message(std::move(message))
    {
    }

    const QString& message() const { return m_message; }

private:
    QString m_message;
};

/// These two end the command with a CommandError if they are given a problem.
void throwIfProblem(const std::optional<Problem>& problem);

template <class Value>
Value valueOrThrow(OrProblem<Value> result)
{
    if (const auto* problem = std::get_if<Problem>(&result))
        throw CommandError(problem->describe());
    return std::get<Value>(std::move(result));
}

/// To stdout, as UTF-8 in every locale.
void print(const QString& text);

/// Messages quote arguments, and CI keeps them in its logs, so any secret in these is masked there.
void maskInMessages(const QStringList& arguments);

/// One line to stderr, with control characters made visible.
void printMessage(const QString& text);
/// The same, after "note:" or "warning:".
void printNote(const QString& text);
void printWarning(const QString& text);

/// Whether the path leads to stdout, as /dev/stdout does. Nothing else may then be printed there.
bool isStandardOutput(const QString& path);

/// Empty unless there is a terminal to ask on.
QString askForPassword(const QString& prompt);

bool printsInColour();

/// `COLUMNS`, or else the width of the terminal that stdout is; 0 without either.
int terminalWidth();

/// Replaces the last such line on stderr, if that is a terminal.
void printProgress(const QString& text);

/// Prints the problems, and gives the status that they call for.
ExitStatus reportProblems(const Loaded& loaded, bool isCheck = false);

/// A line each, below the note that counts them: a check must show what it did not see.
void namePassedOver(const QStringList& paths);

} // namespace benchlens
