#include "formats/readings.h"
#include "support/suites.h"

#include <QTest>

#include <cmath>

using namespace benchlens;
using namespace benchlens::test;

namespace {

QByteArray member(const QByteArray& key, const QByteArray& text)
{
    return '"' + key + "\": \"" + text + '"';
}

QByteArray row(const QByteArray& name, int nanoseconds, const QByteArray& more = {})
{
    return "{" + member("name", name) + R"(, "iterations": 10, "real_time": )" + QByteArray::number(nanoseconds) +
           R"(, "cpu_time": 1, "time_unit": "ns")" + (more.isEmpty() ? "" : ", ") + more + "}";
}

Run runOfRows(const QByteArrayList& rows)
{
    return runIn(report(rows.join(",\n")));
}

Run runWithContext(const QByteArray& context)
{
    return runIn(report(row("A", 1), context));
}

Run edgeCases()
{
    return runAt(dataPath("google-benchmark/edge.json"));
}

} // namespace

class GoogleBenchmarkTest : public QObject
{
    Q_OBJECT

private slots:
    void contextKeysAndTextsMayBeSpacedEscapedOrRepeated()
    {
        runWithContext(R"("num_cpus": 2, "compiler": "gcc", "place": "Zürich")");
        const Run run = runWithContext("\"num_cpus\": 2, \"compiler\" \t:\n \"icc\" , \"compiler\": \"clang\" , "
                                       "\"pl\\u0061ce\": \"Zürich\", \"quoted\": \"a\\\"b\\\\\", \"empty\": \"\"");
        QCOMPARE(run.configuration.text("context.compiler"), "clang");
        QCOMPARE(run.configuration.text("context.place"), "Zürich");
        QCOMPARE(run.configuration.text("context.quoted"), "a\"b\\");
        QVERIFY(run.configuration.find(Name("context.empty")));
        QCOMPARE(run.configuration.settings().size(), 5U);
    }

    void interleavedRepetitionsAreSamples()
    {
        const Run run = runOfRows({row("A", 1), row("B", 5), row("A", 3), row("B", 7)});
        QCOMPARE(samplesOf(run, "A"), (Samples{1e-9, 3e-9}));
        QCOMPARE(samplesOf(run, "B"), (Samples{5e-9, 7e-9}));
    }

    void aggregatesAreNeitherSamplesNorBenchmarks()
    {
        const Run run =
            runOfRows({row("A", 1), row("A", 3), row("A_p99", 9, R"("run_name": "A", "run_type": "aggregate")")});
        QCOMPARE(benchmarkNames(run), QStringList{"A"});
        QCOMPARE(samplesOf(run, "A"), (Samples{1e-9, 3e-9}));
    }

    void namesakesStayApart()
    {
        const Run run = edgeCases();
        QCOMPARE(benchmarkNames(run),
                 (QStringList{"BM_Breaks", "BM_NonFinite", "BM_Skipped", "BM_Clash", "BM_Dup", "BM_Dup #2"}));
        QCOMPARE(samplesOf(run, "BM_Dup").value(2), 2.8022013666701775e-7);
        QCOMPARE(samplesOf(run, "BM_Dup #2").value(0), 2.7614424751257793e-6);
    }

    void namesakesAreNumberedByFamilyInAnyOrder()
    {
        const Run run = runOfRows({row("A", 7, R"("family_index": 7)"), row("A", 2, R"("family_index": 2)"),
                                   row("A", 5, R"("family_index": 5)")});
        QCOMPARE(samplesOf(run, "A") + samplesOf(run, "A #2") + samplesOf(run, "A #3"), (Samples{2e-9, 5e-9, 7e-9}));
    }

    void oldAggregatesAreKnownByTheirSuffix()
    {
        const Run run = runOfRows({row("A", 1), row("A", 3), row("A_mean", 2), row("A_stddev", 1), row("B_mean", 8),
                                   row("B_median", 7), row("B_stddev", 2)});
        QCOMPARE(benchmarkNames(run), (QStringList{"A", "B"}));
        QCOMPARE(samplesOf(run, "A"), (Samples{1e-9, 3e-9}));
        QCOMPARE(detailOf(run, "B", "wall_time").summary.value_or(Summary()).median, 7e-9);
    }

    void anOldBenchmarkMayBeCalledMean()
    {
        const Run run = runOfRows({row("reduce", 1), row("reduce_mean", 2), row("pool_stddev", 3)});
        QCOMPARE(samplesOf(run, "reduce") + samplesOf(run, "reduce_mean") + samplesOf(run, "pool_stddev"),
                 (Samples{1e-9, 2e-9, 3e-9}));
    }

