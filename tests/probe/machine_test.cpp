#include "formats/content_reading.h"
#include "formats/tensorflow/conversion.h"
#include "probe/system_facts.h"
#include "probe/this_machine.h"
#include "sources/files/rereading.h"
#include "support/files.h"
#include "support/suites.h"

#include <QTest>

#include <unistd.h>

using namespace benchlens;
using namespace benchlens::test;

class MachineTest : public QObject
{
    Q_OBJECT

private slots:
    void theMachineSurvivesAsTestResultsWithItsGpus()
    {
        const Scratch scratch;
        QFile::setPermissions(
            scratch.write("nvidia-smi", "#!/bin/sh\necho 'Example GPU, GPU-1, 0:1'\necho 'Example GPU, GPU-2, 0:2'"),
            QFile::ReadOwner | QFile::ExeOwner);
        qputenv("PATH", QFile::encodeName(scratch.path()) + ':' + qgetenv("PATH"));
        Run run{.configuration = thisMachine()};
        run.configuration.setList("run.arguments", {"true"});
        const Converted converted =
            std::get<Converted>(convertRun(run, contentsOf(run), Encoding::Json, Secrets::Masked));
        QCOMPARE(converted.losses, QStringList());

        const Configuration read =
            readBytes(converted.bytes.toStdString(), "run", {"test-results"}).runs.at(0).configuration;
        QCOMPARE(read.text("cpu.cores"), QString::number(sysconf(_SC_NPROCESSORS_ONLN)));
        QCOMPARE(read.text("platform.system"), "Linux");
        QVERIFY(read.text("memory.total").toDouble() > 1e8);
        QCOMPARE(read.find(Name("gpu.uuids"))->items(Secrets::Shown), (QStringList{"GPU-1", "GPU-2"}));
    }

    void whatSpoilsTimingsIsToldInWords()
    {
        const Scratch root;
        root.write("sys/devices/system/cpu/cpu0/cpufreq/scaling_governor", "performance\n");
        root.write("sys/fs/cgroup/cpu.max", "max 100000\n");
        root.write("proc/loadavg", "0.01 0.01 0.01 1/1 1\n");
        QCOMPARE(timingHazards(root.path()), QStringList());

        root.write("sys/devices/system/cpu/cpu1/cpufreq/scaling_governor", "powersave\n");
        root.write("sys/devices/system/cpu/intel_pstate/no_turbo", "0\n");
        root.write("sys/class/power_supply/BAT0/status", "Discharging\n");
        root.write("sys/fs/cgroup/outer/cpu.max", "150000 100000\n");
        root.write("proc/self/cgroup", "0::/outer/inner\n");
        root.write("proc/loadavg", "900.5 1 1 1/1 1\n");
        root.write("proc/cpuinfo", "flags : fpu hypervisor\n");
        for (const char* part :
             {"governor is mixed", "Turbo", "load is 900.5", "battery", "quota of 1.5 CPUs", "virtual machine"})
            BENCHLENS_CONTAINS(timingHazards(root.path()).join(u' '), part);
    }

    void aMousesBatteryIsNotTheMachines()
    {
        const Scratch root;
        root.write("sys/class/power_supply/hidpp_battery_0/status", "Discharging\n");
        root.write("sys/class/power_supply/hidpp_battery_0/scope", "Device\n");
        QCOMPARE(timingHazards(root.path()), QStringList());
    }

    void theLimitsAreThoseOfTheProcessOwnGroup()
    {
        const Scratch first;
        first.write("proc/self/cgroup", "5:memory:/jobs/7\n4:cpu,cpuacct:/jobs/7\n3:pids:/other\n0::/\n");
        first.write("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
        first.write("sys/fs/cgroup/memory/other/memory.limit_in_bytes", "1024\n");
        first.write("sys/fs/cgroup/memory/jobs/7/memory.limit_in_bytes", "2147483648\n");
        first.write("sys/fs/cgroup/cpu,cpuacct/jobs/7/cpu.cfs_quota_us", "50000\n");
        first.write("sys/fs/cgroup/cpu,cpuacct/jobs/7/cpu.cfs_period_us", "100000\n");
        const Scratch second;
        second.write("proc/self/cgroup", "0::/jobs/7\n");
        second.write("sys/fs/cgroup/jobs/memory.max", "2147483648\n");
        second.write("sys/fs/cgroup/jobs/7/memory.max", "max\n");
        second.write("sys/fs/cgroup/jobs/7/cpu.max", "50000 100000\n");
        for (const Scratch* root : {&first, &second}) {
            root->write("proc/meminfo", "MemTotal: 16777216 kB\nMemAvailable: 8388608 kB\n");
            for (const char* part : {"quota of 0.5 CPUs", "memory limit of 2.00 GiB"})
                BENCHLENS_CONTAINS(timingHazards(root->path()).join(u' '), part);
            Configuration machine;
            addSystemFacts(machine, root->path());
            QCOMPARE(machine.text("memory.available"), "2147483648");
        }
    }
};

BENCHLENS_SUITE(MachineTest)
#include "machine_test.moc"
