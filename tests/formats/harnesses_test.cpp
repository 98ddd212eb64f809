#include "formats/readings.h"
#include "sources/files/loading.h"
#include "support/files.h"
#include "support/suites.h"

#include <QProcess>

using namespace benchlens;
using namespace benchlens::test;

namespace {

QByteArray harnessFile(const QString& name)
{
    return contentOf(dataPath("harnesses/" + name));
}

QStringList valuesOfAll(const Reading& reading)
{
    QStringList lines;
    for (const Run& run : reading.runs)
        lines += valueLines(run);
    return lines;
}

Direction directionIn(const Run& run, const char* benchmark, const char* metric)
{
    const Measurements& values = run.measurements;
    return values.meaning(*values.find(*values.find(Name(benchmark)), Name(metric))).better;
}

QStringList parametersOf(const Run& run, const QString& benchmark)
{
    const FamilyMember member = run.measurements.memberOf(*run.measurements.find(Name(benchmark)));
    QStringList texts = {member.family};
    for (const Parameter& parameter : member.parameters)
        texts.append(parameter.name + u'=' + parameter.value);
    return texts;
}

void addHarnessFiles()
{
    QTest::addColumn<QString>("name");
    for (const QString& name : QDir(dataPath("harnesses")).entryList(QDir::Files))
        QTest::newRow(qPrintable(name)) << name;
    QTest::newRow("nvbench") << "nvbench/run.json";
    QTest::newRow("asv") << "asv/bench-01/17bdf503-existing-py_opt_venv_bin_python.json";
}

} // namespace

class HarnessesTest : public QObject
{
    Q_OBJECT

private slots:
    void savingDoesNotChangeTheResult_data() { addHarnessFiles(); }
    void savingDoesNotChangeTheResult()
    {
        QFETCH(QString, name);
        const QByteArray clean = harnessFile(name);
        const QStringList expected = valuesOfAll(readingOf(clean));
        QVERIFY(!expected.isEmpty());
        const QByteArray wide = QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(QString(clean));
        for (const QByteArray& saved :
             QList<QByteArray>{QByteArray(clean).replace("\n", "\r\n"), "\xef\xbb\xbf" + clean, wide, clean.trimmed(),
                               "\n" + clean + "\n\n"})
            QCOMPARE(valuesOfAll(readingOf(saved)), expected);
        QVERIFY(!fieldLines(*load({dataPath("harnesses/" + name)}).runs.back()).value(0).contains("fault"));
    }

    void aCutKeepsWholeRecordsAndInventsNothing_data() { addHarnessFiles(); }
    void aCutKeepsWholeRecordsAndInventsNothing()
    {
        QFETCH(QString, name);
        const QByteArray whole = harnessFile(name);
        const auto samplesIn = [](const Reading& reading) {
            QSet<double> all;
            for (const Run& run : reading.runs) {
                for (const Benchmark& benchmark : run.measurements.benchmarks()) {
                    for (const Metric& metric : run.measurements.metrics(benchmark))
                        all.unite({run.measurements.samples(metric).begin(), run.measurements.samples(metric).end()});
                }
            }
            return all;
        };
        const QSet<double> known = samplesIn(readingOf(whole));
        bool keptSome = false;
        for (qsizetype length = 1; length < whole.size() - 3; length += 1 + whole.size() / 400) {
            const Reading cut = readingOf(whole.first(length));
            QVERIFY2(!problemsOf(cut).contains("a fault"), qPrintable(problemsOf(cut)));
            // In a plain table, a last number without a line break may as well be whole.
            QVERIFY2(name == "table.csv" || known.contains(samplesIn(cut)), whole.first(length).right(80));
            keptSome |= !cut.runs.empty() && problemsOf(cut).contains("cut off");
        }
        QVERIFY(keptSome);
    }

    void jmhKeepsModesAndForksApart()
    {
        const Run run = runIn(harnessFile("jmh.json"));
        const QString time = "a.Text.join size=10 mode=avgt";
        QCOMPARE(samplesOf(run, time), (Samples{1e-6, 3e-6, 5e-6, 7e-6}));
        QCOMPARE(detailOf(run, time, "wall_time").processMeans.at(1), 6e-6);
        QCOMPARE(samplesOf(run, "a.Text.join size=10 mode=thrpt threads=4", "throughput").front(), 1000);
        QCOMPARE(samplesOf(run, time, "gc.alloc.rate").front(), 1048576);
        QCOMPARE(directionIn(run, qPrintable(time), "gc.alloc.rate"), Direction::Unknown);
    }

