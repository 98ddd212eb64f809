#include "formats/tuners/search_tuner.h"

#include "base/text.h"

#include <algorithm>
#include <cmath>

namespace benchlens {

OpFacts SearchTuner::factsOf(const TunedOp& op) const
{
    QStringList names;
    if (m_matchesByParameters && !op.candidates.empty()) {
        for (const Parameter& parameter : op.candidates.front().choice.parameters())
            names.append(parameter.name);
        names.sort();
    }
    return {.name = op.instruction, .kind = "kernel", .signature = names.join(u' ')};
}

Ranking SearchTuner::rank(const TunedOp& op) const
{
    constexpr double nearTie = 0.01;
    const auto costOf = [&](const Candidate* each) {
        const std::optional<double> value = each && !each->failure ? op.objectiveOf(*each) : std::nullopt;
        return !value ? HUGE_VAL : op.better == Direction::Higher ? -*value : *value;
    };
    Ranking ranking;
    if (op.better == Direction::Unknown)
        return ranking;
    for (const Candidate& candidate : op.candidates) {
        if (costOf(&candidate) < costOf(ranking.winner))
            ranking.runnerUp = std::exchange(ranking.winner, &candidate);
        else if (costOf(&candidate) < costOf(ranking.runnerUp))
            ranking.runnerUp = &candidate;
    }
    ranking.isNearTie = ranking.runnerUp &&
                        costOf(ranking.runnerUp) - costOf(ranking.winner) <= nearTie * std::abs(costOf(ranking.winner));
    return ranking;
}

Json rootOf(const JsonTree& tree)
{
    const std::vector<Json> records = tree.records();
    return records.empty() ? Json() : records.front();
}

QString compactText(Json value)
{
    // 16.0 is the same choice as 16.
    if (value.isScalar() && !value.isText() && value.token().ends_with(".0"))
        return value.text().chopped(2);
    if (value.isScalar())
        return value.text().replace(u' ', u'_');
    QStringList items;
    for (const Json item : value)
        items.append(compactText(item));
    return items.join(u'x');
}

void addToConfig(QString& config, std::string_view name, Json value)
{
    if (value)
        config += (config.isEmpty() ? "" : " ") + asText(name).replace(u' ', u'_') + u'=' + compactText(value);
}

void setSeconds(Candidate& candidate, double seconds)
{
    constexpr double longest = 1e9;
    if (seconds > 0 && seconds < longest) {
        candidate.exactSeconds = seconds;
        candidate.nanoseconds = std::max<qint64>(2, std::llround(seconds * 1e9));
    }
}

void setObjective(TunedOp& op, const QString& name, bool isTime)
{
    if (isTime)
        return;
    op.scoreName = Name(name);
    op.better = name == "fitness" || name.endsWith("/s") || name.endsWith("/W") ? Direction::Higher
                : QStringList{"time", "energy", "cost", "loss"}.contains(name)  ? Direction::Lower
                                                                                : Direction::Unknown;
}

std::shared_ptr<const CandidateFailure> failureCalled(const QString& kind)
{
    return std::make_shared<const CandidateFailure>(CandidateFailure{Name(kind.left(100))});
}

std::optional<Reading> nothingUnlessCutOff(const std::vector<Problem>& problems)
{
    if (!problems.empty())
        throw ReadError(Tr::tr("the JSON is cut off"), problems.front().place);
    return std::nullopt;
}

Reading readingOf(Tuning tuning, const QString& format, std::vector<Problem> problems)
{
    Reading reading{{Run()}, std::move(problems)};
    Run& run = reading.runs.front();
    run.origin.format = format;
    run.origin.declaresTimeUnit = true;
    if (!tuning.ops.empty())
        run.configuration.setIfGiven("gpu.model", tuning.ops.front().device.text());
    tuning.isText = true;
    tuning.isCutOff = std::ranges::count(reading.problems, Problem::Kind::Incomplete, &Problem::kind) > 0;
    run.tuning = std::make_shared<const Tuning>(std::move(tuning));
    return reading;
}

} // namespace benchlens
