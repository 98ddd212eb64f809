#include "support/made_runs.h"

#include "formats/metric_names.h"
#include "results/measurements_builder.h"
#include "results/metric_meaning.h"

namespace benchlens::test {

Run madeRun(const std::vector<Measured>& measured, const RunFacts& facts)
{
    static int count = 0;
    Run run{"run" + QString::number(++count), Name(facts.suite), {facts.commit}, count};
    run.origin.path = run.origin.topName = run.name;
    for (const auto& [key, value] : facts.settings)
        run.configuration.set(key, value);
    MeasurementsBuilder builder;
    for (const Measured& each : measured) {
        const int benchmark = builder.benchmark(Name(each.benchmark));
        const Name metric(each.metric);
        MetricMeaning meaning = meaningOfName(metric);
        if (each.bounds.min.has_value() != each.bounds.max.has_value())
            meaning.better = each.bounds.max ? Direction::Lower : Direction::Higher;
        if (!each.unit.isEmpty())
            meaning.unit = Unit::labelled(each.unit);
        for (const double sample : each.samples)
            builder.addSample(benchmark, metric, meaning, sample, each.bounds);
        if (!each.error.isEmpty())
            builder.setError(benchmark, each.error);
    }
    run.measurements = std::move(builder).finish();
    return run;
}

RunPtr sharedRun(const std::vector<Measured>& measured, const RunFacts& facts)
{
    return std::make_shared<const Run>(madeRun(measured, facts));
}

} // namespace benchlens::test
