#include "probe/git.h"

#include "probe/process.h"
#include "results/text.h"

#include <QProcess>

namespace benchlens {

QString git(const QString& folder, const QStringList& arguments, const QStringList& input)
{
    QProcess process;
    process.start("git", QStringList{"-C", folder, "--no-optional-locks"} + arguments);
    if (!process.waitForStarted(-1))
        throw ProbeError(Failure::Setup, phrase("the program git cannot be started"));
    for (const QString& line : input)
        process.write(line.toUtf8() + '\n');
    process.closeWriteChannel();
    process.waitForFinished(-1);
    if (process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0)
        throw ProbeError(Failure::Setup, phrase("git %1 failed: %2", arguments.join(u' '),
                                                QString(process.readAllStandardError()).section(u'\n', 0, 0)));
    return QString::fromUtf8(process.readAllStandardOutput()).trimmed();
}

} // namespace benchlens
