#include "analysis/machines/machine_class.h"

#include "base/text.h"

#include <algorithm>
#include <map>

namespace benchlens {
namespace {

// A class' parts are not translated, since workspaces store them.
const QString noGpu = "no GPU";

QString gpuText(const QStringList& models)
{
    QStringList distinct = models;
    distinct.removeDuplicates();
    for (QString& model : distinct) {
        if (const qsizetype count = models.count(model); count > 1)
            model.prepend(asText(count) + " × ");
    }
    return models.isEmpty() ? noGpu : distinct.join(" + ");
}

QString cacheText(const Setting& cache)
{
    // Formatting a size is slow, and all runs have the same few.
    thread_local QHash<std::pair<Name, QString>, QString> known;
    QString& text = known[{cache.key, cache.value}];
    if (text.isEmpty())
        text = cache.key.text().section(u'.', 1) + u' ' + cache.display(Secrets::Masked);
    return text;
}

QString briefLabelOf(const MachineClass& machine)
{
    QStringList parts(machine.parts.begin(), machine.parts.begin() + MachineClass::Architecture);
    parts.removeAll(QString());
    parts.removeAll(noGpu);
    return parts.join(", ");
}

/// What the brief label leaves out, the most telling first.
QStringList detailsOf(const MachineClass& machine)
{
    QStringList details = machine.parts[MachineClass::Caches].split(", ", Qt::SkipEmptyParts);
    if (machine.parts[MachineClass::Gpus] == noGpu)
        details.append(noGpu);
    if (!machine.parts[MachineClass::Architecture].isEmpty())
        details.append(machine.parts[MachineClass::Architecture]);
    return {details.rbegin(), details.rend()};
}

/// The brief label, and as few details as tell a class from the others that share it.
QStringList labelsOf(const std::vector<MachineClass>& classes)
{
    QMultiHash<QString, QStringList> detailsByLabel;
    for (const MachineClass& machine : classes)
        detailsByLabel.insert(briefLabelOf(machine), detailsOf(machine));
    QStringList labels;
    for (const MachineClass& machine : classes) {
        QStringList parts = {briefLabelOf(machine)};
        QList<QStringList> alike = detailsByLabel.values(parts.front());
        parts.removeAll(QString());
        for (const QString& detail : detailsOf(machine)) {
            if (alike.removeIf([&](const QStringList& other) { return !other.contains(detail); }) > 0 ||
                parts.isEmpty())
                parts.append(detail);
        }
        labels.append(parts.isEmpty() ? "unknown machine" : parts.join(", "));
    }
    return labels;
}

/// The only class among the fullest that `machine` fits, or else itself.
const MachineClass& homeOf(const MachineClass& machine, const std::vector<MachineClass>& all)
{
    const MachineClass* home = &machine;
    for (const MachineClass& other : all) {
        if (home->isPartOf(other))
            home = &other;
    }
    const auto isRival = [&](const MachineClass& other) { return machine.isPartOf(other) && !other.isPartOf(*home); };
    return machine.isUnknown() || std::ranges::any_of(all, isRival) ? machine : *home;
}

} // namespace

bool MachineClass::isUnknown() const
{
    return std::ranges::all_of(parts, &QString::isEmpty);
}

QMap<QString, QString> MachineClass::facts() const
{
    constexpr std::array<const char*, PartCount> keys = {"cpu", "cores", "gpus", "architecture", "caches"};
    QMap<QString, QString> recorded;
    for (size_t part = 0; part < PartCount; ++part) {
        if (!parts.at(part).isEmpty())
            recorded.insert(keys.at(part), parts.at(part));
    }
    return recorded;
}

bool MachineClass::isPartOf(const MachineClass& fuller) const
{
    return std::ranges::equal(parts, fuller.parts,
                              [](const QString& own, const QString& other) { return own.isEmpty() || own == other; });
}

MachineClass machineClassOf(const Run& run)
{
    const Configuration& configuration = run.configuration;
    MachineClass machine;
    machine.parts[MachineClass::Cpu] = configuration.text("cpu.model");
    if (machine.parts[MachineClass::Cpu].isEmpty()) // a name that someone chose, unlike a host's
        machine.parts[MachineClass::Cpu] = configuration.text("machine.name");
    machine.parts[MachineClass::Architecture] = configuration.text("platform.architecture");
    if (const QString cores = configuration.text("cpu.cores"); !cores.isEmpty())
        machine.parts[MachineClass::Cores] = cores + (cores == "1" ? " core" : " cores");
    if (const Setting* gpus = configuration.find(Name("gpu.models")))
        machine.parts[MachineClass::Gpus] = gpuText(gpus->items(Secrets::Shown));
    QStringList caches;
    for (const Setting& setting : configuration.settings()) {
        if (setting.key.text().startsWith(QLatin1String("cache.")))
            caches.append(cacheText(setting));
    }
    machine.parts[MachineClass::Caches] = caches.join(", ");
    return machine;
}

bool areOnDifferentMachines(const Run& first, const Run& second)
{
    return !machineClassOf(first).mayBeSameAs(machineClassOf(second));
}

MachineGroups groupByMachine(const Runs& runs)
{
    std::vector<MachineClass> recorded;
    std::map<std::array<QString, MachineClass::PartCount>, int> places;
    MachineGroups groups;
    for (const RunPtr& run : runs) {
        const MachineClass machine = machineClassOf(*run);
        const auto [place, isNew] = places.try_emplace(machine.parts, recorded.size());
        if (isNew)
            recorded.push_back(machine);
        groups.classOfRun.push_back(place->second);
    }
    places.clear();
    std::vector<int> homes;
    const auto gapsOf = [](const MachineClass& machine) {
        return std::ranges::count_if(machine.parts, &QString::isEmpty);
    };
    const auto fewestGaps = recorded.empty() ? 0 : gapsOf(std::ranges::min(recorded, {}, gapsOf));
    for (const MachineClass& machine : recorded) {
        const MachineClass& home = gapsOf(machine) == fewestGaps ? machine : homeOf(machine, recorded);
        const auto [place, isNew] = places.try_emplace(home.parts, groups.classes.size());
        if (isNew)
            groups.classes.push_back(home);
        homes.push_back(place->second);
    }
    for (int& place : groups.classOfRun)
        place = homes[place];
    groups.labels = labelsOf(groups.classes);
    return groups;
}

QString debugSignOf(const Run& run)
{
    const QString mode = run.configuration.text("build.mode");
    if (QStringList{"dbg", "debug", "fastbuild"}.contains(mode, Qt::CaseInsensitive))
        return Tr::tr("its build mode is %1").arg(mode);
    if (run.configuration.text("build.library_build_type") == "debug" ||
        run.configuration.text("build.opts").contains("build.library_build_type=debug")) // as the probe saves it
        return Tr::tr("Google Benchmark itself was built without NDEBUG; your own code may still be optimised");
    return {};
}

} // namespace benchlens
