#include "cli/terminal.h"

#include "base/secrets.h"
#include "base/text.h"

#include <QFile>

#include <cstdio>

#ifdef Q_OS_WIN
#include <io.h>
#else
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace benchlens {
namespace {

bool isTerminal(std::FILE* stream)
{
    return isatty(fileno(stream)) && qgetenv("TERM") != "dumb";
}

QStringList& givenArguments()
{
    static QStringList arguments;
    return arguments;
}

} // namespace

void throwIfProblem(const std::optional<Problem>& problem)
{
    if (problem)
        throw CommandError(problem->describe());
}

void print(const QString& text)
{
    const QByteArray bytes = text.toUtf8();
    if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != static_cast<size_t>(bytes.size()) ||
        std::fflush(stdout) != 0)
        throw CommandError(Tr::tr("the output cannot be written: %1").arg(qt_error_string(errno)));
}

void maskInMessages(const QStringList& arguments)
{
    givenArguments() = arguments;
}

void printMessage(const QString& text)
{
    printProgress({});
    QString shown = text;
    for (const QString& argument : std::as_const(givenArguments())) {
        if (!argument.isEmpty() && shown.contains(argument))
            shown.replace(argument, maskedText(argument));
    }
    std::fprintf(stderr, "benchlens: %s\n", printable(shown).toUtf8().constData());
}

void printNote(const QString& text)
{
    printMessage(Tr::tr("note: %1").arg(text));
}

void printWarning(const QString& text)
{
    printMessage(Tr::tr("warning: %1").arg(text));
}

bool isStandardOutput(const QString& path)
{
#ifdef Q_OS_WIN
    return path == "CON";
#else
    struct stat named{};
    struct stat output{};
    return stat(QFile::encodeName(path).constData(), &named) == 0 && fstat(fileno(stdout), &output) == 0 &&
           named.st_dev == output.st_dev && named.st_ino == output.st_ino;
#endif
}

QString askForPassword(const QString& prompt)
{
#ifdef Q_OS_UNIX
    if (isatty(STDIN_FILENO))
        return QString::fromLocal8Bit(getpass(qUtf8Printable(printable(prompt))));
#endif
    return {};
}

bool printsInColour()
{
    return isTerminal(stdout) && qEnvironmentVariableIsEmpty("NO_COLOR");
}

int terminalWidth()
{
    if (const int columns = qEnvironmentVariableIntValue("COLUMNS"); columns > 0)
        return columns;
#ifdef TIOCGWINSZ
    if (winsize size{}; ioctl(fileno(stdout), TIOCGWINSZ, &size) == 0)
        return size.ws_col;
#endif
    return 0;
}

void printProgress(const QString& text)
{
    if (isTerminal(stderr))
        std::fprintf(stderr, "\r\x1b[K%s", text.toUtf8().constData());
}

ExitStatus reportProblems(const Loaded& loaded, bool isCheck)
{
    ExitStatus status = ExitStatus::Done;
    for (const Problem& problem : loaded.problems) {
        const bool isNote = problem.kind == Problem::Kind::Note;
        const bool isError =
            problem.isLoss() && (isCheck || (problem.wasNamed && problem.kind == Problem::Kind::Unreadable));
        printMessage((isError  ? Tr::tr("error: %1")
                      : isNote ? Tr::tr("note: %1")
                               : Tr::tr("warning: %1"))
                         .arg(problem.describe()));
        if (isError)
            status = ExitStatus::Failed;
    }
    if (!loaded.passedOver.isEmpty())
        printMessage(Tr::tr("note: passed over %1")
                         .arg(counted(loaded.passedOver.size(), Tr::tr("file that is no result file"),
                                      Tr::tr("files that are no result files"))));
    if (isCheck)
        namePassedOver(loaded.passedOver);
    return status;
}

void namePassedOver(const QStringList& paths)
{
    for (const QString& path : paths)
        printMessage(Tr::tr("note:   %1").arg(path));
}

} // namespace benchlens
