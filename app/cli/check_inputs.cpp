#include "cli/check_inputs.h"

#include "base/text.h"

namespace benchlens {

QCommandLineOption runsOption()
{
    return {"runs", Tr::tr("How many runs must all be beyond the limit; 3 unless set. Fewer make the limits wider."),
            "N"};
}

Checked readAndCheck(const Invocation& call, const QStringList& paths, const Allowances& allowed)
{
    if (paths.isEmpty() || !call.has("history"))
        call.refuse(Tr::tr("name the runs of the change, and with --history those of the main line"));
    CheckQuery query{.history = {.metric = call.metric(), .names = call.filter()},
                     .choices = {call.integer("runs", GateChoices().runs, 1, 100), call.text("variant"), allowed}};
    Checked checked{readRuns(call, paths, true)};
    const Inputs past = readPastRuns(call, call.texts("history"), true);
    checked.inputs.status = std::max(checked.inputs.status, past.status);
    checked.inputs.paths += past.paths;

    LoadedRuns change;
    query.change = addSides({{paths.join(", "), checked.inputs.runs}}, change).front();
    query.history.settings = metricSettingsOf(call, past);
    query.history.choices = historyChoicesOf(call, past);
    query.annotations = past.work.annotations;
    addProposedJoins(call, query.history, past.runs);
    checked.gate = valueOrThrow(evaluate(query, change, LoadedRuns(past.runs)));
    for (const QString& warning : checked.gate->given.history->timeline.warnings)
        printWarning(warning);
    return checked;
}

} // namespace benchlens
