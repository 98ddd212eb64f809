#include "analysis/compare/comparison.h"
#include "analysis/events/review.h"
#include "analysis/gate/placement.h"
#include "support/dice.h"
#include "support/made_runs.h"
#include "support/suites.h"

#include <QTest>

using namespace benchlens;
using namespace benchlens::test;

namespace {

RunPtr runInFolder(const QString& folder, int commit, const std::vector<Measured>& measured,
                   const std::map<QString, QString>& settings = {}, const QString& suite = "suite")
{
    Run run = madeRun(measured, {suite, commit < 0 ? QString() : "c" + QString::number(commit), settings});
    run.origin.path = "results/" + folder + u'/' + run.name;
    run.origin.topName = folder;
    return std::make_shared<const Run>(std::move(run));
}

/// "variant: steps" for each series.
QString stepsByVariant(const Runs& runs, const HistoryOptions& options = {})
{
    const History history = historyOf(runs, options);
    QStringList parts;
    for (const Series& series : history.series)
        parts.append(history.trackOf(series).variant + ": " + QString::number(series.steps.size()));
    return parts.join("; ");
}

bool tripsNightly(const Runs& runs)
{
    return std::ranges::any_of(reviewOf(std::make_shared<const History>(historyOf(runs))).events, &Event::tripsCheck);
}

} // namespace

class VariantsTest : public QObject
{
    Q_OBJECT
private slots:
    void aSecondCompilerIsAVariantAndNoStep()
    {
        Runs byFolder;
        Runs bySetting;
        for (int commit = 0; commit < 30; ++commit) {
            const QString gcc = commit < 10 ? "gcc-12" : "gcc-13";
            byFolder.push_back(runInFolder(gcc, commit, {{"a", {1}}}));
            bySetting.push_back(runInFolder("all", commit, {{"a", {1}}}, {{"context.compiler", gcc}}));
            if (commit >= 5) {
                byFolder.push_back(runInFolder("clang", commit, {{"a", {3}}}));
                bySetting.push_back(runInFolder("all", commit, {{"a", {3}}}, {{"context.compiler", "clang"}}));
            }
        }
        QCOMPARE(stepsByVariant(byFolder), "gcc-13: 0; clang: 0");
        QCOMPARE(stepsByVariant(byFolder, {.splitBy = {"folder"}}), "gcc-13: 0; clang: 0");
        QCOMPARE(historyOf(byFolder, {.splitBy = {"none"}}).series.size(), 1U);
        QCOMPARE(stepsByVariant(bySetting), "compiler=gcc-13: 0; compiler=clang: 0");
        QCOMPARE(historyOf(bySetting).tracks.at(0).setupChanges.at(0).commit, 10);
    }

    void aJobsFileContinuesTheVariantOfItsNameOrSettings_data()
    {
        QTest::addColumn<QString>("key");
        QTest::addColumn<QString>("value");
        QTest::addColumn<QString>("expected");
        const char* apart = "gcc: 0; clang: 0; other folders: 0";
        QTest::newRow("its name") << "run.variant" << "gcc" << "gcc: 1; clang: 0";
        QTest::newRow("another name") << "run.variant" << "icc" << "gcc: 0; clang: 0; icc: 0";
        QTest::newRow("its compiler") << "context.compiler" << "gcc 12" << "gcc: 1; clang: 0";
        QTest::newRow("an upgrade") << "context.compiler" << "gcc 13" << "gcc: 1; clang: 0";
        QTest::newRow("another compiler") << "context.compiler" << "icc 12" << apart;
        QTest::newRow("only a job's number") << "context.ticket" << "gcc19" << apart;
    }

    void aJobsFileContinuesTheVariantOfItsNameOrSettings()
    {
        QFETCH(const QString, key);
        QFETCH(const QString, value);
        QFETCH(const QString, expected);
        Runs runs;
        for (int commit = 0; commit < 20; ++commit) {
            for (const QString folder : {"gcc", "clang"})
                runs.push_back(runInFolder(
                    folder, commit, {{"a", {1}}},
                    {{"context.compiler", folder + " 12"}, {"context.ticket", folder + QString::number(commit)}}));
        }
        for (int commit = 20; commit < 27; ++commit)
            runs.push_back(runInFolder("job", commit, {{"a", {2}}}, {{key, value}}));
        QCOMPARE(stepsByVariant(runs), expected);
        QCOMPARE(historyOf(runs).timeline.warnings.join(u' ').contains("older runs of clang, gcc"),
                 expected.contains("other folders"));
    }

    void aRunWithoutANameIsOfTheVariantWhoseSettingsItHas()
    {
        Runs named;
        Runs inFolders;
        const auto ofJob = [](int commit, double time, const std::map<QString, QString>& settings) {
            return runInFolder("job", commit, {{"a", {time}}}, settings);
        };
        for (int commit = 0; commit < 20; ++commit) {
            for (const QString name : {"gcc", "clang"}) {
                named.push_back(ofJob(commit, 1, {{"context.compiler", name}, {variantKey, name}}));
                inFolders.push_back(runInFolder(name, commit, {{"a", {1}}}, {{"context.compiler", name}}));
            }
        }
        for (int commit = 20; commit < 27; ++commit)
            named.push_back(ofJob(commit, 2, {{"context.compiler", "gcc"}}));
        QCOMPARE(stepsByVariant(named), "gcc: 1; clang: 0");

        inFolders.push_back(ofJob(20, 1, {{"context.compiler", "gcc"}, {variantKey, "gcc"}}));
        const History history = historyOf(inFolders);
        QCOMPARE(RunPlacer(history, 20, {}).place(ofJob(21, 1, {{"context.compiler", "gcc"}})).variant, "gcc");
    }

