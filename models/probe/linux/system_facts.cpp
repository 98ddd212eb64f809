#include "probe/system_facts.h"

#include "results/text.h"

#include <QDir>
#include <QRegularExpression>
#include <QThread>

#include <cstring>

namespace benchlens {
namespace {

QString textOf(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()).trimmed() : QString();
}

double numberAfter(const QString& label, const QString& text)
{
    return QRegularExpression(label + R"(\s*:\s*([\d.]+))").match(text).captured(1).toDouble();
}

/// The distinct contents of that file in each folder below `parent`.
QStringList valuesBelow(const QString& parent, const QString& file)
{
    QStringList values;
    for (const QString& name : QDir(parent).entryList(QDir::Dirs | QDir::NoDotAndDotDot))
        values.append(textOf(parent + u'/' + name + u'/' + file));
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
    return textOf(root + "/proc/loadavg").section(u' ', 0, 0);
}

/// In CPUs; 0 without a quota. Any control group above the process may set one.
double cpuQuotaOf(const QString& root)
{
    const QString groups = root + "/sys/fs/cgroup";
    QStringList limits = {textOf(groups + "/cpu/cpu.cfs_quota_us") + u' ' + textOf(groups + "/cpu/cpu.cfs_period_us"),
                          textOf(groups + "/cpu.max")};
    static const QRegularExpression ownGroup("^0::(/.+)$", QRegularExpression::MultilineOption);
    for (QString group = ownGroup.match(textOf(root + "/proc/self/cgroup")).captured(1); !group.isEmpty();
         group = group.section(u'/', 0, -2))
        limits.append(textOf(groups + group + "/cpu.max"));
    double least = 0;
    for (const QString& limit : limits) {
        if (const double cpus = limit.section(u' ', 0, 0).toDouble() / limit.section(u' ', 1).toDouble();
            cpus > 0 && (least == 0 || cpus < least))
            least = cpus;
    }
    return least;
}

} // namespace

void addSystemFacts(Configuration& machine, const QString& root)
{
    machine.setIfGiven("cpu.governor", governorOf(root));
    machine.setIfGiven("cpu.mhz", numberAfter("cpu MHz", textOf(root + "/proc/cpuinfo")));
    machine.setIfGiven("host.load", loadOf(root));
    // Not from hwloc, which knows no total in a container without /sys.
    const QString memory = textOf(root + "/proc/meminfo");
    machine.setBytes("memory.total", 1024 * static_cast<qint64>(numberAfter("MemTotal", memory)));
    machine.setBytes("memory.available", 1024 * static_cast<qint64>(numberAfter("MemAvailable", memory)));
}

QStringList timingHazards(const QString& root)
{
    QStringList hazards;
    const QString cpus = root + "/sys/devices/system/cpu";
    if (const QString governor = governorOf(root); !governor.isEmpty() && governor != "performance")
        hazards.append(phrase("The CPU governor is %1, so the clock follows the load.", governor));
    if (textOf(cpus + "/intel_pstate/no_turbo") == "0" || textOf(cpus + "/cpufreq/boost") == "1")
        hazards.append(phrase("Turbo is on, so the clock follows the temperature."));
    const QString load = loadOf(root);
    if (load.toDouble() > std::max(0.7, 0.25 * QThread::idealThreadCount()))
        hazards.append(phrase("The machine is busy: its load is %1.", load));
    if (valuesBelow(root + "/sys/class/power_supply", "status").contains("Discharging"))
        hazards.append(phrase("It runs on a battery, which may slow it."));
    if (const double quota = cpuQuotaOf(root); quota > 0)
        hazards.append(phrase("A quota of %1 CPUs pauses programs that use more.", QString::number(quota, 'g', 3)));
    if (textOf(root + "/proc/cpuinfo").contains(" hypervisor"))
        hazards.append(phrase("It is a virtual machine, whose neighbours take time from it."));
    return hazards;
}

QString signalName(int number)
{
    return strsignal(number);
}

} // namespace benchlens