    void goKeepsPackagesOutcomesAndUnits()
    {
        const Reading reading = readingOf(harnessFile("go.txt"));
        QCOMPARE(reading.runs.at(1).suite.text(), "example.com/gokit/text");
        QCOMPARE(detailOf(reading.runs[0], "BenchmarkBroken-2").error, "c_test.go:6: bad input");
        QCOMPARE(parametersOf(reading.runs[1], "BenchmarkJoin/n=100/sep=dash-2-2"),
                 (QStringList{"BenchmarkJoin", "n=100", "sep=dash-2", "gomaxprocs=2"}));

        const Run run = runIn("commit: abc1234\nbranch: main\nBenchmarkA/utf-8 10 5 ns/op 3 hits/op 4 odd\nBenchmarkB "
                              "10 6 ns/op\nUnit hits/op better=higher\n");
        QCOMPARE(run.commit.id + run.commit.branch, "abc1234main");
        QCOMPARE(parametersOf(run, "BenchmarkA/utf-8"), (QStringList{"BenchmarkA", "arg1=utf-8"}));
        QCOMPARE(directionIn(run, "BenchmarkA/utf-8", "hits/op"), Direction::Higher);
        QCOMPARE(directionIn(run, "BenchmarkA/utf-8", "odd"), Direction::Unknown);

        const Reading crashed = readingOf(
            "goos: linux\nBenchmarkA-2 10 5 ns/op\nBenchmarkB-2 \tpanic: boom\n\ngoroutine 1:\nFAIL\tp\t1s\n");
        BENCHLENS_CONTAINS(problemsOf(crashed), "did not run all benchmarks: panic: boom");
        QCOMPARE(detailOf(crashed.runs.at(0), "BenchmarkB-2").error, "panic: boom");
    }

    void criterionsFolderIsARunForEachBaseline()
    {
        const Runs runs = load({dataPath("harnesses/criterion")}).runs;
        QCOMPARE(runs.size(), 2U); // `base` is a copy of `new`
        QCOMPARE(runs[1]->variant(), "main");
        QCOMPARE(samplesOf(*runs[0], "sort/quick/8"), (Samples{800e-9, 808e-9, 816e-9, 824e-9, 832e-9}));
        QCOMPARE(samplesOf(*runs[1], "sort/quick/64", "bytes_per_second").front(), 5e6);
        QCOMPARE(parametersOf(*runs[0], "sort/quick/8"), (QStringList{"sort/quick", "value=8"}));
        QCOMPARE(samplesOf(runIn(harnessFile("cargo-criterion.json")), "sum/10"), (Samples{1e-6, 2e-6}));
    }

    void companionsAreFoundInArchivesToo()
    {
        const Scratch scratch;
        QCOMPARE(QProcess::execute("tar", {"czf", scratch.path("all.tgz"), "-C", dataPath("harnesses"), "asv",
                                           "criterion", "nvbench"}),
                 0);
        for (const QString folder : {"asv", "criterion", "nvbench"}) {
            const Runs plain = load({dataPath("harnesses/" + folder)}).runs;
            const Runs packed = load({scratch.path("all.tgz/" + folder)}).runs;
            QCOMPARE(packed.size(), plain.size());
            QCOMPARE(valueLines(*packed.at(0)), valueLines(*plain.at(0)));
        }
    }

    void nvbenchTakesOnlyItsOwnSamples()
    {
        const Run run = runAt(dataPath("harnesses/nvbench/run.json"));
        QCOMPARE(samplesOf(run, "copy Device=0 N=2^4"), (Samples{0.25, 0.5, 0.75}));
        QCOMPARE(run.configuration.text("gpu.models") + run.commit.id, "Example GPU");
        QCOMPARE(detailOf(run, "copy Device=0 N=2^40").error, "Unexpected error: out of memory");

        const Scratch scratch;
        scratch.write("run.json-bin/0.bin", QByteArray(12, '\x40'));
        const Reading stale = readFile(scratch.write("run.json", harnessFile("nvbench/run.json")));
        BENCHLENS_CONTAINS(problemsOf(stale), "belong to another run");
        QCOMPARE(detailOf(stale.runs.at(0), "copy Device=0 N=2^4", "wall_time").summary->deviation, 0.25);
    }

