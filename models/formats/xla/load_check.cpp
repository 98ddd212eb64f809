#include "formats/xla/load_check.h"

#include "base/text.h"
#include "formats/xla/op_facts.h"
#include "formats/xla/xla_tuner.h"

#include <algorithm>
#include <map>
#include <set>

namespace benchlens {
namespace {

QStringList refusalsOf(const Run& run, const LoadTarget& target)
{
    const Tuning& tuning = *run.tuning;
    QStringList reasons;
    if (tuning.isCutOff)
        reasons.append(Tr::tr("it is cut off"));
    if (tuning.kind == Tuning::Kind::Logs)
        reasons.append(Tr::tr("it is a log, which XLA writes and never loads"));
    if (tuning.hasNewCacheFormat && !target.usesNewCacheFormat)
        reasons.append(
            Tr::tr("it has the new cache format, which loads only under --xla_gpu_use_new_autotune_cache_format"));
    if (tuning.isWrapped && tuning.kind != Tuning::Kind::Logs)
        reasons.append(Tr::tr("it is compressed, or begins with a byte-order mark"));
    if (tuning.kind != Tuning::Kind::Results || (tuning.isCutOff && tuning.ops.empty()))
        return reasons;
    if (tuning.fileVersion != target.fileVersion)
        reasons.append(
            Tr::tr("its file version is %1, not %2").arg(asText(tuning.fileVersion), asText(target.fileVersion)));
    if (!tuning.isWrapped && tuning.isText != isTextByExtension(run.origin.path))
        reasons.append((tuning.isText ? Tr::tr("it is text, and its extension makes XLA read it as binary")
                                      : Tr::tr("it is binary, and its extension makes XLA read it as text")));

    std::set<std::tuple<QString, QString, int>> keys;
    QStringList duplicates;
    for (const TunedOp& op : tuning.ops) {
        // Version 0 stands for whichever is current.
        if (!keys.emplace(op.device.text(), op.hlo,
                          op.entryVersion == 0 ? target.entryVersion.value_or(0) : op.entryVersion)
                 .second)
            duplicates.append(factsOf(op).name);
    }
    if (!duplicates.isEmpty())
        reasons.append(Tr::tr("%1: %2").arg(
            counted(duplicates.size(), Tr::tr("duplicate key"), Tr::tr("duplicate keys")), listed(duplicates)));
    return reasons;
}

QStringList missesOf(const Tuning& tuning, const LoadTarget& target)
{
    std::map<int, int> versions;
    std::map<QString, int> devices;
    for (const TunedOp& op : tuning.ops)
        ++devices[op.device.text()];
    // A dump for several kinds of GPU is sound for each of them.
    const bool servesDevice = !target.device.isEmpty() && devices.contains(target.device);
    std::map<QString, std::set<int>> versionsByDevice;
    for (const TunedOp& op : tuning.ops) {
        if (servesDevice && op.device.text() != target.device)
            continue;
        ++versions[op.entryVersion];
        if (op.entryVersion != 0)
            versionsByDevice[op.device.text()].insert(op.entryVersion);
    }
    versions.erase(0);
    QStringList reasons;
    if (tuning.ops.empty() && !tuning.isCutOff)
        reasons.append(Tr::tr("it holds no entry"));
    if (tuning.kind == Tuning::Kind::Cache && (target.entryVersion || !target.device.isEmpty()))
        reasons.append(Tr::tr("perhaps: a cache's keys are hashes, so its device and entry version cannot be checked"));
    const auto isUnversioned = [](const TunedOp& op) { return op.entryVersion == 0; };
    if (!versions.empty() && !target.entryVersion && std::ranges::any_of(tuning.ops, isUnversioned))
        reasons.append(Tr::tr(
            "it mixes entries with and without a version; those without count as current, and may be duplicates"));
    QStringList mixed;
    for (const auto& [version, count] : versions) {
        mixed.append(Tr::tr("%1 (%2)").arg(asText(version), counted(count, Tr::tr("entry"), Tr::tr("entries"))));
        if (target.entryVersion && version != *target.entryVersion)
            reasons.append(Tr::tr("%1 entry version %2, not %3")
                               .arg(counted(count, Tr::tr("entry has"), Tr::tr("entries have")), asText(version),
                                    asText(*target.entryVersion)));
    }
    const auto isMixed = [](const auto& device) { return device.second.size() > 1; };
    if (std::ranges::any_of(versionsByDevice, isMixed) && !target.entryVersion)
        reasons.append(Tr::tr("it mixes entry versions, of which an XLA uses one: %1").arg(listed(mixed, 5)));
    for (const auto& [device, count] : devices) {
        if (!target.device.isEmpty() && !servesDevice && tuning.kind == Tuning::Kind::Results)
            reasons.append(Tr::tr("%1 for another device: %2")
                               .arg(counted(count, Tr::tr("entry is"), Tr::tr("entries are")), device));
    }
    return reasons;
}

} // namespace

std::vector<LoadFault> xlaLoadFaultsOf(const Run& run, const LoadTarget& target)
{
    std::vector<LoadFault> faults;
    for (const QString& reason : refusalsOf(run, target))
        faults.push_back({run.name, true, reason});
    for (const QString& reason : missesOf(*run.tuning, target))
        faults.push_back({run.name, false, reason});
    return faults;
}

} // namespace benchlens
