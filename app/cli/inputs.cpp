#include "cli/inputs.h"

#include "results/text.h"
#include "workspace/selection.h"
#include "workspace/workspace_file.h"

#include <QSet>

namespace benchlens {
namespace {

NameRule ruleOf(const Invocation& call, const QString& option, const QString& text)
{
    const std::optional<NameRule> rule = NameRule::parse(text);
    if (!rule)
        call.refuse(phrase("%1 takes OLD=NEW, with as many * on each side, not '%2'", option, text));
    return *rule;
}

bool isOf(Wanted sort, const Run& run)
{
    return sort == Wanted::Anything || sort == (run.tuning   ? Wanted::Autotune
                                                : run.tensor ? Wanted::Tensors
                                                             : Wanted::Benchmarks);
}

void keepWanted(Runs& runs, Wanted wanted, const QString& source)
{
    const auto passOver = [&](Wanted sort, const auto& describe, const QString& command) {
        const auto count =
            std::erase_if(runs, [&](const RunPtr& run) { return isOf(sort, *run) && !isOf(wanted, *run); });
        if (count > 0)
            printMessage(phrase("note: passed over %1 in %2; see benchlens %3", describe(static_cast<qint64>(count)),
                                source, command));
    };
    passOver(
        Wanted::Benchmarks, [](qint64 count) { return counted(count, "benchmark run", "benchmark runs"); }, "show");
    passOver(
        Wanted::Autotune, [](qint64 count) { return counted(count, "autotune file", "autotune files"); }, "autotune");
    passOver(Wanted::Tensors, [](qint64 count) { return counted(count, "tensor", "tensors"); }, "tensor");
    if (runs.empty())
        throw CommandError(phrase("no results were read from %1", source));
}

SavedWork workIn(const QString& path)
{
    OrProblem<SavedWork> read = readWorkspaceFile(path);
    if (const auto* problem = std::get_if<Problem>(&read))
        throw CommandError(problem->describe());
    return std::get<SavedWork>(std::move(read));
}

SavedWork firstWorkAmong(const QStringList& paths)
{
    const auto found = std::ranges::find_if(paths, isWorkspaceFile);
    return found == paths.end() ? SavedWork() : workIn(*found);
}

/// Its own sides if they are of the wanted sort; otherwise a side for each source, or for each file of another sort.
LoadedSides workspaceSides(const QString& path, Wanted wanted)
{
    const SavedWork work = workIn(path);
    LoadedSides loaded{.all = loadSources(work.sources)};
    loaded.sides = work.sidesAmong(loaded.all.runs);
    const auto mayFit = [&](const Side& side) { return side.runs.empty() || isOf(wanted, *side.runs.front()); };
    if (!loaded.sides.empty() && std::ranges::all_of(loaded.sides, mayFit)) {
        loaded.all.append({.problems = work.lossesOf(loaded.sides, path)});
        return loaded;
    }
    Runs runs = loaded.all.runs;
    std::erase_if(runs, [&](const RunPtr& run) { return !isOf(wanted, *run); });
    loaded.sides = sidePerRun(runs);
    if (wanted == Wanted::Benchmarks || wanted == Wanted::Anything) {
        loaded.sides.clear();
        for (const Root& root : rootsOf(work.sources.paths())) {
            Side side{root.label, {}, static_cast<int>(loaded.sides.size())};
            std::ranges::copy_if(runs, std::back_inserter(side.runs),
                                 [&](const RunPtr& run) { return run->source.root == root.path; });
            if (!side.runs.empty())
                loaded.sides.push_back(side);
        }
    }
    return loaded;
}

} // namespace

Inputs readRuns(const Invocation& call, const QStringList& paths, bool isCheck, Wanted wanted)
{
    if (paths.isEmpty())
        call.refuse(phrase("name a file or folder"));
    Loaded loaded;
    QStringList plainPaths;
    for (const QString& path : paths) {
        if (isWorkspaceFile(path))
            loaded.append(loadSources(workIn(path).sources));
        else
            plainPaths.append(path);
    }
    const auto onProgress = [&](Loaded part, int filesDone, int fileCount) {
        loaded.append(std::move(part));
        printProgress(phrase("%1 of %2 files", filesDone, fileCount));
    };
    loaded.append(load(plainPaths, call.readOptions(), {onProgress}));
    printProgress({});
    const ExitStatus status = reportProblems(loaded, isCheck);
    keepWanted(loaded.runs, wanted, listed(paths));
    return {loaded.runs,
            {{rootsOf(paths).front().label, loaded.runs}},
            status,
            loaded.problems,
            plainPaths == paths ? SavedWork() : firstWorkAmong(paths)};
}

Inputs readSides(const Invocation& call, const QStringList& paths, bool isCheck, Wanted wanted)
{
    if (paths.isEmpty())
        call.refuse(phrase("name a file or folder"));
    QStringList plainPaths = paths;
    plainPaths.removeIf(isWorkspaceFile);
    LoadedSides plain = loadSides(plainPaths, call.readOptions());
    std::vector<Side> sides;
    QStringList sources;
    auto next = plain.sides.begin();
    for (const QString& path : paths) {
        LoadedSides part = plainPaths.contains(path) ? LoadedSides{{*next++}} : workspaceSides(path, wanted);
        if (part.sides.empty())
            part.sides.emplace_back();
        for (Side& side : part.sides) {
            sources.append(plainPaths.contains(path) || side.name.isEmpty()
                               ? path
                               : phrase("the side '%1' of %2", side.name, path));
            side.colour = paths.size() > 1 ? static_cast<int>(sides.size()) : side.colour;
            sides.push_back(std::move(side));
        }
        plain.all.append(std::move(part.all));
    }
    const ExitStatus status = reportProblems(plain.all, isCheck);
    for (size_t i = 0; i < sides.size(); ++i)
        keepWanted(sides[i].runs, wanted, sources[static_cast<qsizetype>(i)]);
    return {std::move(plain.all.runs), std::move(sides), status, plain.all.problems, firstWorkAmong(paths)};
}

std::vector<Name> metricNames(const std::vector<Side>& sides)
{
    std::vector<Name> names;
    QSet<Name> seen;
    for (const Side& side : sides) {
        for (const RunPtr& run : side.runs) {
            for (const Benchmark& benchmark : run->measurements.benchmarks()) {
                for (const Metric& metric : run->measurements.metrics(benchmark)) {
                    if (!seen.contains(metric.name))
                        names.push_back(*seen.insert(metric.name));
                }
            }
        }
    }
    return names;
}

Options opFilterOptions()
{
    return {
        {"kind", phrase("Only autotuned ops of this kind: matmul, conv, reduce, transpose, fusion, call or unknown."),
         "KIND"},
        {"backend", phrase("Only autotuned ops with a candidate of this backend, such as triton or cublas."), "NAME"},
        {"failed", phrase("Only autotuned ops with a failed candidate.")}};
}

OpFilter opFilterOf(const Invocation& call)
{
    if (call.has("kind"))
        call.choose("--kind", call.text("kind"),
                    {"matmul", "conv", "reduce", "transpose", "fusion", "call", "unknown"});
    return {call.filter(), call.text("kind"), call.text("backend").toLower(), call.has("failed")};
}

Options metricSettingOptions()
{
    return {{"threshold",
             phrase("Smaller changes count as none; 5 unless set. METRIC=PERCENT sets one metric's. May be repeated."),
             "PERCENT"},
            {"direction", phrase("Says which way a metric is better: lower, higher or unknown. May be repeated."),
             "METRIC=WAY"}};
}

MetricSettings metricSettingsOf(const Invocation& call, const Inputs& inputs)
{
    const std::vector<Name> known = metricNames({{{}, inputs.runs}});
    if (!known.empty())
        call.requireMetric(call.metric().name, known);
    MetricSettings settings = inputs.work.metrics;
    for (const QString& text : call.texts("threshold")) {
        bool isNumber = false;
        const double percent = text.section(u'=', -1).remove(QRegularExpression("%$")).toDouble(&isNumber);
        if (!isNumber || !std::isfinite(percent) || percent < 0)
            call.refuse(phrase("--threshold takes a percentage of 0 or more, such as 2.5, not '%1'", text));
        const Name metric(text.contains(u'=') ? text.section(u'=', 0, -2) : QString());
        call.requireMetric(metric, known);
        (metric.isEmpty() ? settings.threshold : settings.thresholds[metric]) = percent / 100;
    }
    for (const QString& text : call.texts("direction")) {
        if (text.lastIndexOf(u'=') < 1)
            call.refuse(phrase("--direction takes METRIC=lower, METRIC=higher or METRIC=unknown, not '%1'", text));
        const Name metric(text.section(u'=', 0, -2));
        call.requireMetric(metric, known);
        settings.directions[metric] =
            static_cast<Direction>(call.choose(phrase("a direction"), text.section(u'=', -1), directionKeys()));
    }
    return settings;
}

Options nameRuleOptions()
{
    return {
        {"rename", phrase("The base's OLD is the other side's NEW; * stands for any text. May be repeated."),
         "OLD=NEW"},
        {"pair", phrase("Compare only the benchmarks OLD with the benchmarks NEW. One path will then do."), "OLD=NEW"}};
}

CompareChoices compareChoicesOf(const Invocation& call, CompareChoices saved)
{
    if (call.has("pair") && call.has("rename"))
        call.refuse(phrase("--pair and --rename do not go together"));
    if (call.has("pair") || call.has("rename"))
        saved = {.usesPastNoise = saved.usesPastNoise};
    for (const QString& text : call.texts("rename"))
        saved.renames.push_back(ruleOf(call, "--rename", text));
    if (call.has("pair"))
        saved.pairing = ruleOf(call, "--pair", call.text("pair"));
    return saved;
}

Options compareOptions()
{
    return metricSettingOptions() << nameRuleOptions()
                                  << QCommandLineOption(
                                         "history",
                                         phrase("Judge single samples by the noise of the runs at this path."), "PATH");
}

Compared readAndCompare(const Invocation& call, const QStringList& paths, bool isCheck)
{
    Compared compared{paths.isEmpty() ? Inputs() : readSides(call, paths, isCheck)};
    std::vector<Side>& sides = compared.inputs.sides;
    SavedWork& work = compared.inputs.work;
    work.comparing = compareChoicesOf(call, work.comparing);
    if (sides.size() == 1 && work.comparing.pairing)
        sides.push_back({sides.front().name, sides.front().runs, 1});
    if (sides.size() < 2)
        call.refuse(phrase("name a base and at least one other file or folder"));
    work.metrics = metricSettingsOf(call, compared.inputs);
    compared.options = work.compareOptions(sides, compared.inputs.runs);
    if (call.has("history")) {
        const Inputs past = readRuns(call, call.texts("history"), isCheck);
        compared.inputs.status = std::max(compared.inputs.status, past.status);
        compared.options.history = historyBehind(sides, past.runs, {});
    }
    for (const Side& other : std::span(sides).subspan(1))
        compared.comparisons.push_back(
            std::make_shared<const Comparison>(compare(sides.front(), other, compared.options)));
    return compared;
}

} // namespace benchlens
