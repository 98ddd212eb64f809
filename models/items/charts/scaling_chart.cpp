#include "items/charts/scaling_chart.h"

#include "base/text.h"
#include "items/charts/sample_series.h"
#include "results/order_statistics.h"

#include <algorithm>
#include <map>
#include <set>

namespace benchlens {
namespace {

struct Member {
    size_t side;
    double parameter;
    const PooledBenchmark* benchmark;
};

struct Family {
    QString name;
    QString label;
    std::vector<Member> members;
    std::set<double> values;
    bool holdsChosen = false;
};

bool isWithinRun(const std::vector<ResultsPtr>& sides, const ScalingChoice& choice)
{
    return !choice.rules.empty() && sides.front()->side.runs == sides.back()->side.runs;
}

/// Empty for a benchmark whose name a renamed one has taken.
QString nameUnderRules(const QString& name, std::span<const NameRule> rules)
{
    for (const NameRule& rule : rules) {
        if (const std::optional<QString> renamed = rule.renamed(name))
            return *renamed;
    }
    return std::ranges::any_of(rules, [&](const NameRule& rule) { return rule.produces(name); }) ? QString() : name;
}

std::vector<Family> familiesOf(const std::vector<ResultsPtr>& sides, const ScalingChoice& choice)
{
    std::vector<Family> families;
    QHash<QString, size_t> places;
    for (size_t side = 0; side < sides.size(); ++side) {
        for (const PooledBenchmark& benchmark : sides[side]->benchmarks) {
            const bool hasMetric =
                choice.metric.name.isEmpty() ? benchmark.primary() : benchmark.find(choice.metric.name);
            if (!hasMetric || !choice.names.isIn(benchmark.name.text()))
                continue;
            int number = 0;
            const QString name = sides[side]->labelOf(benchmark);
            for (const NumberInName& parameter : numbersInName(side == 0 ? nameUnderRules(name, choice.rules) : name)) {
                if (!QStringList{QString(), parameter.label, asText(++number)}.contains(choice.parameter))
                    continue;
                if (!places.contains(parameter.family)) {
                    places.insert(parameter.family, families.size());
                    families.push_back(
                        {parameter.family, parameter.label.isEmpty() ? "arg" + asText(number) : parameter.label});
                }
                Family& family = families[places[parameter.family]];
                family.members.push_back({side, parameter.value, &benchmark});
                family.values.insert(parameter.value);
                family.holdsChosen |= benchmark.name == choice.member;
            }
        }
    }
    // Within one run, only a family that the rule pairs has a line for each side.
    const bool isPairing = isWithinRun(sides, choice);
    std::erase_if(families, [&](const Family& family) {
        return family.values.size() < 2 ||
               (isPairing && !choice.rules.front().produces(family.members.back().benchmark->name.text()));
    });
    return families;
}

ChartSeries lineOf(const Family& family, const Side& side, size_t sideNumber, const PooledMetric& first,
                   bool isNamedByBenchmark)
{
    ChartSeries line{ChartSeries::Kind::Line, side.name, {.colour = side.colour}};
    for (const Member& member : family.members) {
        const PooledMetric* pool = member.side == sideNumber ? member.benchmark->find(first.metric) : nullptr;
        if (!pool || pool->unit() != first.unit() || !std::isfinite(pool->value()))
            continue;
        if (isNamedByBenchmark)
            line.name = nameParts(member.benchmark->name.text()).front();
        line.points.push_back({member.parameter, pool->value(), quantileOfSorted(pool->samples, 0.25),
                               quantileOfSorted(pool->samples, 0.75)});
        line.texts.append(member.benchmark->name.text() + ", " + side.name + u'\n' + describeSamples(*pool));
    }
    return line;
}

} // namespace

Chart scalingChart(const std::vector<ResultsPtr>& sides, const ScalingChoice& choice, size_t mostSides)
{
    std::vector<Family> families = familiesOf(sides, choice);
    const auto best = std::ranges::max_element(
        families, {}, [](const Family& each) { return std::pair(each.holdsChosen, each.values.size()); });
    const auto hasMatch = [&](const ResultsPtr& side) {
        return std::ranges::any_of(side->benchmarks,
                                   [&](const PooledBenchmark& each) { return choice.names.isIn(each.name.text()); });
    };
    if (std::ranges::none_of(sides, hasMatch))
        return {.emptyText = Tr::tr("No benchmark matches the filter.")};
    if (best != families.end() && !choice.member.isEmpty() && !best->holdsChosen)
        return {.emptyText = Tr::tr("Scaling needs benchmarks whose names differ in one number, and there are none for "
                                    "%1. Select another.")
                                 .arg(choice.member.text())};
    if (best == families.end())
        return {.emptyText = Tr::tr(
                    "Scaling needs benchmarks whose names differ in one number, such as BM_Sort/64 and BM_Sort/512.")};
    Family& family = *best;
    std::ranges::stable_sort(family.members, {}, &Member::parameter);

    const PooledBenchmark& first = *family.members.front().benchmark;
    const PooledMetric& pool = choice.metric.name.isEmpty() ? *first.primary() : *first.find(choice.metric.name);
    Chart chart{.title = family.name, .valueAxis = {pool.metric.text(), pool.unit()}};
    chart.keyAxis = {.title = family.label, .isLog = *family.values.begin() > 0};
    chart.keyAxis.places.assign(family.values.begin(), family.values.end());
    const size_t shownSides = std::min(mostSides, sides.size());
    QStringList names;
    for (const ResultsPtr& results : sides)
        names.append(results->side.name);
    names = shortSideNames(names);
    for (size_t side = 0; side < shownSides; ++side) {
        if (ChartSeries line = lineOf(family, {names[static_cast<qsizetype>(side)], {}, sides[side]->side.colour}, side,
                                      pool, isWithinRun(sides, choice));
            !line.points.empty())
            chart.series.push_back(std::move(line));
    }
    chart.valueAxis.isLog = chart.isAllPositive();
    const bool isOneOfMany = families.size() > 1 && choice.member.isEmpty();
    chart.subtitle =
        joinedCaption({sidesShown(shownSides, sides.size()),
                       sides.back()->conversion.isEmpty() ? QString() : Tr::tr("converted to be comparable"),
                       Tr::tr("Medians, with the middle half of the samples shaded"),
                       isOneOfMany ? Tr::tr("the largest of %1 families").arg(families.size()) : QString()});
    return chart;
}

} // namespace benchlens
