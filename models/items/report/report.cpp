#include "items/report/report.h"

#include "analysis/autotune/tuned_ops.h"
#include "base/text.h"
#include "items/report/sections.h"
#include "query/first_questions.h"
#include "query/revisions.h"
#include "query/run_groups.h"
#include "results/experiment.h"
#include "results/tuning.h"

#include <QDate>

#include <algorithm>

namespace benchlens {
namespace {

constexpr size_t mostSides = FirstQuestions::mostSides;

/// Records that the input could give this section, and tells whether the user wants it.
bool offerSection(Report& report, const ReportInput& input, const QString& key)
{
    report.fittingSections.append(key);
    return input.wanted.takes(key);
}

QString scopeOf(const RowFilter& filter)
{
    QStringList metrics = {filter.metric.kind == MetricChoice::Kind::Primary ? Tr::tr("each benchmark's primary metric")
                           : filter.metric.kind == MetricChoice::Kind::All   ? Tr::tr("all metrics")
                                                                             : filter.metric.name.text()};
    for (const Name metric : filter.metric.further)
        metrics.append(metric.text());
    const QString& names = filter.names.typed();
    return joinedCaption({metrics.join(", "), names.isEmpty() ? names : Tr::tr("only names matching %1").arg(names)});
}

void addScoped(Report& report, Report::Section section, const QStringList& scope)
{
    section.blocks.emplace(section.blocks.begin(), Report::Text{joinedCaption(scope), Report::Text::Role::Remark});
    report.sections.push_back(std::move(section));
}

/// Failures first, and then the largest regressions; without any, the largest other changes.
std::vector<const Event*> eventsToDescribe(Report& report, const ReportChoices& wanted)
{
    std::vector<const Event*> described;
    for (const QString& name : wanted.events) {
        const std::vector<const Event*> found = report.review->eventsCalled(name);
        described.insert(described.end(), found.begin(), found.end());
        if (found.empty())
            report.faults.append(Tr::tr("there is no event '%1'").arg(name));
    }
    if (!wanted.events.isEmpty())
        return described;
    for (const Event& event : report.review->events) {
        if (event.standing == report.review->events.front().standing)
            described.push_back(&event);
    }
    std::ranges::stable_sort(described, std::greater(), [](const Event* event) {
        return std::pair(event->kind == Finding::Kind::Failing, event->worsening());
    });
    described.resize(std::min<size_t>(described.size(), wanted.mostEvents));
    return described;
}

void addHistory(Report& report, const ReportInput& input, const LoadedRuns& all)
{
    const RowFilter& rows = input.historyFilter;
    const HistoryPtr history =
        input.history ? input.history : evaluate(input.choices.historyQuery(rows.metric, rows.names), all).history;
    ReviewFilter filter{.variant = input.variant, .machine = input.machine};
    if (const QString fault = faultOfTracks(*history, filter); !fault.isEmpty())
        report.faults.append(fault);
    QString since;
    if (!input.since.isEmpty()) {
        const OrProblem<int> first = firstCommitSince(input.since, history->timeline, input.choices.history.repository);
        if (const auto* problem = std::get_if<Problem>(&first)) {
            report.faults.append(problem->describe());
        } else {
            filter.firstCommit = std::get<int>(first);
            since = Tr::tr("only since %1").arg(input.since);
        }
    }
    report.review = std::make_shared<const Review>(reviewOf(history, input.choices.annotations, filter));
    Report::Section section = historySection(report.review, eventsToDescribe(report, input.wanted));
    const QString narrowing = joinedCaption({since, input.variant, input.machine});
    if (!narrowing.isEmpty() && !section.findings.empty())
        section.findings.front().text += u' ' + Tr::tr("This counts %1.").arg(narrowing);
    addScoped(report, std::move(section), {scopeOf(rows), narrowing});
}

void addExploration(Report& report, const ReportInput& input)
{
    const auto pivot = std::make_shared<const Pivot>(pivotOf(input.explored, input.pivot));
    if (pivot->fault.isEmpty())
        report.sections.push_back(exploreSection(pivot, input.look, input.choices.charts.names));
    else
        report.faults.append(pivot->fault);
}

void addBenchmarks(Report& report, const ReportInput& input)
{
    const Runs runs = runsWhere(input.runs, &Run::isBenchmarkRun);
    if (runs.empty())
        return;
    std::vector<Side> paths = sidesWhere(input.sides, &Run::isBenchmarkRun);
    input.choices.comparing.addPairedSide(paths);
    const auto [sides, isBesideHistory, unusedSides] = firstQuestionsOf(paths, runs);
    // The runs still get a history section when the sides were only picked from among them.
    const bool arePicked = paths.size() > 1 && std::ranges::all_of(paths, &QString::isEmpty, &Side::path);
    const bool hasHistory = isBesideHistory || (arePicked && spansManyCommits(runs));

    const LoadedRuns all(runs);
    if (!sides.empty() && offerSection(report, input, "comparison")) {
        LoadedRuns compared;
        const CompareQuery query = input.choices.compareQuery(addSides(sides, compared));
        addScoped(report, comparisonSection(evaluate(query, compared, {}, &all), input.compareFilter),
                  {scopeOf(input.compareFilter)});
        report.hasComparison = true;
    }
    report.hasHistory = hasHistory && offerSection(report, input, "history");
    if (report.hasHistory)
        addHistory(report, input, all);
    if (!hasHistory && sides.empty() && offerSection(report, input, "results")) {
        Report::Section section = resultsSection(sideOf(runs), input);
        if (unusedSides > 0)
            section.blocks.emplace(
                section.blocks.begin(),
                Report::Text{Tr::tr("At most %1 paths are compared, so the samples of these %2 pool here.")
                                 .arg(asText(mostSides), asText(unusedSides)),
                             Report::Text::Role::Warning});
        addScoped(report, std::move(section), {scopeOf(input.resultsFilter)});
    }
    if (offerSection(report, input, "explore"))
        addExploration(report, input);
    if (offerSection(report, input, "machines"))
        report.sections.push_back(machinesSection(sides.empty() ? sidePerMachine(runs) : sides, input.secrets));
}

void addAutotune(Report& report, const ReportInput& input)
{
    Runs runs = runsWhere(input.runs, &Run::tuning);
    if (runs.empty() || !offerSection(report, input, "autotune"))
        return;
    std::vector<Side> sides = sidesWhere(input.sides, &Run::tuning);
    if (sides.size() < 2) {
        const auto isDump = [](const Run& run) { return run.tuning->kind == Tuning::Kind::Results; };
        sides = sidePerRun(runsWhere(runs, isDump));
    }
    if (sides.size() >= 2 && sides.size() <= mostSides && !areLogAndDump(runsOf(sides))) {
        report.sections.push_back(tuningDiffSection(sides));
        for (const Side& side : sides)
            std::erase_if(runs, [&](const RunPtr& run) { return std::ranges::count(side.runs, run) > 0; });
    }
    if (!runs.empty())
        report.sections.push_back(tuningSection(sideOf(runs)));
}

void addTensors(Report& report, const ReportInput& input)
{
    std::vector<Side> sides = sidesWhere(input.sides, &Run::tensor);
    if (input.baseIsReference)
        std::ranges::reverse(sides);
    Runs runs = runsWhere(input.runs, &Run::tensor);
    if (runs.empty() || !offerSection(report, input, "tensors"))
        return;
    if (sides.size() == 2 && runsOf(sides).size() > 2) {
        report.hasTensorDifference = true;
        return report.sections.push_back(namedTensorsSection(sides[0], sides[1], input));
    }
    if (sides.size() == 2)
        runs = {sides[0].runs.front(), sides[1].runs.front()};
    // Two named tensors of one file are no pair.
    report.hasTensorDifference = runs.size() == 2 && (sides.size() == 2 || runs.front()->origin.kind == "tensor");
    if (report.hasTensorDifference)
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
    draw(fixedChart(std::move(chart)));
}

QStringList reportSectionKeys()
{
    return {"comparison", "history", "results", "explore", "machines", "autotune", "tensors"};
}

Report reportOf(const ReportInput& input)
{
    const MetricSettings& metrics = input.choices.metrics;
    QStringList scope = {QDate::currentDate().toString(Qt::ISODate),
                         counted(std::ssize(input.runs), Tr::tr("run"), Tr::tr("runs"))};
    if (std::ranges::any_of(input.runs, &Run::isBenchmarkRun)) {
        scope.append(Tr::tr("threshold %1").arg(percentText(metrics.threshold)));
        for (const auto& [metric, threshold] : metrics.thresholds.asKeyValueRange())
            scope.append(Tr::tr("%1 for %2").arg(percentText(threshold), metric.text()));
        if (const qsizetype excluded = input.choices.history.excludedRuns.size(); excluded > 0)
            scope.append(
                counted(excluded, Tr::tr("run excluded from the history"), Tr::tr("runs excluded from the history")));
    }
    const QString title =
        input.wanted.title.isEmpty() ? sharedSettingOf(input.runs, experimentNameKey) : input.wanted.title;
    Report report{title.isEmpty() ? Tr::tr("Benchlens report") : title, joinedCaption(scope),
                  input.wanted.comment.split(u'\n', Qt::SkipEmptyParts)};
    addBenchmarks(report, input);
    addAutotune(report, input);
    addTensors(report, input);
    if (!input.charts.empty())
        report.sections.push_back({Tr::tr("Charts")});
    for (const ChartSource& chart : input.charts)
        report.sections.back().draw(chart, 12);
    for (Report::Section& section : report.sections) {
        for (auto& block : section.blocks) {
            if (auto* figure = std::get_if<Report::Figure>(&block))
                figure->source = withStyles(figure->source, input.choices.charts);
        }
    }
    std::vector<Problem> losses = input.problems;
    std::erase_if(losses, [](const Problem& problem) {
        return problem.kind == Problem::Kind::Note || problem.kind == Problem::Kind::Unwritten;
    });
    if (!losses.empty())
        report.sections.push_back(problemsSection(losses));
    return report;
}

} // namespace benchlens
