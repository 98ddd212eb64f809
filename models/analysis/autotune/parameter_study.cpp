#include "analysis/autotune/parameter_study.h"

#include "analysis/statistics/moments.h"
#include "base/text.h"
#include "results/order_statistics.h"

#include <QMap>

#include <algorithm>
#include <cmath>

namespace benchlens {
namespace {

/// Epsilon squared of a one-way analysis of variance, on logs where all values are positive.
double importanceOf(const StudiedParameter& parameter, bool takesLogs)
{
    Moments all;
    double within = 0;
    for (const StudiedParameter::Level& level : parameter.levels) {
        std::vector<double> values = level.objectives;
        if (takesLogs)
            std::ranges::transform(values, values.begin(), [](double value) { return std::log(value); });
        const Moments own = momentsOf(values);
        within += own.count > 1 ? own.variance * (own.count - 1) : 0;
        all = joined(all, own);
    }
    const double freedom = all.count - static_cast<double>(parameter.levels.size());
    return freedom < 1 ? notANumber : all.variance > 0 ? std::max(0.0, 1 - within / freedom / all.variance) : 0;
}

/// `values` is by contender, and empty where the tuner left a default out.
StudiedParameter studied(const QString& name, QStringList values, const std::vector<double>& objectives)
{
    values.resize(std::ssize(objectives));
    QStringList distinct = values;
    distinct.removeDuplicates();
    std::ranges::sort(distinct, naturalLess);
    std::ranges::stable_sort(distinct, [](const QString& left, const QString& right) {
        return sampleLess(left.toDouble(), right.toDouble());
    });
    StudiedParameter parameter{name};
    QHash<QString, int> places;
    for (const QString& value : std::as_const(distinct)) {
        places.insert(value, static_cast<int>(places.size()));
        parameter.levels.push_back({value.isEmpty() ? Tr::tr("default") : value});
    }
    for (size_t i = 0; i < objectives.size(); ++i)
        parameter.levels[parameter.levelOf.emplace_back(places[values[static_cast<qsizetype>(i)]])]
            .objectives.push_back(objectives[i]);
    for (StudiedParameter::Level& level : parameter.levels)
        std::ranges::sort(level.objectives);
    parameter.importance = importanceOf(parameter, std::ranges::min(objectives) > 0);
    return parameter;
}

} // namespace

ParameterStudyPtr parameterStudyOf(const TunedOpsPtr& all, const JudgedOp* op)
{
    constexpr qsizetype mostParameters = 100;
    if (all->ops.empty())
        return nullptr;
    op = op ? op : &*std::ranges::max_element(all->ops, {}, [](const JudgedOp& each) { return each.ranked.size(); });
    ParameterStudy study{all, op};
    QHash<Name, int> counts;
    for (const Candidate* each : op->ranked) {
        if (!op->isContender(*each))
            continue;
        ++study.contenderCount;
        study.nearBestCount += op->isNearBest(*each) ? 1 : 0;
        if (const int count = ++counts[each->choice.backend];
            study.backend.isEmpty() || count > counts.value(study.backend))
            study.backend = each->choice.backend;
    }
    QMap<QString, QStringList> values;
    for (const Candidate* each : op->ranked) {
        if (each->choice.backend != study.backend || !op->isContender(*each))
            continue;
        for (const auto& [name, value] : each->choice.parameters()) {
            if (values.size() < mostParameters || values.contains(name)) {
                values[name].resize(std::ssize(study.objectives));
                values[name].append(value);
            }
        }
        study.objectives.push_back(op->op->objectiveOf(*each).value_or(0));
    }
    for (const auto& [name, texts] : values.asKeyValueRange()) {
        if (StudiedParameter parameter = studied(name, texts, study.objectives); parameter.levels.size() > 1)
            study.parameters.push_back(std::move(parameter));
    }
    std::ranges::stable_sort(study.parameters, std::greater(),
                             [](const StudiedParameter& each) { return std::fmax(each.importance, -1); });
    return std::make_shared<const ParameterStudy>(std::move(study));
}

} // namespace benchlens
