#include "items/report/report.h"

#include "base/text.h"
#include "items/report/sections.h"
#include "query/first_questions.h"
#include "query/run_groups.h"
#include "results/tuning.h"

#include <algorithm>

namespace benchlens {
namespace {

constexpr size_t mostSides = FirstQuestions::mostSides;

void addBenchmarks(Report& report, const ReportInput& input)
{
    const Runs runs = runsWhere(input.runs, &Run::isBenchmarkRun);
    std::vector<Side> paths = sidesWhere(input.sides, &Run::isBenchmarkRun);
    input.choices.comparing.addPairedSide(paths);
    const auto [sides, hasHistory, unusedSides] = firstQuestionsOf(paths, runs);

    const LoadedRuns all(runs);
    LoadedRuns compared;
    const CompareQuery query = input.choices.compareQuery(addSides(sides, compared));
    for (const ComparisonPtr& comparison : evaluate(query, compared, {}, &all))
        report.sections.push_back(comparisonSection(comparison, input.filter));
    if (!sides.empty())
        report.sections.push_back(machinesSection(sides, input.secrets));

    report.hasComparison = !sides.empty();
    report.hasHistory = hasHistory;
    if (hasHistory) {
        const HistoryAnswer answer = evaluate(input.choices.historyQuery(input.filter.metric, input.filter.names), all);
        report.sections.push_back(historySection(answer.history, input.choices.annotations));
    } else if (sides.empty() && !runs.empty()) {
        report.sections.push_back(resultsSection(sideOf(runs), input));
        if (unusedSides > 0) {
            auto& blocks = report.sections.back().blocks;
            blocks.emplace(blocks.begin(),
                           Report::Text{Tr::tr("At most %1 paths are compared, so the samples of these %2 pool here.")
                                            .arg(asText(mostSides), asText(unusedSides)),
                                        Report::Text::Role::Warning});
        }
    }
    if (sides.empty() && !runs.empty())
        report.sections.push_back(machinesSection(sidePerMachine(runs), input.secrets));
}

void addAutotune(Report& report, const ReportInput& input)
{
    Runs runs = runsWhere(input.runs, &Run::tuning);
    std::vector<Side> sides = sidesWhere(input.sides, &Run::tuning);
    if (sides.size() < 2) {
        const auto isDump = [](const Run& run) { return run.tuning->kind == Tuning::Kind::Results; };
        sides = sidePerRun(runsWhere(runs, isDump));
    }
    if (sides.size() >= 2 && sides.size() <= mostSides) {
        report.sections.push_back(tuningDiffSection(sides));
        for (const Side& side : sides)
            std::erase_if(runs, [&](const RunPtr& run) { return std::ranges::count(side.runs, run) > 0; });
    }
    if (!runs.empty())
        report.sections.push_back(tuningSection(sideOf(runs)));
}

void addTensors(Report& report, const ReportInput& input)
{
    const std::vector<Side> sides = sidesWhere(input.sides, &Run::tensor);
    Runs runs = runsWhere(input.runs, &Run::tensor);
    if (sides.size() == 2 && sides[0].runs.size() == 1 && sides[1].runs.size() == 1)
        runs = {sides[0].runs.front(), sides[1].runs.front()};
    report.hasTensorDifference = runs.size() == 2;
    if (runs.size() == 2)
        return report.sections.push_back(tensorDiffSection(*runs[0], *runs[1], input));
    for (const RunPtr& run : std::span(runs).first(std::min(mostSides, runs.size())))
        report.sections.push_back(tensorSection(*run));
    if (runs.size() > mostSides)
        report.sections.back().say(
            Tr::tr("These were the first %1 of %2 tensors.").arg(asText(mostSides), asText(runs.size())),
            Report::Text::Role::Remark);
}

} // namespace

void Report::Section::say(const QString& text, Text::Role role)
{
    if (!text.isEmpty())
        blocks.emplace_back(Text{text, role});
}

void Report::Section::list(const Table& table, std::vector<int> rows, size_t most)
{
    const size_t total = rows.size();
    rows.resize(std::min(most, total));
    if (total > 0)
        blocks.emplace_back(Rows{table, std::move(rows)});
    if (total > most)
        say(Tr::tr("These are the first %1 of %2.")
                .arg(asText(most), counted(static_cast<qint64>(total), Tr::tr("row"), Tr::tr("rows"))),
            Text::Role::Remark);
}

void Report::Section::draw(ChartSource source, int mostRows)
{
    if (!source(mostRows).isEmpty())
        blocks.emplace_back(Figure{std::move(source), mostRows});
}

void Report::Section::draw(Chart chart)
{
    draw([chart = std::move(chart)](int) { return chart; });
}

Report reportOf(const ReportInput& input)
{
    const RowFilter& filter = input.filter;
    const MetricSettings& metrics = input.choices.metrics;
    QStringList scope = {counted(std::ssize(input.runs), Tr::tr("run"), Tr::tr("runs"))};
    if (std::ranges::any_of(input.runs, &Run::isBenchmarkRun)) {
        scope.append(filter.metric.kind == MetricChoice::Kind::Primary ? Tr::tr("each benchmark's primary metric")
                     : filter.metric.kind == MetricChoice::Kind::All   ? Tr::tr("all metrics")
                                                                       : filter.metric.name.text());
        for (const Name metric : filter.metric.further)
            scope.back() += ", " + metric.text();
        scope.append(Tr::tr("threshold %1%").arg(QString::number(metrics.threshold * 100)));
        for (const auto& [metric, threshold] : metrics.thresholds.asKeyValueRange())
            scope.append(Tr::tr("%1% for %2").arg(QString::number(threshold * 100), metric.text()));
        if (!filter.names.typed().isEmpty())
            scope.append(Tr::tr("only names matching %1").arg(filter.names.typed()));
        if (const qsizetype excluded = input.choices.history.excludedRuns.size(); excluded > 0)
            scope.append(
                counted(excluded, Tr::tr("run excluded from the history"), Tr::tr("runs excluded from the history")));
    }
    Report report{input.title.isEmpty() ? Tr::tr("Benchlens report") : input.title, joinedCaption(scope)};
    addBenchmarks(report, input);
    addAutotune(report, input);
    addTensors(report, input);
    std::vector<Problem> losses = input.problems;
    std::erase_if(losses, [](const Problem& problem) {
        return problem.kind == Problem::Kind::Note || problem.kind == Problem::Kind::Unwritten;
    });
    if (!losses.empty())
        report.sections.push_back(problemsSection(losses));
    return report;
}

} // namespace benchlens
