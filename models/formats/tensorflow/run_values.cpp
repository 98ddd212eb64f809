#include "formats/tensorflow/run_values.h"

#include "base/text.h"
#include "formats/protobuf/message_parsing.h"
#include "formats/protobuf/wire.h"
#include "formats/tensorflow/entry_values.h"

#include <QMap>
#include <QRegularExpression>

#include <algorithm>

namespace benchlens {
namespace {

QStringList textList(const google::protobuf::RepeatedPtrField<std::string>& items)
{
    QStringList list;
    for (const std::string& item : items)
        list.append(asText(item));
    return list;
}

void addGpus(const tensorflow::MachineConfiguration& machine, Configuration& configuration)
{
    QStringList models;
    QStringList uuids;
    QStringList buses;
    QStringList otherDevices;
    for (const google::protobuf::Any& device : machine.device_info()) {
        if (const auto gpu = payloadOf<tensorflow::GPUInfo>(device)) {
            models.append(gpu->model().empty() ? QString("unnamed") : asText(gpu->model()));
            uuids.append(asText(gpu->uuid()));
            buses.append(asText(gpu->bus_id()));
        } else {
            otherDevices.append(asText(device.type_url()).section(u'/', -1));
        }
    }
    configuration.setDevices("gpu.models", models);
    configuration.setDevices("gpu.uuids", uuids);
    configuration.setDevices("gpu.bus_ids", buses);
    configuration.setDevices("device.other", otherDevices);

    // No GPUInfo means "no GPU" only if the writer did look for devices, and found none.
    const auto& available = machine.available_device_info();
    const auto isGpu = [](const tensorflow::AvailableDeviceInfo& device) { return device.type() == "GPU"; };
    if (models.isEmpty() && !available.empty() && std::ranges::none_of(available, isGpu))
        configuration.setList("gpu.models", {});
}

void addAvailableDevices(const tensorflow::MachineConfiguration& machine, Configuration& configuration)
{
    static const QRegularExpression position("(device|pci bus id): [^,]*(, |$)");
    QMap<QString, std::pair<QStringList, QStringList>> byType;
    QStringList types;
    for (const tensorflow::AvailableDeviceInfo& device : machine.available_device_info()) {
        types.append(asText(device.type()));
        auto& [descriptions, limits] = byType[types.last()];
        descriptions.append(asText(device.physical_description()).remove(position));
        if (device.memory_limit() > 0)
            limits.append(formatValue(static_cast<double>(device.memory_limit()), Unit::bytes()));
    }
    configuration.setDevices("device.available", types);
    for (const auto& [type, lists] : byType.asKeyValueRange()) {
        configuration.setDevices("device." + type + ".description", lists.first);
        configuration.setDevices("device." + type + ".memory_limit", lists.second);
    }
}

void addMachine(const tensorflow::MachineConfiguration& machine, Configuration& configuration)
{
    const auto text = [&](const char* key, const std::string& value) { configuration.setIfGiven(key, asText(value)); };
    text("host.name", machine.hostname());
    text("host.serial", machine.serial_identifier());

    const tensorflow::PlatformInfo& platform = machine.platform_info();
    text("platform.bits", platform.bits());
    text("platform.linkage", platform.linkage());
    text("platform.architecture", platform.machine());
    text("platform.release", platform.release());
    text("platform.system", platform.system());
    text("platform.version", platform.version());

    const tensorflow::CPUInfo& cpu = machine.cpu_info();
    text("cpu.model", cpu.cpu_info());
    text("cpu.governor", cpu.cpu_governor());
    configuration.setIfGiven("cpu.cores", static_cast<double>(cpu.num_cores()));
    configuration.setIfGiven("cpu.cores_allowed", static_cast<double>(cpu.num_cores_allowed()));
    configuration.setIfGiven("cpu.mhz", cpu.mhz_per_cpu());
    for (const auto& [level, size] : cpu.cache_size())
        configuration.setBytes("cache." + asText(level), size);

    configuration.setBytes("memory.total", machine.memory_info().total());
    configuration.setBytes("memory.available", machine.memory_info().available());
    addGpus(machine, configuration);
    addAvailableDevices(machine, configuration);
}

void addBuildAndInvocation(const tensorflow::TestResults& results, Configuration& configuration)
{
    if (results.has_build_configuration()) {
        configuration.setIfGiven("build.mode", asText(results.build_configuration().mode()));
        configuration.setList("build.cc_flags", textList(results.build_configuration().cc_flags()));
        configuration.setList("build.opts", textList(results.build_configuration().opts()));
    }
    if (results.has_run_configuration())
        configuration.setList("run.arguments", textList(results.run_configuration().argument()));
    for (const auto& [name, value] : results.run_configuration().env_vars()) {
        if (name.starts_with(settingVariablePrefix))
            configuration.set(asText(name.substr(settingVariablePrefix.size())), asText(value));
        else if (name != commitDateVariable && name != commitSubjectVariable && name != commitNumberVariable)
            configuration.set(name == loadVariable ? QString("host.load") : "env." + asText(name), asText(value));
    }
    configuration.setIfGiven("run.target", asText(results.target()));
    configuration.setIfGiven("run.mode", asText(results.run_mode()));
    configuration.setIfGiven("run.snapshot", asText(results.commit_id().snapshot()));
    if (results.commit_id().pending_changelist() > 0)
        configuration.set("run.pending_changelist", asText(results.commit_id().pending_changelist()));
    if (results.benchmark_type() != tensorflow::TestResults::UNKNOWN)
        configuration.setIfGiven("run.harness",
                                 asText(tensorflow::TestResults::BenchmarkType_Name(results.benchmark_type())));
    configuration.setIfGiven("version.tensorflow", asText(results.tf_version()));
}

void addCommitFacts(const tensorflow::TestResults& results, Commit& commit)
{
    for (const auto& [name, value] : results.run_configuration().env_vars()) {
        if (name == commitSubjectVariable)
            commit.subject = maskedText(asText(value));
        else if (name == commitDateVariable && asText(value).toLongLong() > 0)
            commit.date = asText(value).toDouble();
        else if (name == commitNumberVariable && asText(value).toLongLong() > 0)
            commit.number = asText(value).toLongLong();
    }
}

} // namespace

Run runOf(const tensorflow::TestResults& results, const TimeBasis& basis)
{
    Run run;
    run.measurements = measurementsOf(results.entries(), basis);
    addMachine(results.machine_configuration(), run.configuration);
    addBuildAndInvocation(results, run.configuration);

    const std::string_view name = results.name();
    run.suite = Name(name.empty() ? std::string_view(results.target()) : name.substr(0, name.rfind('|')));
    if (results.start_time() > 0)
        run.startTime = results.start_time();
    run.duration = results.run_time();

    const tensorflow::CommitId& commit = results.commit_id();
    if (commit.changelist() > 0)
        run.commit = {.id = asText(commit.changelist()), .changelist = commit.changelist()};
    else
        run.commit.id =
            (commit.hash().empty() ? run.configuration.text("env.GIT_COMMIT") : asText(commit.hash())).trimmed();
    addCommitFacts(results, run.commit);
    run.commit.branch = branchName(run.configuration.text("env.GIT_BRANCH"));
    run.isPresubmit = results.run_mode() == "presubmit" || commit.pending_changelist() > 0;
    return run;
}

} // namespace benchlens
