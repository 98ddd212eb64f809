#include "cli/program.h"
#include "support/suites.h"

#include <QTest>

using namespace benchlens::test;

namespace {

/// In the script, `report PROGRAM BENCHMARK SECONDS` prints a Google Benchmark report.
Outcome measure(const QByteArray& script)
{
    const Scratch scratch;
    scratch.write("all.sh", R"(report() {
        printf '{"context": {"executable": "%s", "num_cpus": 2}, "benchmarks": [{"name": "%s", "real_time": %s, "time_unit": "s"}]}' "$@"
    }; )" + script);
    return shell(scratch, "benchlens run -o out --repetitions 2 --format json -- sh all.sh");
}

QJsonValue samplesOf(const Outcome& outcome, const QString& benchmark)
{
    return objectWith(outcome.json("runs")[0]["benchmarks"], "name", benchmark).value("metrics")[0]["samples"];
}

} // namespace

class ProbeReportsTest : public QObject
{
    Q_OBJECT

private slots:
    void everyProgramOfAScriptCounts()
    {
        const Outcome outcome = measure(
            "report one A 1 > $BENCHMARK_OUT; report two B 2 > $BENCHMARK_OUT; report three A 3 > $BENCHMARK_OUT");
        BENCHLENS_STATUS(outcome, 0);
        QCOMPARE(outcome.json("runs").toArray().size(), 2);
        for (const auto& [name, seconds] : {std::pair("A", 1), {"B", 2}, {"A #2", 3}})
            QCOMPARE(samplesOf(outcome, name), QJsonArray{seconds});
    }

    void oneProgramRunTwiceStaysApart()
    {
        const Outcome outcome = measure("for t in 1 2; do report one A $t > $BENCHMARK_OUT; done");
        QCOMPARE(samplesOf(outcome, "A"), QJsonArray{1});
        QCOMPARE(samplesOf(outcome, "A #2"), QJsonArray{2});
    }

    void aProgramThatNamesItsOwnReportIsPointedOut()
    {
        const QByteArray first = "report one A 1 > $BENCHMARK_OUT; true --benchmark_out=";
        BENCHLENS_CONTAINS(measure(first + "own.json").err, "the results in that file are missing");
        QVERIFY(!measure(first + "$BENCHMARK_OUT").err.contains("--benchmark_out"));
    }

    void aScriptMayReadItsOneReportBack()
    {
        QCOMPARE(
            samplesOf(measure("report one A 1 > $BENCHMARK_OUT; test -s $BENCHMARK_OUT && grep A $BENCHMARK_OUT"), "A"),
            QJsonArray{1});
    }

    void reportsThatCannotAllBeKeptAreRefused()
    {
        for (const char* script : {"for n in A B; do report one $n 1 > $BENCHMARK_OUT; cat $BENCHMARK_OUT; done",
                                   "for n in A B; do rm -f $BENCHMARK_OUT; report one $n 1 > $BENCHMARK_OUT; done"}) {
            const Outcome outcome = measure(script);
            BENCHLENS_STATUS(outcome, 2);
            BENCHLENS_CONTAINS(outcome.err, "writes BENCHMARK_OUT more than once, and also reads or replaces it");
        }
    }

    void twoLibraryVersionsAreMadeComparable()
    {
        const Outcome outcome = inCase("reading/threads", R"(benchlens run -o ab --repetitions 2 --check --shell \
            --baseline 'cp v185/r0.json $BENCHMARK_OUT' 'cp v194/r0.json $BENCHMARK_OUT' && ls ab/base | wc -l)");
        BENCHLENS_STATUS(outcome, 0);
        QVERIFY(outcome.out.endsWith("\n2\n"));
        BENCHLENS_CONTAINS(outcome.err, "were converted");
    }
};

BENCHLENS_SUITE(ProbeReportsTest)
#include "probe_reports_test.moc"
