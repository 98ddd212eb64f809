#include "analysis/machines/configuration_diff.h"
#include "analysis/machines/machine_class.h"
#include "support/made_runs.h"
#include "support/suites.h"

#include <QTest>

using namespace benchlens;
using namespace benchlens::test;

namespace {

using Settings = std::map<QString, QString>;

RunPtr runWith(const Settings& settings)
{
    return sharedRun({}, {.settings = settings});
}

ConfigurationField fieldOf(const RunPtr& first, const RunPtr& second, const QString& key)
{
    const std::vector<Side> sides = {{"a", {first}}, {"b", {second}}};
    const std::vector<ConfigurationField> fields = diffConfigurations(sides);
    const auto found = std::ranges::find(fields, Name(key), &ConfigurationField::key);
    return fields.at(found - fields.begin());
}

ConfigurationField listField(const QString& key, const QStringList& first, const QStringList& second)
{
    Run before = madeRun({});
    Run after = madeRun({});
    before.configuration.setList(key, first);
    after.configuration.setList(key, second);
    return fieldOf(std::make_shared<Run>(before), std::make_shared<Run>(after), key);
}

} // namespace

class MachinesTest : public QObject
{
    Q_OBJECT

private slots:
    void differencesAreRanked()
    {
        const auto impact = [](const QString& key, const QString& first = "1000", const QString& second = "2000") {
            return fieldOf(runWith({{key, first}}), runWith({{key, second}}), key).impact;
        };
        for (const char* key : {"cpu.model", "cpu.governor", "gpu.models", "build.mode", "cache.L2", "env.TF_XLA_FLAGS",
                                "env.OMP_NUM_THREADS", "memory.total"})
            QVERIFY2(impact(key) == Impact::High, key);
        for (const char* key : {"host.name", "host.load", "host.serial", "memory.available", "cpu.mhz", "env.HOME",
                                "gpu.uuids", "env.TF_CPP_MIN_LOG_LEVEL"})
            QVERIFY2(impact(key) == Impact::Low, key);
        QCOMPARE(impact("memory.total", "1000", "1001"), Impact::Low);
        QCOMPARE(impact("cpu.model", "A", "A"), Impact::None);
    }

    void whatWasNotRecordedIsNoDifference()
    {
        const RunPtr full = runWith({{"cpu.governor", "performance"}, {"env.XLA_FLAGS", "--fast"}});
        QVERIFY(!fieldOf(full, runWith({}), "cpu.governor").differs);
        QVERIFY(!fieldOf(full, runWith({}), "env.XLA_FLAGS").differs);
        const ConfigurationField unset = fieldOf(full, runWith({{"env.HOME", "/"}}), "env.XLA_FLAGS");
        QCOMPARE(unset.impact, Impact::High);
        QCOMPARE(unset.values[1].display(Secrets::Masked), "(not set)");
    }

    void flagsShowWhatWasAddedAndRemoved()
    {
        QCOMPARE(listField("build.cc_flags", {"-O2", "-g"}, {"-g", "-O3"}).displayAgainstFirst(1, Secrets::Masked),
                 "added -O3; removed -O2");
        QCOMPARE(listField("run.arguments", {"-a", "1", "-b", "2"}, {"-a", "2", "-b", "1"})
                     .displayAgainstFirst(1, Secrets::Masked),
                 "added -a 2; added -b 1; removed -a 1; removed -b 2");
        QCOMPARE(listField("run.arguments", {"--benchmark_out=a.json"}, {"--benchmark_out=b.json"}).impact,
                 Impact::Low);
        QCOMPARE(listField("run.arguments", {"--batch=1"}, {"--batch=2"}).impact, Impact::High);
    }

    void secretsDifferWithoutShowing()
    {
        const ConfigurationField field =
            fieldOf(runWith({{"env.API_TOKEN", "hunter2"}}), runWith({{"env.API_TOKEN", "hunter3"}}), "env.API_TOKEN");
        QVERIFY(field.differs);
        BENCHLENS_CONTAINS(field.displayAgainstFirst(1, Secrets::Masked), "differs");
        QVERIFY(!field.displayAgainstFirst(1, Secrets::Masked).contains("hunter"));
        QCOMPARE(field.displayAgainstFirst(1, Secrets::Shown), "hunter3");
        QVERIFY(!listField("run.arguments", {"--api-key", "hunter2"}, {"--api-key", "hunter3"})
                     .displayAgainstFirst(1, Secrets::Masked)
                     .contains("hunter"));
    }

    void aMachineClassIgnoresTheHostAndWhatIsUnknown()
    {
        const MachineGroups groups =
            groupByMachine({runWith({{"cpu.model", "A"}, {"cpu.cores", "8"}, {"host.name", "x"}}),
                            runWith({{"cpu.model", "A"}, {"cpu.cores", "8"}, {"host.name", "y"}}),
                            runWith({{"cpu.model", "B"}, {"cpu.cores", "8"}}), runWith({{"cpu.model", "B"}}),
                            runWith({{"cpu.cores", "8"}}), runWith({})});
        QCOMPARE(groups.classOfRun, (std::vector{0, 0, 1, 1, 2, 3}));
        QCOMPARE(groups.labels, (QStringList{"A, 8 cores", "B, 8 cores", "8 cores", "unknown machine"}));
    }
};

BENCHLENS_SUITE(MachinesTest)
#include "machines_test.moc"
