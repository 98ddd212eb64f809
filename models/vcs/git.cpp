#include "vcs/git.h"

#include "base/secrets.h"
#include "base/text.h"

#include <QProcess>

namespace benchlens {
namespace {

QStringList repositoryVariables()
{
    QProcess process;
    process.start("git", {"rev-parse", "--local-env-vars"});
    process.waitForFinished(-1);
    QStringList names = QString(process.readAllStandardOutput()).split(u'\n', Qt::SkipEmptyParts);
    // Git never sets this one itself, and CI systems pass `safe.directory` and credentials through it.
    names.removeAll("GIT_CONFIG_COUNT");
    return names + QStringList{"GIT_NAMESPACE", "GIT_QUARANTINE_PATH"};
}

QString runGit(const QString& folder, const QStringList& options, const QStringList& arguments,
               const QStringList& input)
{
    QProcessEnvironment environment = environmentWithoutRepository();
    environment.insert("GIT_TERMINAL_PROMPT", "0");
    QProcess process;
    process.setProcessEnvironment(environment);
    process.start("git", QStringList{"-C", folder, "--no-optional-locks"} + options + arguments);
    if (!process.waitForStarted(-1))
        throw GitError(Tr::tr("the program git cannot be started"));
    for (const QString& line : input)
        process.write(line.toUtf8() + '\n');
    process.closeWriteChannel();
    process.waitForFinished(-1);
    if (process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0)
        throw GitError(
            maskedText(Tr::tr("git %1 failed: %2")
                           .arg(arguments.join(u' '), QString(process.readAllStandardError()).section(u'\n', 0, 0))));
    return QString::fromUtf8(process.readAllStandardOutput()).trimmed();
}

} // namespace

QProcessEnvironment environmentWithoutRepository()
{
    static const QStringList names = repositoryVariables();
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const QString& name : names)
        environment.remove(name);
    return environment;
}

QString git(const QString& folder, const QStringList& arguments, const QStringList& input)
{
    return runGit(folder, {"-c", "core.hooksPath=" + QProcess::nullDevice(), "-c", "core.sparseCheckout=false"},
                  arguments, input);
}

QString askGit(const QString& repository, const QStringList& arguments, const QStringList& input)
{
    return runGit(repository, {"-c", "protocol.allow=never", "-c", "protocol.file.allow=never"}, arguments, input);
}

QStringList gitLines(const QString& repository, const QStringList& arguments, const QStringList& input)
{
    return askGit(repository, arguments, input).split(u'\n', Qt::SkipEmptyParts);
}

} // namespace benchlens