    void aggregatesOnlyMakeASummary()
    {
        const QByteArray aggregate =
            R"("run_name": "A", "run_type": "aggregate", "repetitions": 9, "aggregate_name": )";
        const Run run =
            runOfRows({row("A_mean", 8, aggregate + R"("mean")"), row("A_median", 7, aggregate + R"("median")"),
                       row("A_stddev", 2, aggregate + R"("stddev")"), row("A_cv", 1, aggregate + R"("cv")")});
        const Summary summary = detailOf(run, "A", "wall_time").summary.value_or(Summary());
        QCOMPARE(summary.count, 9);
        QCOMPARE(summary.mean, 8e-9);
        QCOMPARE(summary.deviation, 2e-9);
        const Metric* metric = run.measurements.primary(run.measurements.benchmarks().front());
        QCOMPARE(run.measurements.value(*metric), 7e-9);
        QCOMPARE(run.measurements.count(*metric), 9);
        QCOMPARE(samplesOf(run, "A"), Samples());
        QCOMPARE(benchmarkNames(runAt(dataPath("google-benchmark/base_aggregates_only.json"))),
                 benchmarkNames(runAt(dataPath("google-benchmark/base.json"))));
    }

    void complexityRowsDescribeTheirFamily()
    {
        const Run run =
            runOfRows({row("Sort/8", 1), R"({"name": "Sort_BigO", "cpu_coefficient": 4, "real_coefficient": 6.5,
            "big_o": "NlgN", "time_unit": "ns"})",
                       R"({"name": "Sort_RMS", "rms": 0.04})"});
        QCOMPARE(benchmarkNames(run), QStringList{"Sort/8"});
        QVERIFY(valueLines(run).contains("Sort/8|complexity|6.50 ns × NlgN (RMS error 4%)"));
    }

    void failedAndSkippedRowsHaveNoMeasurement()
    {
        const Run run = edgeCases();
        QCOMPARE(detailOf(run, "BM_Breaks").error, "cannot open C:\\data\\in.bin");
        QCOMPARE(detailOf(run, "BM_Skipped").skipReason, "no AVX-512");
        QCOMPARE(metricNames(run, "BM_Breaks") + metricNames(run, "BM_Skipped"), QStringList());
    }

    void bareNonFiniteNumbersAreValid()
    {
        const Run run =
            runOfRows({row("A", 1, R"("a": NaN, "b": nan, "c": -nan, "d": Infinity, "e": inf, "f": -Infinity)")});
        for (const char* counter : {"a", "b", "c"})
            QVERIFY(std::isnan(samplesOf(run, "A", counter).value(0)));
        QCOMPARE(samplesOf(run, "A", "d") + samplesOf(run, "A", "e") + samplesOf(run, "A", "f"),
                 (Samples{HUGE_VAL, HUGE_VAL, -HUGE_VAL}));
        QCOMPARE(samplesOf(edgeCases(), "BM_NonFinite", "ninf"), Samples(3, -HUGE_VAL));
    }

    void countersMayBorrowStandardNames()
    {
        const Run edge = edgeCases();
        QCOMPARE(samplesOf(edge, "BM_Clash").value(0), 2.3642010236031439e-7);
        QCOMPARE(samplesOf(edge, "BM_Clash", "real_time"), Samples(3, 42));
        QCOMPARE(samplesOf(edge, "BM_Clash", "threads"), Samples(3, 7));

        const Run run =
            runOfRows({row("A", 1, R"("cpu_coefficient": 2, "cpu_time": 3, "label": 4, "rms": 5, "label": "x")")});
        QCOMPARE(metricNames(run, "A"),
                 (QStringList{"wall_time", "cpu_time", "cpu_coefficient", "cpu_time (counter)", "label", "rms"}));
        QVERIFY(valueLines(run).contains("A|label|x"));
    }

    void unitsBecomeSeconds()
    {
        const QByteArray rows =
            R"({"name": "A", "real_time": 2e9, "time_unit": "ns", "bytes_per_second": 1, "items_per_second": 1},
            {"name": "A", "real_time": 2e6, "time_unit": "us"}, {"name": "A", "time_unit": "ms", "real_time": 2e3},
            {"name": "A", "real_time": 2, "time_unit": "s"})";
        const Run run = runIn(report(rows), {.timeBasis = {1e-3, true}});
        QCOMPARE(samplesOf(run, "A"), Samples(4, 2));
        QCOMPARE(samplesOf(run, "A", "cpu_time"), Samples());
        QCOMPARE(unitOf(run, "A", "bytes_per_second"), Unit::bytesPerSecond());
        QCOMPARE(unitOf(run, "A", "items_per_second"), Unit::perSecond());
    }

    void logLinesAroundTheReportArePassedOver()
    {
        for (const QByteArray log :
             {"Running ./a {fast}\n", "{\"level\": \"info\", \"name\": \"x\"}\n", "Gr\xfc\xdf Gott\n"})
            QCOMPARE(samplesOf(runIn(log + report(row("A", 4)) + log), "A"), Samples{4e-9});
    }

    void reportsInARowAreRunsOfTheirOwn()
    {
        const Scratch scratch;
        const Reading reading = readFile(scratch.write("two", report(row("A", 1)) + report(row("A", 2))));
        QCOMPARE(problemsOf(reading), "");
        QCOMPARE(reading.runs.size(), 2U);
        QCOMPARE(samplesOf(reading.runs[1], "A"), Samples{2e-9});
        QVERIFY(fieldLines(reading.runs[1]).contains("benchmarks.0.real_time=2"));
    }

    void aCrashKeepsTheWholeRows()
    {
        const QByteArray crashed = contentOf(dataPath("google-benchmark/crashed_midrun.json"));
        for (const char* lastWords :
             {"", "\n[1] 42 segmentation fault\n", "F0101 a.cc:1] Check failed\nF0101 a.cc:2] \"x\n"}) {
            const Reading reading = readingOf(crashed + lastWords);
            BENCHLENS_CONTAINS(problemsOf(reading), "is cut off");
            QCOMPARE(reading.problems[0].kind, Problem::Kind::Incomplete);
            QCOMPARE(reading.runs.size(), 1U);
            QCOMPARE(samplesOf(reading.runs[0], "BM_Hash").size(), 2);
        }
    }

    void laterCutOffReportsKeepTheFilesLineNumbers()
    {
        const auto cutOff = [](const QByteArray& last) {
            return "{\"context\": {\"num_cpus\": 1},\n\"benchmarks\": [\n" + last + ",\n";
        };
        const QByteArray first = "log\n" + cutOff(row("A", 1));
        const Reading reading = readingOf(first + cutOff(row("A", 2)));
        QCOMPARE(samplesOf(reading.runs.at(1), "A"), Samples{2e-9});
        QCOMPARE(reading.problems.at(0).place.line, 4);
        QCOMPARE(reading.problems.at(1).place.line, 7);
        BENCHLENS_CONTAINS(problemsOf(readingOf(first + cutOff(R"({"real_time": "x"})"))), "line 7, column 15");
    }

    void datesOfEveryVersion()
    {
        for (const QByteArray date : {"2025-01-02T11:00:00+01:00", "2025-01-02T10:00:00Z", "2025-01-02 10:00:00",
                                      "01/02/25 10:00:00", "2025/01/02-10:00:00", "2025-01-02 05:00:00 -0500"})
            QCOMPARE(runWithContext(member("date", date)).startTime.value_or(0), 1735812000);
        QVERIFY(!runWithContext(R"("date": "soon")").startTime);
    }

    void theCommitIsNotADependencysHash()
    {
        for (const QByteArray key : {"gitrev", "git_commit", "Commit", "git_sha", "revision", "GIT_COMMIT_HASH"}) {
            const Run run = runWithContext(QByteArrayList{member("boost_git_commit", "bad"), member(key, "abc123"),
                                                          member("GIT_COMMIT_DATE", "2025-01-02T10:00:00Z"),
                                                          member("commit_subject", "Go faster")}
                                               .join(','));
            QCOMPARE(run.commit.id, "abc123");
            QCOMPARE(run.commit.date, 1735812000);
            QCOMPARE(run.commit.subject, "Go faster");
            QCOMPARE(run.configuration.text("context.boost_git_commit"), "bad");
        }
    }

    void contextBecomesConfiguration()
    {
        const Run run = edgeCases();
        QCOMPARE(run.suite.text(), "edge");
        for (const char* line : {"host.name=bench-host", "cpu.cores=2", "cpu.mhz=2596", "cache.L1d=32768",
                                 "cache.L3=33554432", "cpu.scaling_enabled=false", "build.library_build_type=release"})
            QVERIFY2(contextLines(run).contains(line), line);
        QCOMPARE(runWithContext(R"("executable": "C:\\bin\\Suite.exe")").suite.text(), "Suite");
    }

    void aStrayColonIsNoticed()
    {
        const Reading reading = readingOf(
            R"({"context": {"num_cpus": 2}, "benchmarks": [{"name": "a": 1, "real_time": 5, "time_unit": "ns"}]})");
        BENCHLENS_CONTAINS(problemsOf(reading), "the JSON is invalid");
    }
};

BENCHLENS_SUITE(GoogleBenchmarkTest)
#include "google_benchmark_test.moc"
