#include "probe/python_versions.h"

#include "probe/harness_hookup.h"

#include <QFile>
#include <QProcess>
#include <QRegularExpression>

#include <algorithm>

namespace benchlens {
namespace {

/// The working folder leaves the path first, since a script of the user's may be named like a standard module.
constexpr const char* versionsQuery = R"(import sys
sys.path[:] = [folder for folder in sys.path if folder]
print("version.python=" + sys.version.split()[0], flush=True)
from importlib import metadata
for names in ("tensorflow tensorflow-cpu tensorflow-gpu tensorflow-rocm tf-nightly", "jax", "jaxlib", "keras", "numpy",
              "onnxruntime onnxruntime-gpu", "tensorrt", "torch", "transformers", "triton", "vllm"):
    for name in names.split():
        try:
            print("version." + names.split()[0] + "=" + metadata.version(name))
            break
        except metadata.PackageNotFoundError:
            pass
)";

/// The words up to the interpreter, if those before it only start it.
QStringList upToInterpreter(const QStringList& words)
{
    static const QRegularExpression python(R"((.*/)?(python|pypy)[\d.]*t?)");
    static const QRegularExpression assignment(R"(^\w+=)");
    static const QRegularExpression shellSyntax("[;&|<>$`]");
    static const QStringList runners = {"uv", "poetry", "pdm", "conda", "micromamba", "pixi"};
    const QStringList start = words.mid(0, words.indexOf(python) + 1);
    if (start.size() < 2 || start.join(u' ').contains(shellSyntax))
        return start.size() == 1 ? start : QStringList();
    if (start.front().contains(assignment))
        return QStringList("env") + start;
    return isWrapper(start.front()) || (runners.contains(start.front()) && start[1] == "run") ? start : QStringList();
}

/// Also that of a script, such as pytest, by its first line.
QStringList interpreterOf(const Launch& launch)
{
    const QStringList& command = launch.command;
    const QStringList words =
        command.mid(0, 2) == QStringList{"sh", "-c"} ? QProcess::splitCommand(command.value(2)) : command;
    if (QStringList named = upToInterpreter(words); !named.isEmpty())
        return named;
    QFile program(programFileOf(words.value(0), launch));
    const QByteArray line =
        program.exists() && program.open(QIODevice::ReadOnly) ? program.readLine(500) : QByteArray();
    return line.startsWith("#!") ? upToInterpreter(QString::fromUtf8(line.mid(2)).simplified().split(u' '))
                                 : QStringList();
}

} // namespace

void addPythonVersions(const Launch& launch, Configuration& configuration)
{
    const QStringList interpreter = interpreterOf(launch);
    if (interpreter.isEmpty())
        return;
    QString answer;
    try {
        constexpr double timeLimit = 20;
        answer = runToEnd({interpreter + QStringList{"-c", versionsQuery},
                           launch.workingFolder,
                           launch.environment,
                           {},
                           timeLimit},
                          {})
                     .outputTail;
    } catch (const ProbeError& error) { // before 3.8 it gives only its own version
        answer = error.outputTail;
    }
    static const QRegularExpression version(R"(^(version\.\w+)=(\S+)$)", QRegularExpression::MultilineOption);
    for (const QRegularExpressionMatch& found : version.globalMatch(answer))
        configuration.set(found.captured(1), found.captured(2));
}

} // namespace benchlens
