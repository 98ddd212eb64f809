#include "cli/commands.h"
#include "cli/history_inputs.h"
#include "cli/pivot_inputs.h"
#include "cli/tensor_inputs.h"

#include "base/text.h"
#include "report/report_file.h"

namespace benchlens {
namespace {

void takeReportOptions(const Invocation& call, ReportInput& input)
{
    ReportChoices& wanted = input.wanted;
    for (const auto& [option, text] : {std::pair("title", &wanted.title),
                                       {"comment", &wanted.comment},
                                       {"since", &input.since},
                                       {"only-variant", &input.variant},
                                       {"machine", &input.machine}})
        *text = call.has(option) ? call.text(option) : *text;
    if (call.has("section"))
        wanted.sections = call.texts("section").join(u',').split(u',');
    for (const QString& key : call.has("section") ? wanted.sections : QStringList())
        call.choose("--section", key, reportSectionKeys());
    if (call.has("chart") && !wanted.takes("explore"))
        wanted.sections = (wanted.sections.isEmpty() ? reportSectionKeys() : wanted.sections) << "explore";
    wanted.events = call.has("event") ? call.texts("event") : wanted.events;
    wanted.mostEvents = call.integer("top", wanted.mostEvents, 0, 100);
    for (RowFilter* filter : {&input.compareFilter, &input.resultsFilter, &input.historyFilter}) {
        if (call.has("metric") || !call.metric().further.empty())
            filter->metric = call.metric();
        if (call.has("filter"))
            filter->names = call.filter();
    }
}

ReportInput reportInputOf(const Invocation& call, const Inputs& inputs)
{
    ReportInput input{inputs.runs, inputs.sides, inputs.problems, inputs.work};
    input.tolerance = toleranceOf(call);
    input.baseIsReference = !inputs.work.sides.empty();
    input.secrets = call.secrets();
    input.choices.metrics = metricSettingsOf(call, inputs);
    input.choices.comparing = compareChoicesOf(call, inputs.work.comparing);
    input.choices.history = historyChoicesOf(call, inputs);
    applyView(inputs.work.view, input);
    takeReportOptions(call, input);
    HistoryQuery history = input.choices.historyQuery(input.historyFilter.metric, input.historyFilter.names);
    addProposedJoins(call, history, inputs.runs);
    input.choices.history = history.choices;
    if (input.wanted.takes("explore")) {
        const auto kind =
            call.has("chart")
                ? static_cast<PivotLook::Kind>(call.choose("--chart", call.text("chart"), pivotChartKeys()))
                : input.look.kind;
        const ExploreView view = exploreViewOfChart(call, inputs, kind);
        input.explored = exploredSidesOf(inputs, view);
        input.pivot = pivotQueryOf(call, inputs, view);
        input.look = view.look;
    }
    return input;
}

ExitStatus report(const Invocation& call)
{
    const std::optional<ReportFormat> format = reportFormatOf(call.outputPath());
    if (!format)
        call.refuse(Tr::tr("%1: the name must end in .html or .pdf").arg(call.outputPath()));
    const Inputs inputs = readSides(call, call.arguments(), false, Wanted::Anything);
    const Report made = reportOf(reportInputOf(call, inputs));
    if (!made.faults.isEmpty())
        throw CommandError(made.faults.front());
    for (const QString& key : call.texts("section").join(u',').split(u',', Qt::SkipEmptyParts)) {
        if (!made.fittingSections.contains(key))
            throw CommandError(
                Tr::tr("these results give no section '%1'; they give: %2").arg(key, made.fittingSections.join(", ")));
    }
    call.writeOutput(reportFile(made, *format), inputs.paths);
    if (!made.hasComparison)
        call.warnOfNoEffect({"rename", "pair"}, Tr::tr("the report compares no sides"));
    if (!made.hasHistory)
        call.warnOfNoEffect(
            {"repo", "branch", "split-by", "join", "exclude", "event", "top", "since", "only-variant", "machine"},
            Tr::tr("the report has no history"));
    if (!made.hasComparison && !made.hasHistory)
        call.warnOfNoEffect({"threshold", "direction"}, Tr::tr("the report judges no change"));
    if (!made.hasTensorDifference)
        call.warnOfNoEffect({"rtol", "atol", "suit-dtype"}, Tr::tr("the report compares no tensors"));
    if (std::ranges::none_of(inputs.runs, &Run::isBenchmarkRun))
        call.warnOfNoEffect({"filter", "metric"}, Tr::tr("the report has no benchmarks"));
    return inputs.status;
}

} // namespace

Command reportCommand()
{
    const Options ownOptions = {
        outputOption(Tr::tr("The report to write: .html or .pdf.")),
        {"title", Tr::tr("The report's title."), "TEXT"},
        {"comment", Tr::tr("Your own words, below the title."), "TEXT"},
        {"section", Tr::tr("Only these sections, of: %1. May be repeated.").arg(reportSectionKeys().join(", ")),
         "NAME"},
        {"event", Tr::tr("Describe this event of the history, with a chart. May be repeated."), "EVENT"},
        {"top", Tr::tr("Without --event, describe this many of the largest regressions; 3 unless set."), "N"},
        {"since", Tr::tr("Only events from this day on, or after this revision."), "DATE|REV"},
        {"only-variant", Tr::tr("Only events of this variant; a part of its name will do."), "NAME"},
        {"machine", Tr::tr("Only events on this machine class; a part of its name will do."), "NAME"},
        {"chart", Tr::tr("Add a pivot's table, and its chart of this kind: %1.").arg(pivotChartKeys().join(", ")),
         "KIND"}};
    return {"report",
            "PATH... -o FILE",
            Tr::tr("Writes one HTML or PDF report that fits what it is given.\nSeveral paths are compared with the "
                   "first; a folder of many commits gives a history."),
            Options(ownOptions) << filterOption() << metricOption() << metricSettingOptions() << nameRuleOptions()
                                << historyOptions() << toleranceOptions() << pivotAxisOptions() << pivotOptions(),
            Tr::tr("Examples:\n"
                   "  benchlens report before/ after/ -o report.html\n"
                   "  benchlens report release.benchlens --title 'Release 2.4' -o report.pdf"),
            report,
            true};
}

} // namespace benchlens
