#include "cli/program.h"

#include "support/files.h"

#include <QJsonDocument>
#include <QProcess>

namespace benchlens::test {

QJsonValue Outcome::json(const char* key) const
{
    return QJsonDocument::fromJson(out.toUtf8())[key];
}

Outcome program(const QStringList& arguments)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "XDG_RUNTIME_DIR"})
        environment.remove(name);
    environment.insert("LC_ALL", "C");
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(dataPath({}));
    process.start(BENCHLENS_PROGRAM, arguments);
    const bool hasExited = process.waitForFinished(300'000) && process.exitStatus() == QProcess::NormalExit;
    return {hasExited ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
}

QJsonObject objectWith(const QJsonValue& array, const char* key, const QString& value)
{
    for (const QJsonValue each : array.toArray()) {
        if (each[key] == value)
            return each.toObject();
    }
    return {};
}

} // namespace benchlens::test