    void runsBesideAVariantWithTheSameSettingsStayApart()
    {
        Runs runs;
        for (int commit = 0; commit < 10; ++commit) {
            for (const char* folder : {"gcc", "clang"})
                runs.push_back(runInFolder(folder, commit, {{"a", {1}}}, {{"context.compiler", folder}}));
            runs.push_back(runInFolder(".", commit, {{"a", {2}}}, {{"context.compiler", "gcc"}}));
        }
        QCOMPARE(stepsByVariant(runs), "gcc: 0; clang: 0; other folders: 0");
        QVERIFY(!historyOf(runs).timeline.warnings.join(u' ').contains("older runs"));
    }

    void versionsSideBySideStayApart()
    {
        Runs runs;
        for (int commit = 0; commit < 10; ++commit) {
            for (const char* python : {"py3.11", "py3.12"})
                runs.push_back(runInFolder(python, commit, {{"a", {1}}}));
        }
        QCOMPARE(stepsByVariant(runs), "py3.11: 0; py3.12: 0");
    }

    void repetitionsShardsDatesAndJobsAreNoVariants()
    {
        Runs runs;
        int job = 0;
        for (int commit = 0; commit < 12; ++commit) {
            for (const QString folder : {"rep1", "rep2", "attempt-3", "2026-01-01", "2026-01-02"})
                runs.push_back(runInFolder(folder, commit, {{"a", {1}}},
                                           {{"context.ticket", QString::number(++job)}, {"host.name", folder}}));
            runs.push_back(runInFolder("io", commit, {{"b", {1}}}));
        }
        QCOMPARE(stepsByVariant(runs), ": 0; : 0");
    }

    void aSideThatMixesVariantsIsNamed()
    {
        const Side mixed{"mixed", {runInFolder("gcc", 1, {{"a", {1}}}), runInFolder("clang", 1, {{"a", {2}}})}};
        const Comparison comparison = compare(mixed, {"plain", {runInFolder("gcc", 2, {{"a", {1}}})}});
        QCOMPARE(std::ranges::count(comparison.notices, "mixed mixes variants: gcc, clang.", &Notice::text), 1);
    }

    void aRunWithoutACommitBecomesNone()
    {
        const History history = historyOf({runInFolder("gcc", 1, {{"a", {1}}}), runInFolder("gcc", -1, {{"a", {9}}}),
                                           runInFolder("gcc", 2, {{"a", {1}}})});
        QCOMPARE(history.timeline.commits.size(), 2U);
        BENCHLENS_CONTAINS(history.timeline.warnings.join(u' '), "record no commit");
    }

    void aRetiredSuiteTripsNothing()
    {
        Runs runs;
        for (int commit = 0; commit < 20; ++commit)
            runs.push_back(runInFolder("all", commit, {{"a", {commit < 15 ? 1.0 : 2.0}}}, {}, "retired"));
        QVERIFY(tripsNightly(runs));
        for (int commit = 20; commit < 30; ++commit)
            runs.push_back(runInFolder("all", commit, {{"a", {1}}}));
        QVERIFY(!tripsNightly(runs));
    }

    void smallStepsAddUp()
    {
        Runs runs;
        for (int commit = 0; commit < 38; ++commit) {
            const double level = std::pow(1.04, (commit >= 20) + (commit >= 32));
            runs.push_back(runInFolder("all", commit, {{"a", {level * (1 + commit % 2 * 1e-4)}}}));
            if (commit == 25)
                QVERIFY(!tripsNightly(runs));
        }
        QVERIFY(tripsNightly(runs));
    }

    void noiseAmongManyBenchmarksSeldomTrips()
    {
        constexpr int commitCount = 40;
        for (const int benchmarkCount : {50, 500}) {
            int falseAlarms = 0;
            for (unsigned night = 0; night < 20; ++night) {
                Dice dice(night);
                const auto noisyRun = [&](int commit, double firstLevel) {
                    std::vector<Measured> measured;
                    measured.reserve(benchmarkCount);
                    for (int number = 0; number < benchmarkCount; ++number)
                        measured.push_back(
                            {QString::number(number), {(number == 0 ? firstLevel : 1) * (1 + 0.02 * dice.normal())}});
                    return runInFolder("all", commit, measured);
                };
                Runs runs;
                for (int commit = 0; commit < commitCount; ++commit)
                    runs.push_back(noisyRun(commit, 1));
                falseAlarms += tripsNightly(runs);
                runs.back() = noisyRun(commitCount - 1, 1.25);
                QVERIFY(tripsNightly(runs));
            }
            QVERIFY2(falseAlarms <= 1, qPrintable(QString::number(falseAlarms)));
        }
    }
};

BENCHLENS_SUITE(VariantsTest)
#include "variants_test.moc"
