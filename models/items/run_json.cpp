#include "items/run_json.h"

#include "items/table_text.h"
#include "results/run_id.h"

namespace benchlens {
namespace {

QJsonObject metricJson(const Measurements& measurements, const Metric& metric)
{
    QJsonArray samples;
    for (const double sample : measurements.samples(metric))
        samples.append(jsonValue(sample));
    const MetricDetail& detail = measurements.detail(metric);
    const MetricMeaning& meaning = measurements.meaning(metric);
    QJsonObject object{{"name", metric.name.text()},
                       {"unit", orNull(meaning.unit.label.text())},
                       {"direction", directionKey(meaning.better)},
                       {"exact", meaning.isExact},
                       {"samples", samples},
                       {"value", jsonValue(measurements.value(metric))},
                       {"min_value", jsonValue(orNull(detail.bounds.min))},
                       {"max_value", jsonValue(orNull(detail.bounds.max))},
                       {"out_of_bounds", detail.outOfBounds}};
    if (const std::optional<Summary>& summary = detail.summary; summary && samples.isEmpty()) {
        object.insert("aggregates", QJsonObject{{"count", summary->count > 0 ? summary->count : QJsonValue()},
                                                {"mean", jsonValue(orNull(summary->mean))},
                                                {"median", jsonValue(orNull(summary->median))},
                                                {"stddev", jsonValue(orNull(summary->deviation))},
                                                {"q1", jsonValue(orNull(summary->lowerQuartile))},
                                                {"q3", jsonValue(orNull(summary->upperQuartile))}});
    }
    QJsonArray processMeans;
    for (const double mean : detail.processMeans)
        processMeans.append(jsonValue(mean));
    if (!processMeans.isEmpty())
        object.insert("process_means", processMeans);
    return object;
}

QJsonObject benchmarkJson(const Measurements& measurements, const Benchmark& benchmark, Secrets secrets)
{
    QJsonArray metrics;
    for (const Metric& metric : measurements.metrics(benchmark))
        metrics.append(metricJson(measurements, metric));
    const BenchmarkDetail& detail = measurements.detail(benchmark);
    QJsonObject texts;
    for (const Attribute& attribute : detail.attributes)
        texts.insert(attribute.key.text(), masked(attribute.key.text(), attribute.value, secrets));
    const FamilyMember member = measurements.memberOf(benchmark);
    QJsonObject parameters;
    for (const Parameter& parameter : member.parameters)
        parameters.insert(parameter.name, parameter.value);
    return {{"name", benchmark.name.text()},
            {"family", member.family},
            {"parameters", parameters},
            {"error", orNull(detail.error)},
            {"skipped", orNull(detail.skipReason)},
            {"iterations", benchmark.iterations > 0 ? static_cast<qint64>(benchmark.iterations) : QJsonValue()},
            {"texts", texts},
            {"metrics", metrics}};
}

QJsonObject runJson(const Run& run, const NamePattern& names, Secrets secrets)
{
    QJsonArray benchmarks;
    for (const Benchmark& benchmark : run.measurements.benchmarks()) {
        if (names.isIn(benchmark.name.text()))
            benchmarks.append(benchmarkJson(run.measurements, benchmark, secrets));
    }
    return {{"id", runId(run)},
            {"name", run.name},
            {"path", run.origin.path},
            {"kind", run.origin.kind},
            {"suite", run.suite.text()},
            {"commit", orNull(run.commit.id)},
            {"branch", orNull(run.commit.branch)},
            {"variant", orNull(run.variant())},
            {"start_time", jsonValue(orNull(run.startTime))},
            {"benchmarks", benchmarks}};
}

} // namespace

QJsonObject runsJson(const Runs& runs, const NamePattern& names, Secrets secrets, JsonOutput& output)
{
    return {{"runs", output.list(static_cast<int>(runs.size()),
                                 [=](int place) { return runJson(*runs[place], names, secrets); })}};
}

} // namespace benchlens
