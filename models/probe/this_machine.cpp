#include "probe/this_machine.h"

#include "base/text.h"
#include "probe/system_facts.h"

#include <QProcess>
#include <QRegularExpression>
#include <QSysInfo>

#include <hwloc.h>

#include <algorithm>
#include <memory>

namespace benchlens {
namespace {

using Topology = std::unique_ptr<hwloc_topology, decltype(&hwloc_topology_destroy)>;
using Bitmap = std::unique_ptr<hwloc_bitmap_s, decltype(&hwloc_bitmap_free)>;

Topology loadedTopology()
{
    hwloc_topology_t topology = nullptr;
    hwloc_topology_init(&topology);
    hwloc_topology_set_flags(topology, HWLOC_TOPOLOGY_FLAG_INCLUDE_DISALLOWED);
    hwloc_topology_set_icache_types_filter(topology, HWLOC_TYPE_FILTER_KEEP_ALL);
    hwloc_topology_load(topology);
    return {topology, hwloc_topology_destroy};
}

Bitmap allowedCpus(const Topology& topology)
{
    Bitmap cpus(hwloc_bitmap_alloc(), hwloc_bitmap_free);
    hwloc_get_cpubind(topology.get(), cpus.get(), HWLOC_CPUBIND_PROCESS);
    return cpus;
}

void addTopology(Configuration& machine)
{
    const Topology topology = loadedTopology();
    hwloc_obj* root = hwloc_get_root_obj(topology.get());
    hwloc_obj* package = hwloc_get_obj_by_type(topology.get(), HWLOC_OBJ_PACKAGE, 0);
    machine.setIfGiven("cpu.model",
                       QString(hwloc_obj_get_info_by_name(package ? package : root, "CPUModel")).trimmed());
    machine.setIfGiven("cpu.cores", hwloc_get_nbobjs_by_type(topology.get(), HWLOC_OBJ_PU));
    machine.setIfGiven("cpu.cores_allowed", hwloc_bitmap_weight(allowedCpus(topology).get()));
    machine.setIfGiven("platform.version", hwloc_obj_get_info_by_name(root, "OSVersion"));
    machine.setIfGiven("platform.system", hwloc_obj_get_info_by_name(root, "OSName"));
    machine.setIfGiven("platform.architecture", hwloc_obj_get_info_by_name(root, "Architecture"));
    for (const auto& [type, name] : {std::pair(HWLOC_OBJ_L1CACHE, "L1d"),
                                     {HWLOC_OBJ_L1ICACHE, "L1i"},
                                     {HWLOC_OBJ_L2CACHE, "L2"},
                                     {HWLOC_OBJ_L3CACHE, "L3"},
                                     {HWLOC_OBJ_L4CACHE, "L4"}}) {
        if (const hwloc_obj* cache = hwloc_get_obj_by_type(topology.get(), type, 0))
            machine.setBytes(QString("cache.") + name, static_cast<qint64>(cache->attr->cache.size));
    }
}

void addGpus(Configuration& machine)
{
    QProcess query;
    query.start("nvidia-smi", {"--query-gpu=name,uuid,pci.bus_id", "--format=csv,noheader"});
    if (!query.waitForFinished(20'000) || query.exitCode() != 0)
        return;
    const QStringList gpus = QString::fromUtf8(query.readAllStandardOutput()).split(u'\n', Qt::SkipEmptyParts);
    int field = 0;
    for (const char* key : {"gpu.models", "gpu.uuids", "gpu.bus_ids"}) {
        QStringList values;
        for (const QString& gpu : gpus)
            values.append(gpu.section(u',', field, field).trimmed());
        machine.setDevices(key, values);
        ++field;
    }
}

} // namespace

Configuration thisMachine()
{
    Configuration machine;
    machine.set("host.name", QSysInfo::machineHostName());
    machine.set("platform.bits", QString::number(QSysInfo::WordSize) + "bit");
    machine.set("platform.release", QSysInfo::kernelVersion());
    addTopology(machine);
    addSystemFacts(machine);
    addGpus(machine);
    return machine;
}

Side thisMachineAsSide()
{
    return {Tr::tr("this machine"), {std::make_shared<const Run>(Run{.configuration = thisMachine()})}};
}

std::optional<QString> cpuNumbers(const QString& list)
{
    static const QRegularExpression wellFormed(R"(\A\d{1,4}(-\d{1,4})?(,\d{1,4}(-\d{1,4})?)*\z)");
    const Bitmap cpus(hwloc_bitmap_alloc(), hwloc_bitmap_free);
    if (!list.contains(wellFormed) || hwloc_bitmap_list_sscanf(cpus.get(), list.toLatin1().constData()) != 0 ||
        hwloc_bitmap_iszero(cpus.get()) || !hwloc_bitmap_isincluded(cpus.get(), allowedCpus(loadedTopology()).get()))
        return {};
    QStringList numbers;
    for (int cpu = hwloc_bitmap_first(cpus.get()); cpu >= 0; cpu = hwloc_bitmap_next(cpus.get(), cpu))
        numbers.append(asText(cpu));
    return numbers.join(u',');
}

} // namespace benchlens
