#include "cli/commands.h"
#include "cli/inputs.h"

#include "base/text.h"
#include "items/table_text.h"
#include "items/tables/machines_table.h"
#include "probe/system_facts.h"
#include "probe/this_machine.h"

namespace benchlens {
namespace {

ExitStatus machine(const Invocation& call)
{
    const OutputFormat format = call.format();
    const MachinesView view{call.has("all"), call.secrets(), call.filter()};
    Inputs inputs = call.arguments().isEmpty() ? Inputs() : readSides(call, call.arguments(), false, Wanted::Anything);
    if (call.has("this") || call.arguments().isEmpty()) {

#if BENCHLENS_HAS_PROBE
        inputs.sides.push_back(thisMachineAsSide());
        for (const QString& hazard : timingHazards())
            printNote(hazard);
#else
        call.refuse(Tr::tr("this build has no probe to describe this machine; name a file or folder"));
#endif
    }
    if (call.arguments().isEmpty())
        call.warnOfNoEffect({"as", "time-unit", "time-is-total"}, Tr::tr("no file is read"));
    const MachinesPtr machines = machinesOf(inputs.sides);
    const Table table = machinesList(machines, view);
    if (format == OutputFormat::Json) {
        QJsonArray names;
        for (const Side& side : inputs.sides)
            names.append(side.name);
        print(jsonDocument({{"sides", names}, {"fields", machinesJson(*machines, view)}}));
    } else {
        printTable(table, format);
        if (format != OutputFormat::Csv)
            print(machines->summary() + u'\n');
    }
    return inputs.status;
}

} // namespace

Command machineCommand()
{
    return {"machine",
            "[PATH...]",
            Tr::tr("Shows what differed between machines, builds and invocations.\nEach path is a column. One path "
                   "shows all that it records."),
            tableOptions() << QCommandLineOption("all", Tr::tr("Also show what does not differ, as JSON always does."))
                           << QCommandLineOption("this",
                                                 Tr::tr("Add this machine as a column, as happens without any path.")),
            Tr::tr("Examples:\n"
                   "  benchlens machine before.json after.json\n"
                   "  benchlens machine main/ branch/ --all --filter '^(cpu|env)'"),
            machine};
}

} // namespace benchlens
