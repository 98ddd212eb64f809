#include "cli/check_inputs.h"
#include "cli/commands.h"
#include "cli/comparison_output.h"

#include "base/text.h"
#include "items/gate_text.h"
#include "items/table_text.h"
#include "items/tables/gate_table.h"

#if BENCHLENS_HAS_PROBE
#include "cli/probe/rerun_options.h"
#endif

namespace benchlens {
namespace {

void printGateForPeople(const GatePtr& gate, bool listsAll)
{
    const QString headline = textOf(gate->outcome) + ": " + headlineOf(*gate) + u'.';
    printSentences({headline}, OutputFormat::Table);
    print("\n");
    const Table table = gateTable(gate);
    std::vector<int> rows = table.allRows();
    std::erase_if(rows, [&](int row) { return !listsAll && gate->rows[row].verdict >= GateVerdict::Unjudged; });
    printTable(table, rows, OutputFormat::Table);
    printSentences(coverageOf(*gate), OutputFormat::Table);
}

void printGate(const Invocation& call, const GatePtr& gate, OutputFormat format)
{
    if (format == OutputFormat::Table) {
        printGateForPeople(gate, call.has("all"));
    } else if (format == OutputFormat::Json) {
        print(jsonDocument(gateJson(gate)));
    } else if (format == OutputFormat::Csv) {
        printTable(gateTable(gate), format);
    } else {
        const std::array reports = {reportOf(gate)};
        print(format == OutputFormat::Junit ? checkJunit(reports) : checkMarkdown(reports));
    }
    for (const Notice& notice : gate->given.notices)
        printNotice(notice);
    if (gate->outcome == CheckOutcome::Unjudged)
        printMessage(Tr::tr("error: not judged: %1").arg(gate->obstacle));
    else if (format != OutputFormat::Table)
        printMessage(textOf(gate->outcome) + ": " + headlineOf(*gate));
    if (gate->outcome == CheckOutcome::Rerun)
        printMessage(Tr::tr("run these again, and check with all the runs: %1").arg(shellWord(rerunFilter(*gate))));
}

ExitStatus checkChange(const Invocation& call)
{
    const OutputFormat format = call.formatOfCheck();
#if BENCHLENS_HAS_PROBE
    const std::optional<RerunJob> rerun = rerunJobOf(call);
#endif
    const Checked checked =
        readAndCheck(call, call.arguments(), {call.has("allow-removed"), call.has("allow-existing-failures")});
    Gate gate = *checked.gate;
    if (checked.inputs.status == ExitStatus::Failed) {
        gate.outcome = CheckOutcome::Unjudged;
        gate.obstacle = damagedFilesText();
    }
#if BENCHLENS_HAS_PROBE
    if (rerun)
        rerunInTerminal(call, *rerun, gate);
#endif
    const CheckOutcome outcome = gate.outcome;
    printGate(call, std::make_shared<const Gate>(std::move(gate)), format);
    constexpr std::array statuses = {ExitStatus::Done, ExitStatus::RerunNeeded, ExitStatus::CheckTripped,
                                     ExitStatus::Failed};
    return statuses.at(static_cast<size_t>(outcome));
}

} // namespace

Command checkCommand()
{
    Options options = {{"history", Tr::tr("The main line's runs: a folder, an archive or a workspace."), "SOURCE"},
                       runsOption(),
                       {"variant", Tr::tr("The change's variant, where its folders and settings do not tell."), "NAME"},
                       {"all", Tr::tr("List every row, not only those that changed.")}};
#if BENCHLENS_HAS_PROBE
    options << rerunOptions();
#endif
    return {"check",
            "NEW... --history SOURCE",
            Tr::tr("Judges a change by each benchmark's own history, as a gate for pull requests.\n"
                   "Exits with 0 if it passes, 1 if it fails, 2 if it could not be judged, and 3 if suspects need "
                   "another run."),
            options << allowanceOptions() << checkTableOptions() << metricOption() << historyOptions()
                    << metricSettingOptions(),
            Tr::tr("Examples:\n"
                   "  benchlens check new/ --history results/ --repo .\n"
                   "  benchlens check new/ --history results/ --rerun build/bench --format markdown"),
            checkChange};
}

} // namespace benchlens
