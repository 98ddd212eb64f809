#include "cli/probe/probing.h"

#include "base/text.h"
#include "probe/job.h"

#include <QDir>

#include <csignal>

namespace benchlens {
namespace {

volatile std::sig_atomic_t isInterrupted = 0;

void printOutput(const QString& text)
{
    for (const QString& line : text.split(u'\n', Qt::SkipEmptyParts))
        printMessage("| " + maskedText(line));
}

} // namespace

Options launchOptions()
{
    return {
        {"timeout", Tr::tr("The time limit for each repetition."), "SECONDS"},
        {"cwd", Tr::tr("The command's working folder."), "DIR"},
        {"env", Tr::tr("Sets a variable for the commands. May be repeated."), "NAME=VALUE"},
        {"cpus", Tr::tr("Pins the command to these CPUs, such as 0-1,3."), "LIST"},
        {"results",
         Tr::tr("The file or folder that the command writes its results to, if it is not detected automatically. An "
                "argument {results} gives it a fresh path instead."),
         "PATH"},
        {"shell", Tr::tr("Runs the commands through sh.")},
        {"verbose", Tr::tr("Shows the commands' output.")}};
}

Launch launchOf(const Invocation& call, bool hasOtherCommands)
{
    const QStringList command = call.has("shell") ? commandOf(call.arguments().join(u' '), true) : call.arguments();
    if (call.arguments().isEmpty() && !hasOtherCommands)
        call.warnOfNoEffect({"shell", "cwd"}, Tr::tr("there is no command"));
    if (call.has("as"))
        call.refuse(Tr::tr("--as is for files, and a command's results are told by their content"));
    call.warnOfNoEffect({"commit", "branch", "variant"},
                        Tr::tr("it labels files, and a command's commit comes from its working folder"));
    return launchOf(call, command);
}

Launch launchOf(const Invocation& call, const QStringList& command)
{
    const ReadOptions options = call.readOptions();
    return checkedLaunch({command, call.text("cwd"), call.texts("env"), call.text("cpus"),
                          call.number("timeout", 0, 0.001, 1e7), options.timeBasis, options.columns,
                          call.text("results")});
}

void requireRelativeCwd(const Invocation& call)
{
    if (QDir::isAbsolutePath(call.text("cwd")))
        call.refuse(Tr::tr("--cwd must be relative to the top of the repository here"));
}

void probeInTerminal(const Invocation& call, const std::function<void(const ProbeObserver&)>& probe)
{
    for (const int number : {SIGINT, SIGTERM, SIGHUP})
        std::signal(number, [](int) { isInterrupted = 1; });
    const ProbeObserver observer{
        call.has("verbose") ? printOutput : nullptr, printNote,
        [](double share, double secondsLeft) {
            const QString percent = asText(static_cast<int>(100 * share)) + u'%';
            printProgress(secondsLeft < 0 ? percent
                                          : Tr::tr("%1, about %2 s left").arg(percent, asText(qRound64(secondsLeft))));
        },
        [] { return isInterrupted != 0; }, printWarning};
    try {
        probe(observer);
        printProgress({});
    } catch (const ProbeError& error) {
        constexpr int tailLines = 20;
        if (!call.has("verbose"))
            printOutput(error.outputTail.section(u'\n', -tailLines - 1));
        throw CommandError(error.message);
    }
}

} // namespace benchlens
