#include "probe/system_facts.h"

#include "base/text.h"
#include "probe/linux/control_groups.h"
#include "results/units.h"

#include <QDir>
#include <QRegularExpression>
#include <QThread>

#include <algorithm>
#include <cstring>

namespace benchlens {
namespace {

double numberAfter(const QString& label, const QString& text)
{
    return QRegularExpression(label + R"(\s*:\s*([\d.]+))").match(text).captured(1).toDouble();
}

/// The distinct contents of that file in each folder below `parent`.
QStringList valuesBelow(const QString& parent, const QString& file)
{
    QStringList values;
    for (const QString& name : QDir(parent).entryList(QDir::Dirs | QDir::NoDotAndDotDot))
        values.append(systemFileText(parent + u'/' + name + u'/' + file));
    values.removeAll(QString());
    values.removeDuplicates();
    return values;
}

QString governorOf(const QString& root)
{
    const QStringList governors = valuesBelow(root + "/sys/devices/system/cpu", "cpufreq/scaling_governor");
    return governors.size() > 1 ? "mixed" : governors.value(0);
}

QString loadOf(const QString& root)
{
    return systemFileText(root + "/proc/loadavg").section(u' ', 0, 0);
}

bool runsOnBattery(const QString& root)
{
    const QFileInfoList supplies =
        QDir(root + "/sys/class/power_supply").entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot);
    return std::ranges::any_of(supplies, [](const QFileInfo& supply) {
        // The scope of a wireless mouse's battery is "Device".
        return systemFileText(supply.filePath() + "/status") == "Discharging" &&
               systemFileText(supply.filePath() + "/scope") != "Device";
    });
}

double memoryBytes(const QString& root, const QString& label)
{
    return 1024 * numberAfter(label, systemFileText(root + "/proc/meminfo"));
}

} // namespace

void addSystemFacts(Configuration& machine, const QString& root)
{
    machine.setIfGiven("cpu.governor", governorOf(root));
    machine.setIfGiven("cpu.mhz", numberAfter("cpu MHz", systemFileText(root + "/proc/cpuinfo")));
    machine.setIfGiven("host.load", loadOf(root));
    // Not from hwloc, which knows no total in a container without /sys.
    machine.setBytes("memory.total", static_cast<qint64>(memoryBytes(root, "MemTotal")));
    const double available = memoryBytes(root, "MemAvailable");
    const double limit = memoryLimitOf(root);
    machine.setBytes("memory.available", static_cast<qint64>(limit > 0 ? std::min(limit, available) : available));
}

QStringList timingHazards(const QString& root)
{
    QStringList hazards;
    const QString cpus = root + "/sys/devices/system/cpu";
    if (const QString governor = governorOf(root); !governor.isEmpty() && governor != "performance")
        hazards.append(Tr::tr("The CPU governor is %1, so the clock follows the load.").arg(governor));
    if (systemFileText(cpus + "/intel_pstate/no_turbo") == "0" || systemFileText(cpus + "/cpufreq/boost") == "1")
        hazards.append(Tr::tr("Turbo is on, so the clock follows the temperature."));
    const QString load = loadOf(root);
    if (load.toDouble() > std::max(0.7, 0.25 * QThread::idealThreadCount()))
        hazards.append(Tr::tr("The machine is busy: its load is %1.").arg(load));
    if (runsOnBattery(root))
        hazards.append(Tr::tr("This machine runs on its battery, which may slow it."));
    if (const double quota = cpuQuotaOf(root); quota > 0)
        hazards.append(Tr::tr("A quota of %1 CPUs pauses programs that use more.").arg(QString::number(quota, 'g', 3)));
    const double total = memoryBytes(root, "MemTotal");
    if (const double limit = memoryLimitOf(root); limit > 0 && (total == 0 || limit < total))
        hazards.append(Tr::tr("A memory limit of %1 slows or ends programs that use more.")
                           .arg(formatValue(limit, Unit::bytes())));
    if (systemFileText(root + "/proc/cpuinfo").contains(" hypervisor"))
        hazards.append(Tr::tr("This is a virtual machine, so other guests of its host can disturb timings."));
    return hazards;
}

QString signalName(int number)
{
    return strsignal(number);
}

} // namespace benchlens
