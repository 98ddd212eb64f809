#include "cli/program.h"
#include "support/suites.h"

#include <QTest>

using namespace benchlens::test;

namespace {

Outcome compareTwoMetrics(const QString& options)
{
    return inCase("gates/two-metrics", "benchlens compare base.json new.json " + options);
}

} // namespace

class OptionsTest : public QObject
{
    Q_OBJECT

private slots:
    void everyNamedMetricIsChecked()
    {
        for (const QString options :
             {"--metric max_bytes_used --metric wall_time", "--metric wall_time --metric max_bytes_used",
              "--threshold max_bytes_used=1", "--direction max_bytes_used=lower"}) {
            const Outcome outcome = compareTwoMetrics("--check --format json " + options);
            BENCHLENS_STATUS(outcome, 1);
            QCOMPARE(outcome.json("comparisons")[0]["rows"].toArray().size(), 2);
        }
        QCOMPARE(compareTwoMetrics("--check").status, 0);
    }

    void aNamedMetricThatCannotBeCheckedFailsTheCheck()
    {
        const Outcome outcome =
            inCase("gates/two-metrics", "sed -i s/max_bytes_used/other/g base.json; benchlens compare "
                                        "base.json new.json --check --metric wall_time --metric max_bytes_used");
        BENCHLENS_STATUS(outcome, 2);
        BENCHLENS_CONTAINS(outcome.err, "no row of max_bytes_used was measured in both");
    }

    void optionsThatContradictEachOtherAreRefused()
    {
        for (const auto& [options, cause] :
             {std::pair("--filter a --filter b", "--filter is given twice"),
              {"--threshold 1 --threshold 500", "--threshold is given twice"},
              {"--threshold wall_time=1 --threshold wall_time=5", "--threshold is given twice"},
              {"--format csv --format json", "--format is given twice"},
              {"--metric wall_time --metric none", "no benchmark has the metric 'none'"},
              {"--metric wall_time --threshold cpu_time=1", "--metric leaves it out"},
              {"--allow-removed", "--allow-removed needs --check"}}) {
            const Outcome outcome = compareTwoMetrics(options);
            BENCHLENS_STATUS(outcome, 2);
            BENCHLENS_CONTAINS(outcome.err, cause);
        }
        QCOMPARE(compareTwoMetrics("--format csv --format csv --threshold 3 --threshold cpu_time=4").status, 0);
        BENCHLENS_CONTAINS(shell(Scratch(), "benchlens convert x -o a.json --output b.json").err,
                           "--output is given twice");
    }

    void aFlagPrintsNoWarning()
    {
        for (const char* call : {"benchlens --version", "benchlens compare --help"})
            QCOMPARE(shell(Scratch(), call).err, "");
    }

    void anOptionWithoutEffectIsNamed()
    {
        for (const auto& [command, option] : {std::pair("compare base.json new.json", "--time-unit ms"),
                                              {"compare base.json new.json", "--show-secrets"},
                                              {"compare base.json new.json", "--history base.json"},
                                              {"show base.json --format json", "--pool"},
                                              {"history .", "--dismiss 1234567"},
                                              {"machine", "--as tensor"},
                                              {"chart results base.json -o a.svg", "--scale 3"},
                                              {"chart distribution base.json -o a.svg", "--rename a=b"},
                                              {"report base.json new.json -o a.html", "--rtol 1"},
                                              {"run -o out --repetitions 1 true", "--budget 5"}}) {
            const QString call = QString("benchlens ") + command;
            const Outcome outcome = inCase("gates/two-metrics", call + u' ' + option);
            BENCHLENS_STATUS(outcome, 0);
            BENCHLENS_CONTAINS(outcome.err, QRegularExpression("warning: " + QString(option).section(u' ', 0, 0) +
                                                               ".* has no effect"));
            QVERIFY(!inCase("gates/two-metrics", call).err.contains("no effect"));
        }
    }

    void eachExclusionCounts()
    {
        BENCHLENS_CONTAINS(
            program({"history", "cases/gates/zstd/h", "--exclude", "h/1.json", "--exclude", "h/2.json"}).err,
            "excluded 2 runs");
    }

    void aFailureThatTheBaseHasTooCanBePermitted()
    {
        const QString compare = "benchlens compare base.json new.json --check";
        const QString permitted = compare + " --allow-existing-failures";
        const Outcome strict = inCase("gates/fails-on-both", compare);
        BENCHLENS_STATUS(strict, 1);
        BENCHLENS_CONTAINS(strict.err, "--allow-existing-failures");
        QCOMPARE(inCase("gates/fails-on-both", permitted).status, 0);
        QCOMPARE(
            inCase("gates/fails-on-both", "sed -i s/BM_Avx512/BM_Old/g base.json; " + permitted + " --allow-removed")
                .status,
            1);
        QCOMPARE(inCase("gates/fails-on-both", permitted + " --filter Avx").status, 2);
    }

    void aCheckNamesWhatItPassesOver()
    {
        const QString prepare =
            "mkdir d; cp new.json d; echo hello > d/notes.txt; cp '" + dataPath("cases/reading/int2.pbtxt") + "' d; ";
        const Outcome outcome = inCase("gates/two-metrics", prepare + "benchlens compare base.json d --check");
        BENCHLENS_CONTAINS(outcome.err, "d/notes.txt");
        BENCHLENS_CONTAINS(outcome.err, "d/int2.pbtxt");
    }
};

BENCHLENS_SUITE(OptionsTest)
#include "options_test.moc"
