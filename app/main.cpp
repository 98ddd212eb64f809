#include "base/text.h"
#include "cli/commands.h"
#include "cli/terminal.h"
#include "sources/library/location.h"
#include "window/main_window.h"
#include "workspace/workspace_file.h"

#include <QApplication>
#include <QException>
#include <QFileInfo>
#include <QLoggingCategory>
#include <QStandardPaths>
#include <QTranslator>

#include <algorithm>
#include <csignal>
#include <cstdio>

using namespace benchlens;

namespace {

bool hasDisplay()
{
#ifdef Q_OS_LINUX
    return !std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                                qEnvironmentVariableIsEmpty);
#else
    return true;
#endif
}

ExitStatus runWindow(const Invocation& call, int& argc, char** argv)
{
    const ReadOptions options = call.readOptions();
    if (options != ReadOptions() && std::ranges::all_of(call.arguments(), isWorkspaceFile))
        call.refuse(Tr::tr("--as, --time-unit and --time-is-total need a file or folder to open"));
    // Qt would abort.
    if (!hasDisplay()) {
        const bool looksLikeCommand = !call.arguments().isEmpty() && !QFileInfo::exists(call.arguments().front()) &&
                                      !isLibrary(call.arguments().front());
        throw CommandError(
            looksLikeCommand
                ? Tr::tr("'%1' is neither a command nor a path; see benchlens --help").arg(call.arguments().front())
                : Tr::tr("there is no display for the window; see benchlens --help for the commands that need none"));
    }
    // Qt warns of a locale that is not UTF-8, and then switches to one by itself.
    QLoggingCategory::setFilterRules("default.warning=false");
    const QApplication application(argc, argv);
    QLoggingCategory::setFilterRules({});
    QApplication::setDesktopFileName("org.benchlens.Benchlens");
    QTranslator translator;
    if (translator.load(QLocale(), "benchlens", "_",
                        QStandardPaths::locate(QStandardPaths::GenericDataLocation, "benchlens/translations",
                                               QStandardPaths::LocateDirectory)))
        QApplication::installTranslator(&translator);
    MainWindow window;
    window.setSecrets(call.secrets());
    window.show();
    window.offerRecovery();
    if (call.has("examples"))
        window.openExamples();
    window.open(call.arguments(), options);
    QApplication::exec();
    return ExitStatus::Done;
}

ExitStatus run(const QStringList& arguments, int& argc, char** argv)
{
    maskInMessages(arguments);
    const Command* command = findCommand(arguments.value(0));
    const Invocation call(command ? *command : windowCommand(), arguments.mid(command ? 1 : 0));
    if (call.has("help") || call.has("version")) {
        print(call.has("help") ? call.helpText() : "benchlens " BENCHLENS_VERSION "\n");
        return ExitStatus::Done;
    }
    if (!command)
        return runWindow(call, argc, argv);

    // Qt is kept from the arguments, of which it would take some for its own.
    int one = 1;
    if (command->draws)
        qputenv("QT_QPA_PLATFORM", "offscreen");
    // Qt warns where there is no desktop session, or where the locale is not UTF-8, as in most CI jobs.
    QLoggingCategory::setFilterRules("default.warning=false");
    const std::unique_ptr<QCoreApplication> application =
        command->draws ? std::make_unique<QApplication>(one, argv) : std::make_unique<QCoreApplication>(one, argv);
    const ExitStatus status = command->run(call);
    call.warnOfUnusedOptions();
    return status;
}

void printFailure(const std::exception_ptr& failure)
{
    try {
        std::rethrow_exception(failure);
    } catch (const CommandError& error) {
        printMessage(error.message());
    } catch (const LibraryError& error) {
        printMessage(error.problem.describe());
    } catch (const QUnhandledException& fromWorker) {
        printFailure(fromWorker.exception());
    } catch (const std::bad_alloc&) {
        std::fputs("benchlens: there is not enough memory for these files\n", stderr); // which needs none
    } catch (const std::exception& error) {
        printMessage(error.what());
    }
}

/// Qt allocates in functions that may not throw, so a lack of memory can end here rather than in `main`.
[[noreturn]] void endAtOnce()
{
    if (!std::current_exception())
        std::abort();
    printFailure(std::current_exception());
    std::_Exit(static_cast<int>(ExitStatus::Failed));
}

} // namespace

int main(int argc, char** argv)
{
    QCoreApplication::setApplicationName("benchlens");
    QCoreApplication::setOrganizationName("benchlens");
    QCoreApplication::setApplicationVersion(BENCHLENS_VERSION);
    std::set_terminate(endAtOnce);
#ifdef SIGXFSZ
    std::signal(SIGXFSZ, [](int) {}); // a write past the limit on file sizes then fails, with a message
#endif

    QStringList arguments;
    for (const char* argument : std::span(argv, argc).subspan(1))
        arguments.append(QString::fromLocal8Bit(argument));
    try {
        return static_cast<int>(run(arguments, argc, argv));
    } catch (const std::exception&) {
        printFailure(std::current_exception());
    }
    return static_cast<int>(ExitStatus::Failed);
}