    void asvKeepsOlderCodeApart()
    {
        const Scratch scratch;
        scratch.write(
            "benchmarks.json",
            R"({"b.track_x": {"type": "track", "unit": "words", "version": "new", "param_names": ["n"]}, "version": 2})");
        const auto runOfVersion = [&](const QByteArray& version) {
            return runAt(scratch.write(
                "m/1.json", R"({"commit_hash": "abc", "env_name": "py3", "date": 5000, "params": {"machine": "m"},
                "result_columns": ["result", "params", "version"], "version": 2,
                "results": {"b.track_x": [[1, NaN, null], [["'a'", "2", "3"]], ")" +
                                version + R"("]}})"));
        };
        const Run run = runOfVersion("new");
        QCOMPARE(parametersOf(run, "b.track_x('a')"), (QStringList{"b.track_x", "n=a"}));
        QCOMPARE(directionIn(run, "b.track_x('a')", "words"), Direction::Unknown);
        QVERIFY(!detailOf(run, "b.track_x(2)").skipReason.isEmpty() && !detailOf(run, "b.track_x(3)").error.isEmpty());
        QCOMPARE(run.commit.date, 5);
        QCOMPARE(run.variant(), "py3");
        QCOMPARE(benchmarkNames(runOfVersion("old")).front(), "b.track_x('a') [version old]");
    }

    void dotNetJobsAreVariants()
    {
        const Reading reading = readingOf(harnessFile("benchmarkdotnet.json"));
        QCOMPARE(reading.runs.at(0).variant() + reading.runs.at(1).variant(), "Runtime=.NET 8.0.NET 9.0");
        QCOMPARE(samplesOf(reading.runs[0], "App.Hash.Md5(N: 4)"), (Samples{100e-9, 102e-9, 104e-9, 106e-9}));
        QCOMPARE(detailOf(reading.runs[1], "App.Hash.Md5(N: 4)", "wall_time").processMeans.at(1), 55e-9);
        QVERIFY(!detailOf(reading.runs[1], "App.Hash.Throws").error.isEmpty());
    }

    void servingAndModelRecords()
    {
        const Reading serving = readingOf(harnessFile("vllm.json"));
        QVERIFY(
            detailOf(serving.runs.at(0), "org/model request_rate=4.0 num_prompts=100", "ttft").summary->isOneSample);
        QCOMPARE(serving.runs[0].commit.id, "abc1234");
        QCOMPARE(detailOf(serving.runs.at(1), "org/model request_rate=inf num_prompts=100").error,
                 "10 of 100 requests failed");

        const Run torch = runIn(harnessFile("pytorch.json"));
        QCOMPARE(samplesOf(torch, "ops / matmul dtype=bf16 device=cuda m=8", "latency(ms)"), (Samples{8, 10}));
        QCOMPARE(torch.commit.branch, "main");

        const QByteArray llama =
            R"({"build_commit": "abc", "model_filename": "/m/a.gguf", "n_batch": 2, "n_threads": %, "n_prompt": 8, "avg_ts": 1, "avg_ns": 5})";
        const Run sweep =
            runIn(QByteArray(llama).replace("%", "1") + "\nloading model\n" + QByteArray(llama).replace("%", "4"));
        QCOMPARE(benchmarkNames(sweep).back(), "a.gguf n_prompt=8 n_gen=0 n_depth=0 n_threads=4");
        QCOMPARE(sweep.configuration.text("run.flags.n_batch"), "2");
    }

    void theActionsUnitsGoBeforeItsTool()
    {
        const Reading history = readingOf(harnessFile("data.js"));
        QCOMPARE(benchmarkNames(history.runs.at(0)), QStringList{"BenchmarkA"});
        QCOMPARE(samplesOf(history.runs[0], "BenchmarkA", "B/op"), Samples{16});
        QCOMPARE(history.runs[0].commit.subject, "Change 1");
        QCOMPARE(samplesOf(history.runs.at(1), "join", "throughput"), Samples{7000});
        QCOMPARE(directionIn(history.runs[1], "join", "throughput"), Direction::Higher);
        QCOMPARE(directionIn(history.runs.at(2), "score", "points"), Direction::Higher);

        const Run custom = runIn(harnessFile("custom.json"));
        QCOMPARE(samplesOf(custom, "start"), Samples{0.0125});
        QCOMPARE(directionIn(custom, "free memory", "bytes"), Direction::Unknown);
        QCOMPARE(directionIn(custom, "score", "points"), Direction::Unknown);
        QCOMPARE(samplesOf(runIn(harnessFile("bencher.json")), "parse", "wall_time"), Samples{250e-9});
    }

