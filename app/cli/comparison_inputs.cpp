#include "cli/comparison_inputs.h"

#include "base/text.h"
#include "query/run_groups.h"

#include <cmath>

namespace benchlens {

NameRule ruleOf(const Invocation& call, const QString& option, const QString& text)
{
    const std::optional<NameRule> rule = NameRule::parse(text);
    if (!rule)
        call.refuse(Tr::tr("%1 takes OLD=NEW, with as many * on each side, not '%2'").arg(option, text));
    return *rule;
}

Options metricSettingOptions()
{
    return {{"threshold",
             Tr::tr("Smaller changes count as none; 5 unless set. METRIC=PERCENT sets one metric's, and includes that "
                    "metric. May be repeated."),
             "PERCENT"},
            {"direction", Tr::tr("Says which way a metric is better: lower, higher or unknown. May be repeated."),
             "METRIC=WAY"}};
}

MetricSettings metricSettingsOf(const Invocation& call, const Inputs& inputs)
{
    const std::vector<Name> known = metricNames({{{}, inputs.runs}});
    if (!known.empty())
        call.requireMetrics(known);
    MetricSettings settings = inputs.work.metrics;
    for (const QString& text : call.texts("threshold")) {
        const double share = call.threshold(text.section(u'=', -1));
        const Name metric(text.contains(u'=') ? text.section(u'=', 0, -2) : QString());
        (metric.isEmpty() ? settings.threshold : settings.thresholds[metric]) = share;
    }
    for (const QString& text : call.texts("direction")) {
        if (text.lastIndexOf(u'=') < 1)
            call.refuse(Tr::tr("--direction takes METRIC=lower, METRIC=higher or METRIC=unknown, not '%1'").arg(text));
        const Name metric(text.section(u'=', 0, -2));
        settings.directions[metric] =
            static_cast<Direction>(call.choose(Tr::tr("a direction"), text.section(u'=', -1), directionKeys()));
    }
    return settings;
}

Options nameRuleOptions()
{
    return {
        {"rename", Tr::tr("The base's OLD is the other side's NEW; * stands for any text. May be repeated."),
         "OLD=NEW"},
        {"pair", Tr::tr("Compare only the benchmarks OLD with the benchmarks NEW. One path will then do."), "OLD=NEW"}};
}

CompareChoices compareChoicesOf(const Invocation& call, CompareChoices saved)
{
    if (call.has("pair") && call.has("rename"))
        call.refuse(Tr::tr("--pair and --rename do not go together"));
    if (call.has("pair") || call.has("rename"))
        saved = {.usesPastNoise = saved.usesPastNoise};
    for (const QString& text : call.texts("rename"))
        saved.names.renames.push_back(ruleOf(call, "--rename", text));
    if (call.has("pair"))
        saved.names.pairing = ruleOf(call, "--pair", call.text("pair"));
    return saved;
}

Options compareOptions()
{
    return metricSettingOptions() << nameRuleOptions()
                                  << QCommandLineOption(
                                         "history",
                                         Tr::tr("Judge single samples by the noise of the runs at this path."), "PATH");
}

void judgeSides(const Invocation& call, Compared& compared, const std::vector<Side>& sides, bool isCheck)
{
    SavedWork& work = compared.inputs.work;
    work.metrics = metricSettingsOf(call, compared.inputs);
    LoadedRuns source;
    CompareQuery query = work.compareQuery(addSides(sides, source));
    Runs past = query.choices.usesPastNoise ? compared.inputs.runs : Runs();
    if (call.has("history")) {
        const Inputs history = readPastRuns(call, call.texts("history"), isCheck);
        compared.inputs.status = std::max(compared.inputs.status, history.status);
        compared.inputs.paths += history.paths;
        query.choices.usesPastNoise = true;
        query.past = {};
        past = history.runs;
    }
    const LoadedRuns pastSource(past);
    const std::vector<ComparisonPtr> comparisons = evaluate(query, source, {}, &pastSource);
    compared.comparisons.insert(compared.comparisons.end(), comparisons.begin(), comparisons.end());
    const auto usesHistory = [](const ComparisonPtr& each) {
        return std::ranges::count(each->rows, Test::History, &ComparisonRow::test) > 0;
    };
    if (std::ranges::none_of(comparisons, usesHistory))
        call.warnOfNoEffect({"history"}, Tr::tr("no row has both a single sample and enough history on its machine"));
}

Compared readAndCompare(const Invocation& call, const QStringList& paths, bool isCheck)
{
    Compared compared{paths.isEmpty() ? Inputs() : readSides(call, paths, isCheck)};
    std::vector<Side>& sides = compared.inputs.sides;
    SavedWork& work = compared.inputs.work;
    work.comparing = compareChoicesOf(call, work.comparing);
    work.comparing.addPairedSide(sides);
    if (sides.size() == 1)
        sides = sidesOfExperiment(sides.front().runs);
    if (sides.size() < 2)
        call.refuse(Tr::tr("name a base and at least one other file or folder"));
    judgeSides(call, compared, sides, isCheck);
    return compared;
}

} // namespace benchlens
