#include "probe/process.h"

#include "base/secrets.h"
#include "base/text.h"
#include "probe/output_lines.h"
#include "probe/system_facts.h"
#include "vcs/git.h"

#include <QCoreApplication>
#include <QDeadlineTimer>
#include <QDir>
#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryFile>

#include <cerrno>

namespace benchlens {
namespace {

constexpr qsizetype tailLength = 4000;
constexpr qsizetype mostPrinted = 64 << 20;
constexpr int pollMilliseconds = 50;

ProbeError notStarted(const Launch& launch, const QString& cause)
{
    return {Failure::NotStarted, Tr::tr("'%1' could not be started: %2").arg(shownCommand(launch.command), cause)};
}

void requireWorkingFolder(const Launch& launch)
{
    if (!launch.workingFolder.isEmpty() && !QFileInfo(launch.workingFolder).isDir())
        throw ProbeError(Failure::NotStarted, Tr::tr("the working folder %1 does not exist").arg(launch.workingFolder));
}

void prepare(QProcess& process, const Launch& launch)
{
    requireWorkingFolder(launch);
    QProcessEnvironment environment = environmentWithoutRepository();
    for (const QString& variable : launch.environment)
        environment.insert(variable.section(u'=', 0, 0), variable.section(u'=', 1));
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(launch.workingFolder);
    process.setStandardInputFile(QProcess::nullDevice());
}

} // namespace

void ProbeObserver::tell(const QString& status) const
{
    if (onStatus)
        onStatus(status);
}

void ProbeObserver::warn(const QString& text) const
{
    if (onWarning)
        onWarning(text);
    else
        tell(text);
}

void ProbeObserver::showProgress(double shareDone, double secondsLeft) const
{
    if (onProgress)
        onProgress(shareDone, secondsLeft);
}

Finished runToEnd(const Launch& launch, const ProbeObserver& observer)
{
    const QString name = shownCommand(launch.command);
    const auto isCancelled = [&] { return observer.isCancelled && observer.isCancelled(); };
    QTemporaryFile report;
    QProcess process;
    prepare(process, launch);
    if (!report.open())
        throw ProbeError(Failure::Setup, Tr::tr("no temporary file can be made: %1").arg(report.errorString()));
    process.start(helperPath("benchlens-launch"), QStringList{report.fileName(), launch.cpus} + launch.command);
    if (!process.waitForStarted(-1))
        throw ProbeError(Failure::Setup,
                         Tr::tr("%1 cannot be started: %2").arg(process.program(), process.errorString()));

    const QDeadlineTimer deadline(launch.timeLimit > 0 ? static_cast<qint64>(std::ceil(launch.timeLimit * 1000)) : -1);
    OutputLines outputLines;
    OutputLines errorLines;
    std::optional<QByteArray> printed{std::in_place};
    QString tail;
    for (bool hasEnded = false; !hasEnded;) {
        if (isCancelled() || deadline.hasExpired())
            process.terminate();
        process.waitForFinished(pollMilliseconds);
        hasEnded = process.state() == QProcess::NotRunning;
        const QByteArray bytes = process.readAllStandardOutput();
        if (printed && printed->append(bytes).size() > mostPrinted)
            printed.reset();
        QString output = outputLines.take(bytes, hasEnded);
        output += errorLines.take(process.readAllStandardError(), hasEnded);
        tail = lastLines(tail + output, tailLength);
        if (observer.onOutput && !output.isEmpty())
            observer.onOutput(output);
    }

    const QStringList words = QString(report.readAll()).simplified().split(u' ');
    const QString& ending = words.front();
    const int number = words.value(1).toInt();
    if (ending == "exited" && number == 0)
        return {words.value(2).toDouble(), words.value(3).toDouble(), words.value(4).toDouble(), tail,
                printed.value_or(QByteArray())};
    if (ending == "exited")
        throw ProbeError(Failure::ExitStatus, Tr::tr("'%1' exited with status %2").arg(name, asText(number)), tail);
    if (ending == "signalled")
        throw ProbeError(Failure::Crash,
                         Tr::tr("'%1' crashed with signal %2 (%3)").arg(name, asText(number), signalName(number)),
                         tail);
    if (ending == "unstarted")
        throw notStarted(launch, qt_error_string(number));
    if (deadline.hasExpired() && !isCancelled())
        throw ProbeError(Failure::TimeOut,
                         Tr::tr("'%1' timed out after %2 s").arg(name, QString::number(launch.timeLimit)), tail);
    throw ProbeError(Failure::Cancelled, Tr::tr("'%1' was cancelled").arg(name), tail);
}

void requireProgram(const Launch& launch)
{
    requireWorkingFolder(launch);
    const QString& program = launch.command.front();
    static const QRegularExpression assignment(R"(^\w+=)");
    const QString file = programFileOf(program, launch);
    if (file.isEmpty())
        throw notStarted(launch, program.contains(assignment)
                                     ? Tr::tr("only a shell sets a variable like that; set it in the job's environment "
                                              "(--env or --side-env), or use a shell (--shell)")
                                     : qt_error_string(ENOENT));
    if (!QFileInfo(file).isExecutable())
        throw notStarted(launch, qt_error_string(EACCES));
    static const QRegularExpression interpreted(R"(\A(\S*/)?(python[\d.]*|sh|bash) [^-\s]\S*\.(py|sh)\z)");
    if (launch.command.mid(0, 2).join(u' ').contains(interpreted) &&
        !QDir(launch.workingFolder).exists(launch.command[1]))
        throw notStarted(launch, Tr::tr("there is no script %1").arg(launch.command[1]));
}

QString programFileOf(const QString& program, const Launch& launch)
{
    const QString searchPath = variableOf(launch, "PATH");
    QString found;
    for (const QString& place : program.contains(u'/')
                                    ? QStringList(".")
                                    : (searchPath.isEmpty() ? "/bin:/usr/bin" : searchPath).split(u':')) {
        const QFileInfo file(QDir(QDir(launch.workingFolder).filePath(place)), program);
        if (file.isFile() && file.isExecutable())
            return file.filePath();
        found = file.isFile() ? file.filePath() : found;
    }
    return found;
}

QString variableOf(const Launch& launch, const QString& name)
{
    QString value = qEnvironmentVariable(qPrintable(name));
    for (const QString& variable : launch.environment)
        value = variable.startsWith(name + u'=') ? variable.section(u'=', 1) : value;
    return value;
}

QString shownCommand(const QStringList& command)
{
    return elidedMiddle(maskedArguments(command).join(u' '), 100);
}

QString helperPath(const QString& name)
{
    const QString folder = QCoreApplication::applicationDirPath();
    const QString built = folder + u'/' + name;
    return QFileInfo::exists(built) ? built : QDir::cleanPath(folder + "/../libexec/benchlens/" + name);
}

QStringList commandOf(const QString& line, bool usesShell)
{
    if (usesShell && !line.trimmed().isEmpty())
        return {"sh", "-c", line};
    static const QRegularExpression quoted(R"("[^"]+")");
    static const QRegularExpression shellSyntax(R"((?<![^\s=])'|\\\s|(?<!\S)(&&?|\|\|?|\d?>>?|<)|;(?!\S))");
    if (const auto found = shellSyntax.match(QString(line).replace(quoted, "x")); found.hasMatch())
        throw ProbeError(
            Failure::Setup,
            Tr::tr("%1 in a command needs a shell: ask for one, or use double quotes").arg(found.captured().trimmed()));
    return QProcess::splitCommand(line);
}

} // namespace benchlens
