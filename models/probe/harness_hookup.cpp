#include "probe/harness_hookup.h"

#include "analysis/gate/gate.h"
#include "base/text.h"

#include <QDir>

namespace benchlens {
namespace {

/// The place of the program among the words, so that `taskset -c 0 hyperfine` is found too; -1 if it is not there.
qsizetype placeOfProgram(const QStringList& command, const QString& program)
{
    const auto found = std::ranges::find(command, program, [](const QString& word) { return word.section(u'/', -1); });
    return found == command.end() ? -1 : found - command.begin();
}

/// Also inside a line for a shell.
bool runsPytest(const QStringList& command)
{
    static const QRegularExpression pytest(R"((^|[\s/])py\.?test(-3)?(\s|$))");
    return placeOfProgram(command, "hyperfine") < 0 && command.join(u' ').contains(pytest);
}

/// Every Catch2 program holds the text of its options, or the name of the library that does.
bool isCatch2Program(const Launch& launch, const QString& program)
{
    QFile file(programFileOf(program, launch));
    const uchar* bytes = file.open(QIODevice::ReadOnly) ? file.map(0, file.size()) : nullptr;
    const std::string_view code(reinterpret_cast<const char*>(bytes), bytes ? file.size() : 0);
    const auto holds = [&](std::string_view text) { return code.find(text) != std::string_view::npos; };
    return code.starts_with("\177ELF") && (holds("--benchmark-resamples") || holds("libCatch2.so")) &&
           !holds("BENCHLENS_RESULTS");
}

bool runsCatch2(const Launch& launch)
{
    const QStringList words = isWrapper(launch.command.value(0)) ? launch.command : launch.command.mid(0, 1);
    return std::ranges::any_of(words, [&](const QString& word) { return isCatch2Program(launch, word); });
}

/// Of `--flag value` or `--flag=value`.
QString valueOfFlag(const QStringList& command, const QString& flag)
{
    for (qsizetype i = 0; i < command.size(); ++i) {
        if (command[i] == flag || command[i].startsWith(flag + u'='))
            return command[i] == flag ? command.value(i + 1) : command[i].section(u'=', 1);
    }
    return {};
}

} // namespace

bool isWrapper(const QString& program)
{
    static const QStringList wrappers = {"env", "nice", "taskset", "chrt", "numactl", "setarch", "timeout"};
    return wrappers.contains(program.section(u'/', -1));
}

Launch hookedUp(Launch launch, const QString& folder)
{
    const QDir results(folder);
    QStringList& command = launch.command;
    command.replaceInStrings("{results}", results.filePath("results"));
    launch.environment << "TEST_REPORT_FILE_PREFIX=" + results.filePath("entry_")
                       << "BENCHMARK_OUT=" + results.filePath("benchmark.json") << "BENCHMARK_OUT_FORMAT=json"
                       << "BENCHLENS_RESULTS=" + results.filePath("results");
    if (!launch.addsFlags || !namedResultsOf(launch).isEmpty())
        return launch;
    launch.environment << "CRITERION_HOME=" + results.filePath("criterion");
    if (runsPytest(command)) {
        launch.environment << "PYTEST_ADDOPTS=" + variableOf(launch, "PYTEST_ADDOPTS") +
                                  " --benchmark-json=" + shellWord(results.filePath("pytest.json"));
    } else if (const qsizetype place = placeOfProgram(command, "hyperfine"); place >= 0) {
        command.insert(place + 1, "--export-json=" + results.filePath("hyperfine.json"));
    } else if (valueOfFlag(command, "-r").isEmpty() && valueOfFlag(command, "--reporter").isEmpty() &&
               runsCatch2(launch)) {
        command << "--reporter" << "xml";
        if (valueOfFlag(command, "-o").isEmpty() && valueOfFlag(command, "--out").isEmpty())
            command << "--out" << results.filePath("catch2.xml");
    }
    return launch;
}

QString namedResultsOf(const Launch& launch)
{
    for (const QString& path : {launch.results, valueOfFlag(launch.command, "--export-json"),
                                valueOfFlag(launch.command, "--benchmark-json")}) {
        if (!path.isEmpty() && path != "-" && !path.contains("{results}"))
            return QDir(launch.workingFolder).filePath(path);
    }
    return {};
}

bool refusedHookup(const ProbeError& error)
{
    return error.failure == Failure::ExitStatus &&
           error.outputTail.contains("unrecognized arguments: --benchmark-json=");
}

QString filterOfHarness(const Launch& launch, QStringList benchmarks)
{
    static const QRegularExpression goTest(R"((^|[\s/])go test\s|-test\.bench)");
    const auto joined = [&](const QString& separator) {
        benchmarks.removeDuplicates();
        return benchmarks.join(separator);
    };
    // Each picks whole functions or test cases.
    if (launch.command.join(u' ').contains(goTest))
        return filterFor(benchmarks.replaceInStrings(QRegularExpression(R"([/ ].*|-\d+(?= |$))"), {}));
    if (runsPytest(launch.command)) {
        benchmarks.replaceInStrings(QRegularExpression(R"(\[.*)"), {})
            .replaceInStrings(QRegularExpression("^.*::"), {});
        return joined(" or ");
    }
    if (!runsCatch2(launch))
        return filterFor(benchmarks);
    benchmarks.replaceInStrings(QRegularExpression(" / .*"), {})
        .replaceInStrings(QRegularExpression(R"(([,[\]\\*~"]))"), R"(\\1)");
    return joined(",");
}

QString hintOfHarness(const Launch& launch)
{
    static const QRegularExpression harness(
        R"(\bgo test\b.*-bench|\bhyperfine\s|\bcargo\b.* bench\b|--benchmark-(disable|skip|only))");
    return launch.command.join(u' ').contains(harness) || runsCatch2(launch)
               ? Tr::tr("The command looks like a benchmark harness, but gave no results, so it was only timed as a "
                        "whole. Check "
                        "its filter, or have it write to {results}.")
               : QString();
}

} // namespace benchlens
