#include "probe/job_record.h"
#include "support/files.h"
#include "support/suites.h"
#include "window/preferences.h"
#include "window/user.h"

#include <QSettings>
#include <QTest>

using namespace benchlens;
using namespace benchlens::test;

class StoredTest : public QObject
{
    Q_OBJECT

private slots:
    void storedSettingsStillApply()
    {
        const QSettings stored(dataPath("stored/benchlens.conf"), QSettings::IniFormat);
        for (const QString& key : stored.allKeys())
            QSettings().setValue(key, stored.value(key));

        QCOMPARE(themeName(), "dark");
        QCOMPARE(recentPaths(), QList<QStringList>{{":/examples/before"}});
        const auto job = std::get<ProbeJob>(jobOf(JobKind::Measure, savedJobs().value("nightly")));
        QCOMPARE(job.sides.back().launch.command, QStringList{"true"});
        QCOMPARE(job.repetitions, 3);
        QCOMPARE(job.precision, 0.02);
        User user({});
        QVERIFY(user.window().restoreState(stored.value("layout").toByteArray()));
    }

    void aStoredExperimentAndItsJobOpenWhole()
    {
        QSettings().setValue(
            "finished_jobs",
            QSettings(dataPath("stored/finished-jobs.conf"), QSettings::IniFormat).value("finished_jobs"));
        const JobRecord job = finishedJobs().at(0);
        QCOMPARE(job.title, "mlp: fused against plain");
        QCOMPARE(std::get<ProbeJob>(jobOf(job.kind, job.form)).sides.at(1).launch.environment,
                 QStringList{"XLA_FLAGS=--fuse"});
        User user({dataPath("stored/experiment")});
        QTRY_COMPARE(user.cell("Comparison", "work", "Change"), "-50.0%");
        QCOMPARE(user.chart().title, job.title);
        BENCHLENS_CONTAINS(user.labels(), "The experiment varies: env.XLA_FLAGS");
        user.press(QKeySequence("Ctrl+4"));
        user.click("Differences only");
        QTRY_COMPARE(user.cell("Machines", "version.jax", "fused"), "0.5.0");
    }

    void aStoredResultOfTheProbeOpensWhole()
    {
        User user({dataPath("stored/run-20261226-104113-000.json")});
        QTRY_COMPARE(user.column("Results", "Median"), (QStringList{"443 µs", "4.51 GB/s", "192 KiB"}));
        user.press(QKeySequence("Ctrl+4"));
        QTRY_COMPARE(user.cell("Machines", "host.load", "run-20261226-104113-000.json"), "0.68");
    }
};

BENCHLENS_SUITE(StoredTest)
#include "stored_test.moc"
