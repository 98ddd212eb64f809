#include "cli/autotune_inputs.h"
#include "cli/check_inputs.h"
#include "cli/commands.h"
#include "cli/picture_options.h"
#include "cli/pivot_inputs.h"
#include "cli/tensor_inputs.h"

#include "base/text.h"
#include "charts/chart_export.h"
#include "items/charts/autotune_charts.h"
#include "items/charts/comparison_charts.h"
#include "items/charts/gate_chart.h"
#include "items/charts/history_chart.h"
#include "items/charts/parameter_charts.h"
#include "items/charts/results_chart.h"
#include "items/charts/scaling_chart.h"
#include "items/charts/small_charts.h"
#include "items/charts/tensor_charts.h"
#include "items/comparison_text.h"
#include "query/run_groups.h"
#include "workspace/workspace_file.h"

namespace benchlens {
namespace {

struct Drawable {
    Inputs inputs;
    ChartSource source;
};

void requireOneMetric(const Invocation& call, const Inputs& inputs)
{
    call.requireMetrics(metricNames(inputs.sides));
    if (call.metric().kind == MetricChoice::Kind::All || !call.metric().further.empty())
        call.refuse(Tr::tr("this chart shows one metric, so name one"));
}

/// The limit keeps a picture readable, so a CSV needs none.
size_t mostSidesOf(const Invocation& call)
{
    return pictureFormatOf(call.outputPath()) == PictureFormat::Csv ? SIZE_MAX : mostSidesInChart;
}

Drawable results(const Invocation& call, const QStringList& paths)
{
    Inputs inputs = readRuns(call, paths);
    requireOneMetric(call, inputs);
    const ResultsPtr pooled = resultsOf(paths.size() == 1 ? inputs.sides.front() : sideOf(inputs.runs));
    std::vector<ResultRow> rows = resultsList(pooled, call.metric(), call.filter(), Secrets::Masked).rows.items();
    std::erase_if(rows, [&](const ResultRow& row) {
        return !row.pool || !call.metric().admits(row.pool->metric, row.pool == row.benchmark->primary());
    });
    return {std::move(inputs), [pooled, rows](int mostRows) { return resultsChart(*pooled, rows, mostRows); }};
}

Drawable compared(const Invocation& call, const QStringList& paths,
                  const std::function<Chart(const ComparedRows&, int)>& chartOf)
{
    Compared all = readAndCompare(call, paths);
    const RowFilter filter{call.metric(), call.filter()};
    for (const ComparisonPtr& comparison : all.comparisons) {
        for (const Notice& notice : noticesOf(*comparison, filter)) {
            if (notice.kind != Notice::Kind::Remark)
                printWarning(notice.text);
        }
    }
    return {std::move(all.inputs), [rows = ComparedRows::select(all.comparisons, filter), chartOf](int mostRows) {
                return chartOf(rows, mostRows);
            }};
}

Drawable changes(const Invocation& call, const QStringList& paths)
{
    return compared(call, paths, [](const ComparedRows& rows, int mostRows) { return changesChart(rows, mostRows); });
}

Drawable distribution(const Invocation& call, const QStringList& paths)
{
    const auto chartOf = [mostSides = mostSidesOf(call)](const ComparedRows& rows, int mostRows) {
        return distributionChart(rows, mostRows, mostSides);
    };
    return paths.size() == 1 && !call.has("pair") && !isWorkspaceFile(paths.front()) ? results(call, paths)
                                                                                     : compared(call, paths, chartOf);
}

Drawable scaling(const Invocation& call, const QStringList& paths)
{
    Compared all = call.has("pair") ? readAndCompare(call, paths) : Compared{readSides(call, paths)};
    all.inputs.work.comparing = compareChoicesOf(call, all.inputs.work.comparing);
    requireOneMetric(call, all.inputs);
    const std::vector<ResultsPtr> sides = resultsOfEach(all.inputs.sides);
    if (!sides.back()->conversion.isEmpty())
        printMessage(Tr::tr("warning: %1").arg(sides.back()->conversion));
    const ScalingChoice choice{
        call.metric(), call.filter(), {}, call.text("parameter"), all.inputs.work.comparing.names.rules()};
    return {std::move(all.inputs), fixedChart(scalingChart(sides, choice, mostSidesOf(call)))};
}

Drawable history(const Invocation& call, const QStringList& paths)
{
    if (call.has("relative") && call.has("absolute"))
        call.refuse(Tr::tr("--relative and --absolute do not go together"));
    if (call.texts("event").size() > 1)
        call.refuse(Tr::tr("a chart shows one event"));
    HistoryView view{call.has("dates"), false, call.integer("top", HistoryView().mostBenchmarks, 1, 300)};
    HistoryInputs read = readHistory(call, paths);
    // Benchmarks of different sizes would flatten each other's steps.
    const std::vector<Series>& all = read.history->series;
    const bool hasSeveral = view.mostBenchmarks > 1 && std::ranges::any_of(all, [&](const Series& each) {
                                return each.benchmark != all.front().benchmark;
                            });
    view.isRelative = call.has("relative") || (hasSeveral && !call.has("absolute"));
    const ReviewFilter filter = reviewFilterOf(call, read);
    const Review review = reviewOf(read.history, read.inputs.work.annotations, filter);
    const std::vector<Finding>& findings =
        call.has("event") ? eventCalled(review, call.text("event")).findings : review.findings;
    if (call.has("event"))
        std::tie(view.firstCommit, view.lastCommit) = commitsAround(findings.front());
    view.firstCommit = std::max(view.firstCommit, filter.firstCommit);
    Chart chart = historyChart(read.history, findings, view);
    if (chart.keyAxis.scale != ChartAxis::Scale::Date)
        call.warnOfNoEffect({"dates"}, Tr::tr("some commits have no date"));
    if (chart.valueAxis.scale == ChartAxis::Scale::Ratio)
        call.warnOfNoEffect({"absolute"}, Tr::tr("different metrics cannot share an axis"));
    return {std::move(read.inputs), fixedChart(std::move(chart))};
}

Drawable checked(const Invocation& call, const QStringList& paths)
{
    Checked read = readAndCheck(call, paths);
    const auto worst = std::ranges::find_if(read.gate->rows, &GateRow::isJudged);
    if (worst == read.gate->rows.end())
        throw CommandError(Tr::tr("no row could be judged"));
    return {std::move(read.inputs), fixedChart(gateChart(*read.gate, *worst))};
}

ChartSource parameterSource(const Invocation& call, const ParameterStudyPtr& study, bool isGrid)
{
    if (!study || study->parameters.size() < (isGrid ? 2U : 1U))
        throw CommandError(Tr::tr("too few parameters vary among the timed candidates here"));
    QStringList names;
    for (const StudiedParameter& parameter : study->parameters)
        names.append(parameter.name);
    std::vector<int> chosen;
    for (const QString& name : call.text("parameter").split(u',', Qt::SkipEmptyParts))
        chosen.push_back(call.choose("--parameter", name, names));
    if (isGrid && !chosen.empty() && chosen.size() != 2)
        call.refuse(Tr::tr("a grid takes two parameters, as in --parameter block_m,block_n"));
    return [=](int mostRows) {
        return isGrid ? parameterGrid(*study, chosen.empty() ? 0 : chosen[0], chosen.empty() ? 1 : chosen[1])
                      : parameterChart(*study, chosen, mostRows);
    };
}

Drawable candidates(const Invocation& call, const QStringList& paths)
{
    const QString view = call.text("view");
    const auto kind = static_cast<TuningChart>(
        call.choose("--view", view, {"ranked", "scratch", "backends", "time", "shares", "parameters", "grid"}));
    Inputs inputs = readRuns(call, paths, false, Wanted::Autotune);
    const TunedOpsPtr ops = tunedOpsOf(inputs.sides.front(), opFilterOf(call));
    if (view == "parameters" || view == "grid")
        return {std::move(inputs), parameterSource(call, parameterStudyOf(ops), view == "grid")};
    return {std::move(inputs), [ops, kind](int mostRows) { return tuningChart(kind, *ops, nullptr, mostRows); }};
}

Drawable tensors(const Invocation& call, const QStringList& paths)
{
    Inputs inputs = readTensors(call, paths);
    if (inputs.runs.size() > 2)
        call.refuse(Tr::tr("name one tensor, or two for their difference"));
    const Run& first = *inputs.runs.front();
    const Run& last = *inputs.runs.back();
    if (const QString obstacle = obstacleOf(*first.tensor, *last.tensor); !obstacle.isEmpty())
        throw CommandError(obstacle);
    if (!first.tensor->type.isNumeric())
        throw CommandError(Tr::tr("%1 holds no numbers").arg(paths.front()));
    const TensorNumbers numbers{first.tensor, inputs.runs.size() == 2 ? last.tensor : nullptr};
    const QString name = numbers.subtracted ? first.name + " − " + last.name : first.name;
    const Shape& shape = first.tensor->shape;
    Chart chart = call.arguments().front() == "heatmap"
                      ? heatMapChart(name, numbers, call.has("slice") ? *sliceOf(call, shape) : tellingSlice(numbers))
                      : histogramChart(name, numbers, statisticsOf(numbers));
    return {std::move(inputs), fixedChart(std::move(chart))};
}

Drawable pivoted(const Invocation& call, const QStringList& paths)
{
    Inputs inputs = readSides(call, paths);
    const auto kind = static_cast<PivotLook::Kind>(pivotChartKeys().indexOf(call.arguments().front()));
    const ExploreView view = exploreViewOfChart(call, inputs, kind);
    const PivotPtr pivot = evaluatePivot(call, inputs, view);
    if (kind != PivotLook::Kind::Lines || pivot->x.numbers.empty())
        call.warnOfNoEffect({"ideal"}, Tr::tr("it is for lines along numbers"));
    if (kind != PivotLook::Kind::Lines)
        call.warnOfNoEffect({"fit"}, Tr::tr("it is for lines"));
    return {std::move(inputs), pivotChart(pivot, view.look)};
}

void warnOfUnusedSettings(const Invocation& call, const Chart& chart, PictureFormat format)
{
    if (format != PictureFormat::Png)
        call.warnOfNoEffect({"scale"}, Tr::tr("only a PNG has pixels"));
    if (format == PictureFormat::Csv)
        call.warnOfNoEffect({"width", "title", "x-title", "y-title", "colour", "dark", "axis"},
                            Tr::tr("CSV has only the data"));
    else if (chart.map || (call.text("axis") == "log" && !chart.isAllPositive()))
        call.warnOfNoEffect({"axis"}, Tr::tr("a log scale needs an axis of values above zero"));
    if (chart.rows.empty() && chart.panels.empty() && call.arguments().front() != "history")
        call.warnOfNoEffect({"top"}, Tr::tr("this chart has no rows"));
}

ExitStatus chart(const Invocation& call)
{
    constexpr std::array makers = {results, changes, distribution, scaling, history, candidates, tensors,
                                   tensors, checked, pivoted,      pivoted, pivoted, pivoted};
    const int kind = call.choose(Tr::tr("the kind of chart"), call.arguments().value(0),
                                 {"results", "compare", "distribution", "scaling", "history", "candidates", "histogram",
                                  "heatmap", "check", "lines", "bars", "boxes", "grid"});
    const QStringList benchmarks = {"filter", "metric"};
    const QStringList judged = benchmarks + QStringList{"threshold", "direction"};
    const QStringList sides = judged + QStringList{"rename", "pair", "history"};
    const QStringList pivots = judged + pivotOptionNames();
    call.requireOwnOptions(
        kind, {benchmarks,
               sides,
               sides,
               benchmarks + QStringList{"rename", "pair", "parameter"},
               judged + QStringList{"repo", "branch", "split-by", "join", "exclude", "since", "variant", "machine",
                                    "event", "dates", "relative", "absolute"},
               {"filter", "kind", "backend", "failed", "view", "parameter"},
               {"tensor"},
               {"slice", "tensor"},
               judged + QStringList{"history", "runs", "repo", "branch", "split-by", "join", "exclude", "variant"},
               pivots,
               pivots,
               pivots,
               pivots});
    const std::optional<PictureFormat> format = pictureFormatOf(call.outputPath());
    if (!format)
        call.refuse(Tr::tr("%1: the name must end in .png, .svg, .pdf or .csv").arg(call.outputPath()));
    const PictureSettings settings = pictureSettingsOf(call);
    std::optional<bool> isLog;
    if (call.has("axis"))
        isLog = call.choose("--axis", call.text("axis"), {"linear", "log"}) == 1;

    const Drawable drawable = makers.at(kind)(call, call.arguments().mid(1));
    const Chart draft = drawable.source(settings.mostRows);
    if (draft.isEmpty())
        throw CommandError(draft.emptyText);
    const ChartStyles styles = chartStylesOf(call, draft, drawable.inputs.work.charts);
    call.writeOutput(chartFile(withStyles(withScale(drawable.source, isLog), styles), settings, *format),
                     drawable.inputs.paths);
    if (const QString caption = captionOf(drawable.source, settings);
        !settings.hasHeading && *format != PictureFormat::Csv)
        printMessage(Tr::tr("note: for the caption: %1").arg(caption));
    warnOfUnusedSettings(call, draft, *format);
    return drawable.inputs.status;
}

} // namespace

Command chartCommand()
{
    const Options kindOptions = {
        {"event", Tr::tr("For history: this event's benchmarks, around its commit."), "EVENT"},
        {"dates", Tr::tr("For history: space the commits by their dates.")},
        {"relative", Tr::tr("For history: show each benchmark against its first level, as is usual for several.")},
        {"absolute", Tr::tr("For history: show several benchmarks in their own unit.")},
        {"view", Tr::tr("For candidates: ranked (the default), scratch, backends, time, shares, parameters or grid."),
         "VIEW", "ranked"},
        {"parameter",
         Tr::tr("For scaling: which number of the names, by its label or its place from 1. For candidates: which "
                "parameters, with commas between."),
         "NAME"},
    };
    return {"chart",
            "KIND PATH... -o FILE",
            Tr::tr("Draws a chart into a PNG, SVG or PDF file.\nKIND is one of:\n"
                   "  results       the medians and samples of the runs, pooled\n"
                   "  compare       each change with its interval; the first path is the base\n"
                   "  distribution  each side's samples, as points over boxes\n"
                   "  scaling       a family against a number in its names, a line for each path\n"
                   "  lines, bars, boxes, grid\n"
                   "                any dimensions against each other, as benchlens pivot has them\n"
                   "  history       benchmarks across commits, those with the worst steps first\n"
                   "  check         the worst row of a change on its --history, with the limits as a band\n"
                   "  candidates    autotune candidates, of the op that took longest to tune\n"
                   "  histogram     a tensor's values, or the differences of two\n"
                   "  heatmap       the same, for a slice"),
            pictureOptions() + kindOptions + pivotAxisOptions() + pivotOptions()
                << filterOption() << metricOption() << compareOptions() << historyOptions() << reviewFilterOptions()
                << opFilterOptions() << sliceOption() << tensorOption() << runsOption(),
            Tr::tr("Examples:\n"
                   "  benchlens chart compare before/ after/ -o changes.png\n"
                   "  benchlens chart scaling before.json after.json --filter BM_Sort -o sort.svg\n"
                   "  benchlens chart lines results/ --x size --series side --per size -o per-element.svg"),
            chart,
            true};
}

} // namespace benchlens