    void catch2ExpandsNoEntity()
    {
        const Scratch scratch;
        const QByteArray declaration =
            "<!DOCTYPE x [<!ENTITY e SYSTEM \"file://" + scratch.write("secret", "leak").toUtf8() + "\">]>\n";
        const Reading reading = readingOf(declaration + harnessFile("catch2.xml").replace("needs a GPU", "&e;"));
        QVERIFY(reading.runs.empty());
        BENCHLENS_CONTAINS(problemsOf(reading), "the XML is invalid");
        const Summary summary = *detailOf(runIn(harnessFile("catch2.xml")), "Allocation / vector", "wall_time").summary;
        QVERIFY(std::abs(*summary.deviation / 2.28966e-9 - 1) < 1e-5); // 2.23168 ns with the divisor 20
    }

    void aPrintoutBesideItsSourceCountsOnce()
    {
        const Scratch scratch;
        scratch.write("logs/stdout.txt", harnessFile("google.txt"));
        QCOMPARE(load({scratch.path()}).runs.size(), 1U);
        scratch.write("results/run.csv", harnessFile("google.csv"));
        const Loaded both = load({scratch.path()});
        QCOMPARE(both.runs.size(), 1U);
        QCOMPARE(both.runs[0]->origin.kind, "google-csv");
        scratch.write("logs/again.txt", harnessFile("google.txt").replace(" 342 us ", " 400 us "));
        QCOMPARE(load({scratch.path()}).runs.size(), 2U);
    }

    void googlesCsvSurvivesASpreadsheet()
    {
        const Scratch scratch;
        const Loaded loaded = load(
            {scratch.write("run.csv", "\"name\";\"iterations\";\"real_time\";\"cpu_time\";\"time_unit\";b;i;l;e;m\r\n"
                                      "\"a\";10;1,5;1,25;s;;;;;\r\n\"b\";;;;;;;;TRUE;\"no device\"\r\n")});
        const Measurements& read = loaded.runs.at(0)->measurements;
        QCOMPARE(loaded.runs[0]->origin.kind, "google-csv");
        QCOMPARE(read.samples(read.metrics(read.benchmarks()[0])[0])[0], 1.5);
        QCOMPARE(read.detail(read.benchmarks()[1]).error, "no device");
    }

    void googlesCountersOfMemoryAreBytes()
    {
        const Run run = runIn(report(R"({"name": "a", "real_time": 1, "max_bytes_used": 64})"));
        QCOMPARE(unitOf(run, "a", "max_bytes_used"), Unit::bytes());
    }

    void whatIsNotReadIsNamed_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QString>("remedy");
        QTest::newRow("hyperfine") << QByteArray("command,mean,stddev,median\nls,1,0.1,1\n") << "--export-json";
        QTest::newRow("jmh") << QByteArray("\"Benchmark\",\"Mode\",\"Threads\",\"Score\"\n\"a\",\"avgt\",1,2\n")
                             << "-rf json";
        QTest::newRow("criterion") << QByteArray("fib 20   time:   [26.0 us 26.2 us 26.5 us]\n") << "target/criterion";
        QTest::newRow("pyperf") << QByteArray(R"({"benchmarks": [{"runs": [{"samples": [1]}]}], "version": 4})")
                                << "version 4";
        QTest::newRow("nvbench") << QByteArray(R"({"devices": [], "benchmarks": [{"states": {"a": {}}}]})")
                                 << "2022 or later";
    }

    void whatIsNotReadIsNamed()
    {
        QFETCH(QByteArray, content);
        QFETCH(QString, remedy);
        const Scratch scratch;
        BENCHLENS_CONTAINS(problemsOf(readFile(scratch.write("file", content))), remedy);
        const Loaded folder = load({scratch.path()});
        QVERIFY(folder.runs.empty());
        QCOMPARE(folder.problems.at(0).kind, Problem::Kind::Note);
    }
};

BENCHLENS_SUITE(HarnessesTest)
#include "harnesses_test.moc"
