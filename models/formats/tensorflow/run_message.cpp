#include "formats/tensorflow/run_message.h"

#include "base/text.h"
#include "formats/google/parameters.h"
#include "formats/tensorflow/declarations.h"
#include "formats/tensorflow/entry_values.h"
#include "results/metric_meaning.h"

#include <algorithm>

namespace benchlens {
namespace {

void setValue(tensorflow::BenchmarkEntry& entry, const Metric& metric, Unit unit, const Bounds& bounds, double value)
{
    if (metric.name == wallTimeName()) {
        entry.set_wall_time(value);
    } else if (metric.name == cpuTimeName()) {
        entry.set_cpu_time(value);
    } else if (metric.name == throughputName() && unit == Unit::megabytesPerSecond()) {
        entry.set_throughput(value);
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
        extras[attribute.key.text().toStdString()].set_string_value(attribute.value.toStdString());
    if (!detail.error.isEmpty())
        extras[errorExtra].set_string_value(detail.error.toStdString());
    if (!detail.skipReason.isEmpty())
        extras[skipExtra].set_string_value(detail.skipReason.toStdString());

    if (const FamilyMember member = measurements.memberOf(benchmark); member != parseGoogleName(benchmark.name.text()))
        extras[familyExtra].set_string_value(declarationOf(member));

    DeclaredMeanings declared;
    bool isSummary = false;
    for (const Metric& metric : measurements.metrics(benchmark)) {
        const Bounds& bounds = measurements.detail(metric).bounds;
        const MetricMeaning& meaning = measurements.meaning(metric);
        if (meaning != meaningOfEntryValue(metric.name, bounds))
            declared.insert(metric.name, meaning);
        int index = 0;
        for (const double sample : measurements.samples(metric))
            setValue(entryAt(index++), metric, meaning.unit, bounds, sample);
        if (index == 0) {
            setValue(entryAt(0), metric, meaning.unit, bounds, measurements.value(metric));
            isSummary = true;
        }
    }
    if (!declared.isEmpty())
        (*entryAt(0).mutable_extras())[metricsExtra].set_string_value(declarationOf(declared));
    return isSummary;
}

bool tellsProcessesApart(const Measurements& measurements)
{
    return std::ranges::any_of(measurements.benchmarks(), [&](const Benchmark& benchmark) {
        return std::ranges::any_of(measurements.metrics(benchmark), [&](const Metric& metric) {
            return !measurements.detail(metric).processMeans.empty();
        });
    });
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

std::string* textFieldFor(const QString& key, tensorflow::TestResults& results)
{
    using Results = tensorflow::TestResults&;
    static const auto platform = [](Results all) {
        return all.mutable_machine_configuration()->mutable_platform_info();
    };
    static const auto cpu = [](Results all) { return all.mutable_machine_configuration()->mutable_cpu_info(); };
    static const QHash<QString, std::string* (*)(Results)> fields = {
        {"host.name", [](Results all) { return all.mutable_machine_configuration()->mutable_hostname(); }},
        {"platform.bits", [](Results all) { return platform(all)->mutable_bits(); }},
        {"platform.architecture", [](Results all) { return platform(all)->mutable_machine(); }},
        {"platform.release", [](Results all) { return platform(all)->mutable_release(); }},
        {"platform.system", [](Results all) { return platform(all)->mutable_system(); }},
        {"platform.version", [](Results all) { return platform(all)->mutable_version(); }},
        {"cpu.model", [](Results all) { return cpu(all)->mutable_cpu_info(); }},
        {"cpu.governor", [](Results all) { return cpu(all)->mutable_cpu_governor(); }},
        {"version.tensorflow", [](Results all) { return all.mutable_tf_version(); }},
        {"run.executable", [](Results all) { return all.mutable_target(); }},
        {"run.snapshot", [](Results all) { return all.mutable_commit_id()->mutable_snapshot(); }},
    };
    if (key.startsWith("env."))
        return &(*results.mutable_run_configuration()->mutable_env_vars())[key.section(u'.', 1).toStdString()];
    return fields.contains(key) ? fields[key](results) : nullptr;
}

void addGpus(const Configuration& configuration, tensorflow::MachineConfiguration& machine)
{
    const auto itemsOf = [&](const char* key) {
        const Setting* setting = configuration.find(Name(key));
        return setting ? setting->items(Secrets::Shown) : QStringList();
    };
    for (const QString& model : itemsOf("gpu.models")) {
        tensorflow::GPUInfo gpu;
        gpu.set_model(model.toStdString());
        gpu.set_uuid(itemsOf("gpu.uuids").value(machine.device_info_size()).toStdString());
        gpu.set_bus_id(itemsOf("gpu.bus_ids").value(machine.device_info_size()).toStdString());
        std::ignore = machine.add_device_info()->PackFrom(gpu);
    }
}

/// False for a setting that TestResults has no field for.
bool place(const Setting& setting, const Configuration& all, tensorflow::TestResults& results)
{
    const QString& key = setting.key.text();
    const QString& value = setting.value;
    tensorflow::MachineConfiguration& machine = *results.mutable_machine_configuration();
    if (std::string* field = textFieldFor(key, results)) {
        *field = value.toStdString();
    } else if (key == "cpu.cores") {
        machine.mutable_cpu_info()->set_num_cores(value.toLongLong());
    } else if (key == "cpu.cores_allowed") {
        machine.mutable_cpu_info()->set_num_cores_allowed(value.toLongLong());
    } else if (key == "cpu.mhz") {
        machine.mutable_cpu_info()->set_mhz_per_cpu(value.toDouble());
    } else if (key.startsWith("cache.")) {
        (*machine.mutable_cpu_info()->mutable_cache_size())[key.section(u'.', 1).toStdString()] = value.toLongLong();
    } else if (key == "memory.total") {
        machine.mutable_memory_info()->set_total(value.toLongLong());
    } else if (key == "memory.available") {
        machine.mutable_memory_info()->set_available(value.toLongLong());
    } else if (key == "gpu.models") {
        addGpus(all, machine);
    } else if (key == "host.load" && all.find(Name("run.arguments"))) { // or the file would claim an empty environment
        (*results.mutable_run_configuration()->mutable_env_vars())[loadVariable] = value.toStdString();
    } else if (QStringList{"experiment", "sweep", "version"}.contains(key.section(u'.', 0, 0)) &&
               all.find(Name("run.arguments"))) {
        (*results.mutable_run_configuration()
              ->mutable_env_vars())[std::string(settingVariablePrefix) + key.toStdString()] = value.toStdString();
    } else if (key == "build.opts") {
        for (const QString& option : setting.items(Secrets::Shown))
            results.mutable_build_configuration()->add_opts(option.toStdString());
    } else if (key == "run.arguments") {
        for (const QString& argument : setting.items(Secrets::Shown))
            results.mutable_run_configuration()->add_argument(argument.toStdString());
    } else {
        return key == "gpu.uuids" || key == "gpu.bus_ids";
    }
    return true;
}

} // namespace

tensorflow::TestResults messageOf(const Run& run, QStringList& losses)
{
    tensorflow::TestResults results;
    results.set_name(run.suite.text().toStdString());
    results.set_start_time(static_cast<std::int64_t>(std::min(run.startTime.value_or(0), 1e15)));
    results.set_run_time(run.duration);
    if (!run.commit.id.isEmpty())
        results.mutable_commit_id()->set_hash(run.commit.id.toStdString());

    int summaries = 0;
    for (const Benchmark& benchmark : run.measurements.benchmarks())
        summaries += addEntries(run.measurements, benchmark, *results.mutable_entries());
    if (summaries > 0)
        losses.append(Tr::tr("of %1 with aggregates only, just the median is kept")
                          .arg(counted(summaries, Tr::tr("benchmark"), Tr::tr("benchmarks"))));

    if (tellsProcessesApart(run.measurements))
        losses.append(Tr::tr("which process a sample came from is not kept, so tests will take all for one's"));
    if (const int zeros = countZeroTimes(run.measurements); zeros > 0)
        losses.append(
            Tr::tr("%1 will read as not given").arg(counted(zeros, Tr::tr("time of 0"), Tr::tr("times of 0"))));

    const auto keep = [&](const char* variable, const QString& value) {
        (*results.mutable_run_configuration()->mutable_env_vars())[variable] = value.toStdString();
    };
    if (run.commit.date)
        keep(commitDateVariable, QString::number(*run.commit.date, 'f', 0));
    if (!run.commit.subject.isEmpty())
        keep(commitSubjectVariable, run.commit.subject);
    if (run.commit.number)
        keep(commitNumberVariable, asText(*run.commit.number));

    QStringList keysWithoutField;
    for (const Setting& setting : run.configuration.settings()) {
        if (!place(setting, run.configuration, results))
            keysWithoutField.append(setting.key.text());
    }
    if (!keysWithoutField.isEmpty())
        losses.append(Tr::tr("TestResults has no field for %1").arg(listed(keysWithoutField)));
    return results;
}

} // namespace benchlens
