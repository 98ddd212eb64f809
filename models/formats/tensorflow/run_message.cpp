#include "formats/tensorflow/run_message.h"

#include "formats/tensorflow/entry_values.h"
#include "results/metric_meaning.h"
#include "results/text.h"

#include <algorithm>

namespace benchlens {
namespace {

void setValue(tensorflow::BenchmarkEntry& entry, const Metric& metric, const Bounds& bounds, double value)
{
    if (metric.name == wallTimeName()) {
        entry.set_wall_time(value);
    } else if (metric.name == cpuTimeName()) {
        entry.set_cpu_time(value);
    } else {
        tensorflow::MetricEntry& target = *entry.add_metrics();
        target.set_name(metric.name.text().toStdString());
        target.set_value(value);
        if (bounds.min)
            target.mutable_min_value()->set_value(*bounds.min);
        if (bounds.max)
            target.mutable_max_value()->set_value(*bounds.max);
    }
}

/// Returns whether the benchmark had aggregates only.
bool addEntries(const Measurements& measurements, const Benchmark& benchmark, tensorflow::BenchmarkEntries& entries)
{
    const int first = entries.entry_size();
    const auto entryAt = [&](int index) -> tensorflow::BenchmarkEntry& {
        if (first + index == entries.entry_size()) {
            entries.add_entry()->set_name(benchmark.name.text().toStdString());
            entries.mutable_entry(first + index)->set_iters(benchmark.iterations);
        }
        return *entries.mutable_entry(first + index);
    };
    const BenchmarkDetail& detail = measurements.detail(benchmark);
    auto& extras = *entryAt(0).mutable_extras();
    for (const Attribute& attribute : detail.attributes)
        extras[attribute.key.text().toStdString()].set_string_value(attribute.value.text().toStdString());
    if (!detail.error.isEmpty())
        extras[errorExtra].set_string_value(detail.error.toStdString());
    if (!detail.skipReason.isEmpty())
        extras[skipExtra].set_string_value(detail.skipReason.toStdString());

    bool isSummary = false;
    for (const Metric& metric : measurements.metrics(benchmark)) {
        const Bounds& bounds = measurements.detail(metric).bounds;
        int index = 0;
        for (const double sample : measurements.samples(metric))
            setValue(entryAt(index++), metric, bounds, sample);
        if (index == 0) {
            setValue(entryAt(0), metric, bounds, measurements.value(metric));
            isSummary = true;
        }
    }
    return isSummary;
}

int countZeroTimes(const Measurements& measurements)
{
    qsizetype count = 0;
    for (const Benchmark& benchmark : measurements.benchmarks()) {
        for (const Metric& metric : measurements.metrics(benchmark)) {
            if (metric.name == wallTimeName() || metric.name == cpuTimeName())
                count += std::ranges::count(measurements.samples(metric), 0.0);
        }
    }
    return static_cast<int>(count);
}

/// False for a setting that TestResults has no field for.
bool place(const Setting& setting, tensorflow::TestResults& results)
{
    const QString& key = setting.key.text();
    const QString& value = setting.value.text();
    tensorflow::MachineConfiguration& machine = *results.mutable_machine_configuration();
    if (key == "host.name") {
        machine.set_hostname(value.toStdString());
    } else if (key == "cpu.model") {
        machine.mutable_cpu_info()->set_cpu_info(value.toStdString());
    } else if (key == "cpu.cores") {
        machine.mutable_cpu_info()->set_num_cores(value.toLongLong());
    } else if (key == "cpu.mhz") {
        machine.mutable_cpu_info()->set_mhz_per_cpu(value.toDouble());
    } else if (key.startsWith("cache.")) {
        (*machine.mutable_cpu_info()->mutable_cache_size())[key.section(u'.', 1).toStdString()] = value.toLongLong();
    } else if (key == "gpu.models") {
        for (const QString& model : setting.items(Secrets::Shown)) {
            tensorflow::GPUInfo gpu;
            gpu.set_model(model.toStdString());
            machine.add_device_info()->PackFrom(gpu);
        }
    } else if (key == "version.tensorflow") {
        results.set_tf_version(value.toStdString());
    } else if (key == "run.executable") {
        results.set_target(value.toStdString());
    } else {
        return false;
    }
    return true;
}

} // namespace

tensorflow::TestResults messageOf(const Run& run, QStringList& losses)
{
    tensorflow::TestResults results;
    results.set_name(run.suite.text().toStdString());
    results.set_start_time(static_cast<std::int64_t>(std::min(run.startTime.value_or(0), 1e15)));
    if (!run.commit.id.isEmpty())
        results.mutable_commit_id()->set_hash(run.commit.id.toStdString());

    int summaries = 0;
    for (const Benchmark& benchmark : run.measurements.benchmarks())
        summaries += addEntries(run.measurements, benchmark, *results.mutable_entries());
    if (summaries > 0)
        losses.append(phrase("of %1 with aggregates only, just the median is kept",
                             counted(summaries, "benchmark", "benchmarks")));

    if (const int zeros = countZeroTimes(run.measurements); zeros > 0)
        losses.append(phrase("%1 will read as not given", counted(zeros, "time of 0", "times of 0")));

    QStringList homeless;
    if (run.commit.date)
        homeless.append(phrase("the commit's date"));
    if (!run.commit.subject.isEmpty())
        homeless.append(phrase("the commit's subject"));
    for (const Setting& setting : run.configuration.settings()) {
        if (!place(setting, results))
            homeless.append(setting.key.text());
    }
    if (!homeless.isEmpty())
        losses.append(phrase("TestResults has no field for %1", listed(homeless)));
    return results;
}

} // namespace benchlens
