#include "cli/inputs.h"

#include "results/text.h"
#include "workspace/history_choices.h"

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

void keepWanted(Runs& runs, Wanted wanted, const QString& source)
{
    const auto passOver = [&](Wanted sort, const auto& isOfSort, const char* one, const char* many,
                              const QString& command) {
        if (wanted == sort || wanted == Wanted::Anything)
            return;
        if (const size_t count = std::erase_if(runs, isOfSort); count > 0)
            printMessage(phrase("note: passed over %1 in %2; see benchlens %3",
                                counted(static_cast<qint64>(count), one, many), source, command));
    };
    passOver(Wanted::Benchmarks, std::mem_fn(&Run::isBenchmarkRun), "benchmark run", "benchmark runs", "show");
    passOver(
        Wanted::Autotune, [](const RunPtr& run) { return run->tuning != nullptr; }, "autotune file", "autotune files",
        "autotune");
    passOver(Wanted::Tensors, [](const RunPtr& run) { return run->tensor != nullptr; }, "tensor", "tensors", "tensor");
    if (runs.empty())
        throw CommandError(phrase("no results were read from %1", source));
}

} // namespace

Inputs readRuns(const Invocation& call, const QStringList& paths, bool isCheck, Wanted wanted)
{
    if (paths.isEmpty())
        call.refuse(phrase("name a file or folder"));
    Loaded loaded;
    const auto onProgress = [&](Loaded part, int filesDone, int fileCount) {
        loaded.append(std::move(part));
        printProgress(phrase("%1 of %2 files", filesDone, fileCount));
    };
    loaded.append(load(paths, call.readOptions(), {onProgress}));
    printProgress({});
    const ExitStatus status = reportProblems(loaded, isCheck);
    keepWanted(loaded.runs, wanted, listed(paths));
    return {loaded.runs, {{rootsOf(paths).front().label, loaded.runs}}, status, loaded.problems};
}

Inputs readSides(const Invocation& call, const QStringList& paths, bool isCheck, Wanted wanted)
{
    if (paths.isEmpty())
        call.refuse(phrase("name a file or folder"));
    LoadedSides loaded = loadSides(paths, call.readOptions());
    const ExitStatus status = reportProblems(loaded.all, isCheck);
    for (qsizetype i = 0; i < paths.size(); ++i)
        keepWanted(loaded.sides[i].runs, wanted, paths[i]);
    return {std::move(loaded.all.runs), std::move(loaded.sides), status, loaded.all.problems};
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

MetricSettings metricSettingsOf(const Invocation& call, const std::vector<Side>& sides)
{
    const std::vector<Name> known = metricNames(sides);
    if (!known.empty())
        call.requireMetric(call.metric().name, known);
    MetricSettings settings;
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
        settings.directions[metric] = static_cast<Direction>(
            call.choose(phrase("a direction"), text.section(u'=', -1), {"unknown", "lower", "higher"}));
    }
    return settings;
}

Options compareOptions()
{
    return metricSettingOptions() +
           Options{{"rename", phrase("The base's OLD is the other side's NEW; * stands for any text. May be repeated."),
                    "OLD=NEW"},
                   {"pair", phrase("Compare only the benchmarks OLD with the benchmarks NEW. One path will then do."),
                    "OLD=NEW"},
                   {"history", phrase("Judge single samples by the noise of the runs at this path."), "PATH"}};
}

Compared readAndCompare(const Invocation& call, const QStringList& paths, bool isCheck)
{
    Compared compared;
    for (const QString& text : call.texts("rename"))
        compared.options.renames.push_back(ruleOf(call, "--rename", text));
    if (call.has("pair"))
        compared.options.pairing = ruleOf(call, "--pair", call.text("pair"));
    if (call.has("pair") && call.has("rename"))
        call.refuse(phrase("--pair and --rename do not go together"));
    if (paths.size() < 2 && !call.has("pair"))
        call.refuse(phrase("name a base and at least one other file or folder"));

    compared.inputs = readSides(call, paths, isCheck);
    std::vector<Side>& sides = compared.inputs.sides;
    if (sides.size() == 1)
        sides.push_back({sides.front().name, sides.front().runs, 1});
    compared.options.metrics = metricSettingsOf(call, sides);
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
