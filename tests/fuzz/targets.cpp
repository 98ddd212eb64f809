#include "fuzz/targets.h"

#include "base/secrets.h"
#include "base/text.h"
#include "formats/xla/op_facts.h"
#include "items/charts/chart_table.h"
#include "items/charts/extent.h"
#include "items/charts/ticks.h"
#include "items/name_tree.h"
#include "items/report/report.h"
#include "items/run_json.h"
#include "items/table_text.h"
#include "workspace/selection.h"
#include "workspace/workspace_file.h"

namespace benchlens::test {
namespace {

qsizetype sizeOfReport(const ReportInput& input)
{
    qsizetype size = 0;
    for (const Report::Section& section : reportOf(input).sections) {
        for (const auto& block : section.blocks) {
            if (const auto* rows = std::get_if<Report::Rows>(&block))
                size += plainTable(rows->table, rows->rows).size() + csvTable(rows->table, rows->rows).size();
            if (const auto* figure = std::get_if<Report::Figure>(&block)) {
                const Chart chart = figure->source(figure->mostRows);
                const Interval values = valueExtent(chart);
                size += chartTable(chart).rowCount + std::ssize(ticksFor(chart.valueAxis, values.low, values.high, 8));
            }
        }
    }
    return size;
}

qsizetype readAndUse(std::string_view bytes, const QString& kind)
{
    Reading reading = readBytes(std::string(bytes), "input", {kind});
    ReportInput input{.problems = reading.problems, .wanted = {.sections = reportSectionKeys()}};
    for (RowFilter* filter : {&input.compareFilter, &input.resultsFilter, &input.historyFilter})
        filter->metric = {MetricChoice::Kind::All};
    input.look = {.showsGrowth = true, .showsIdealScaling = true};
    for (Run& run : reading.runs)
        input.runs.push_back(std::make_shared<const Run>(std::move(run)));
    input.explored = sidePerRun(input.runs);
    qsizetype alone = sizeOfReport(input);
    JsonOutput output;
    output.write(runsJson(input.runs, {}, Secrets::Masked, output),
                 [&](const QByteArray& piece) { alone += piece.size(); });
    if (input.runs.empty())
        return alone;
    input.sides = sidePerRun({input.runs.front(), input.runs.back()});
    return alone + sizeOfReport(input);
}

qsizetype parseNames(const QString& text)
{
    const QString name = text.section(u'\n', 0, 0);
    const std::optional<NameRule> rule = NameRule::parse(text.section(u'\n', 1, 1));
    return std::ssize(nameTree({nameParts(name), nameParts(text)})) + std::ssize(numbersInName(name)) +
           (rule ? rule->renamed(name).value_or(name).size() : 0) + wordsOf(name).size() + maskedText(text).size() +
           markdownText(text).size() + naturalLess(name, text.section(u'\n', 1));
}

} // namespace

QStringList fuzzTargets()
{
    return fileKinds() << "detect" << "hlo" << "names" << "workspace";
}

qsizetype fuzz(const QString& target, std::string_view bytes)
{
    if (target == "hlo")
        return factsOf({.hlo = asText(bytes)}).name.size();
    if (target == "names")
        return parseNames(asText(bytes));
    if (target != "workspace")
        return readAndUse(bytes, target == "detect" ? QString() : target);
    const OrProblem<SavedWork> work = parseWorkspace(QByteArrayView(bytes).toByteArray(), "/work.benchlens");
    const auto* problem = std::get_if<Problem>(&work);
    return problem ? problem->describe().size() : workspaceJson(std::get<SavedWork>(work), "/work.benchlens").size();
}

} // namespace benchlens::test
