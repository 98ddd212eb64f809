#include "cli/commands.h"
#include "cli/history_inputs.h"
#include "cli/tensor_inputs.h"

#include "base/text.h"
#include "report/report_file.h"

namespace benchlens {
namespace {

ExitStatus report(const Invocation& call)
{
    const std::optional<ReportFormat> format = reportFormatOf(call.outputPath());
    if (!format)
        call.refuse(Tr::tr("%1: the name must end in .html or .pdf").arg(call.outputPath()));
    const Inputs inputs = readSides(call, call.arguments(), false, Wanted::Anything);
    SharedChoices choices = inputs.work;
    choices.metrics = metricSettingsOf(call, inputs);
    choices.comparing = compareChoicesOf(call, inputs.work.comparing);
    choices.history = historyChoicesOf(call, inputs);
    HistoryQuery history = choices.historyQuery(call.metric(), call.filter());
    addProposedJoins(call, history, inputs.runs);
    choices.history = history.choices;
    const Report made = reportOf({inputs.runs,
                                  inputs.sides,
                                  inputs.problems,
                                  choices,
                                  {call.metric(), call.filter()},
                                  toleranceOf(call),
                                  call.secrets(),
                                  call.text("title")});
    call.writeOutput(reportFile(made, *format), inputs.paths);
    if (!made.hasComparison)
        call.warnOfNoEffect({"rename", "pair"}, Tr::tr("the report compares no sides"));
    if (!made.hasHistory)
        call.warnOfNoEffect({"repo", "branch", "split-by", "join", "exclude"}, Tr::tr("the report has no history"));
    if (!made.hasComparison && !made.hasHistory)
        call.warnOfNoEffect({"threshold", "direction"}, Tr::tr("the report judges no change"));
    if (!made.hasTensorDifference)
        call.warnOfNoEffect({"rtol", "atol"}, Tr::tr("the report compares no tensors"));
    if (std::ranges::none_of(inputs.runs, &Run::isBenchmarkRun))
        call.warnOfNoEffect({"filter", "metric"}, Tr::tr("the report has no benchmarks"));
    return inputs.status;
}

} // namespace

Command reportCommand()
{
    const Options ownOptions = {outputOption(Tr::tr("The report to write: .html or .pdf.")),
                                {"title", Tr::tr("The report's title."), "TEXT"}};
    return {"report",
            "PATH... -o FILE",
            Tr::tr("Writes one HTML or PDF report that fits what it is given.\nSeveral paths are compared with the "
                   "first; a folder of many commits gives a history."),
            Options(ownOptions) << filterOption() << metricOption() << metricSettingOptions() << nameRuleOptions()
                                << historyOptions() << toleranceOptions(),
            Tr::tr("Examples:\n"
                   "  benchlens report before/ after/ -o report.html\n"
                   "  benchlens report release.benchlens --title 'Release 2.4' -o report.pdf"),
            report,
            true};
}

} // namespace benchlens
