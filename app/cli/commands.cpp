#include "cli/commands.h"

#include "base/text.h"

#include <algorithm>

namespace benchlens {
namespace {

const std::vector<Command>& commands()
{
    static const std::vector all = {
        showCommand(),  compareCommand(), pivotCommand(),    historyCommand(), triageCommand(),
        checkCommand(), machineCommand(), autotuneCommand(), tensorCommand(),
#if BENCHLENS_HAS_PROBE
        runCommand(),   bisectCommand(),
#endif
        chartCommand(), reportCommand(),  bundleCommand(),   convertCommand(), libraryCommand()};
    return all;
}

} // namespace

const Command* findCommand(const QString& name)
{
    const auto found = std::ranges::find(commands(), name, &Command::name);
    return found == commands().end() ? nullptr : &*found;
}

Command windowCommand()
{
    QString list;
    for (const Command& command : commands())
        list += "  " + command.name.leftJustified(10) + command.summary.section(u'\n', 0, 0) + u'\n';
    return {
        .operands = "[PATH...]",
        .summary = Tr::tr("Opens result files, folders or a workspace in a window. Two paths open side by side.\n\n"
                          "Commands, which need no display (benchlens COMMAND --help says more):\n%1")
                       .arg(list.chopped(1)),
        .options = {{"examples", Tr::tr("Open the bundled examples.")}},
        .epilogue = Tr::tr(
            "Examples:\n"
            "  benchlens before/ after/\n"
            "  benchlens compare before.json after.json --check\n"
            "  benchlens chart compare before/ after/ -o changes.png\n\n"
            "Exit status: 0 done; 1 a check tripped; 2 a wrong call, or input that cannot be read; 3, from check, "
            "suspects need another run."),
    };
}

} // namespace benchlens
