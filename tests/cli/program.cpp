#include "cli/program.h"

#include "support/files.h"

#include <QJsonDocument>
#include <QProcess>
#include <QTest>

namespace benchlens::test {

QJsonValue Outcome::json(const char* key) const
{
    return QJsonDocument::fromJson(out.toUtf8())[key];
}

namespace {

Outcome outcomeOf(const QString& command, const QStringList& arguments, const QString& folder)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"COLUMNS", "DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "XDG_RUNTIME_DIR"})
        environment.remove(name);
    environment.insert("LC_ALL", "C");
    environment.insert("PATH", QFileInfo(BENCHLENS_PROGRAM).path() + u':' + environment.value("PATH"));
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(folder);
    process.start(command, arguments);
    const bool hasExited = process.waitForFinished(300'000) && process.exitStatus() == QProcess::NormalExit;
    return {hasExited ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
}

} // namespace

Outcome program(const QStringList& arguments)
{
    return outcomeOf(BENCHLENS_PROGRAM, arguments, dataPath({}));
}

Outcome shell(const Scratch& scratch, const QString& script)
{
    return outcomeOf("bash", {"-c", script}, scratch.path());
}

Outcome inCase(const QString& folder, const QString& script)
{
    return shell(Scratch(), "cp -r '" + dataPath("cases/" + folder) + "'/. . && " + script);
}

QString git(const Scratch& scratch, const QStringList& arguments, int day)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("GIT_CONFIG_GLOBAL", QProcess::nullDevice());
    environment.insert("GIT_COMMITTER_DATE", QString("2025-01-%1T12:00:00Z").arg(day, 2, 10, QChar(u'0')));
    QProcess process;
    process.setProcessEnvironment(environment);
    process.start("git", QStringList{"-C", scratch.path("repo"), "-c", "user.name=Tester", "-c",
                                     "user.email=tester@example.invalid"} +
                             arguments);
    QTest::qVerify(process.waitForFinished(-1) && process.exitCode() == 0, "git",
                   process.readAllStandardError().constData(), __FILE__, __LINE__);
    return QString(process.readAllStandardOutput()).trimmed();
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
