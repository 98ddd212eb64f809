#include "cli/program.h"
#include "support/suites.h"

using namespace benchlens::test;

namespace {

QJsonObject firstRunOf(const Outcome& outcome)
{
    return outcome.json("runs")[0].toObject();
}

QStringList namesIn(const QJsonValue& run)
{
    QStringList names;
    for (const QJsonValue benchmark : run["benchmarks"].toArray())
        names.append(benchmark["name"].toString());
    return names;
}

/// Runs the probe once, and gives the benchmarks that it saved.
QStringList probed(const Scratch& scratch, const QString& arguments)
{
    const Outcome outcome = shell(scratch, "rm -rf out; benchlens run -o out --repetitions 1 " + arguments +
                                               " >&2 && benchlens show out --format json");
    return outcome.status == 0 ? namesIn(firstRunOf(outcome)) : QStringList{outcome.err};
}

QByteArray jmhWithForks(const QByteArray& forks)
{
    return R"([{"benchmark": "a", "mode": "avgt", "primaryMetric": {"scoreUnit": "s/op", "rawData": )" + forks + "}}]";
}

} // namespace

class HarnessesCommandTest : public QObject
{
    Q_OBJECT

private slots:
    void testsTakeOneValueForEachProcess()
    {
        const Scratch scratch;
        scratch.write("a.json", jmhWithForks("[[100, 101, 102, 103, 104, 105], [130, 131, 132, 133, 134, 135]]"));
        scratch.write("b.json", jmhWithForks("[[120, 121, 122, 123, 124, 125], [170, 171, 172, 173, 174, 175]]"));
        const Outcome outcome = shell(scratch, "benchlens compare a.json b.json --check --format csv");
        BENCHLENS_STATUS(outcome, 0);
        BENCHLENS_CONTAINS(outcome.out, "unsure");
        BENCHLENS_CONTAINS(outcome.out, "0.666666"); // of the 6 orders of 2 and 2 values, 4 are as far apart
    }

    void theRequestsOfOneRunAreOneSample()
    {
        const Scratch scratch;
        scratch.write("a.json", contentOf(dataPath("harnesses/vllm.json")).split('\n').front());
        BENCHLENS_CONTAINS(shell(scratch, "sed 's/0.0, \"median_ttft_ms\": 20/5.0, \"median_ttft_ms\": 25/' a.json > "
                                          "b.json; benchlens compare a.json b.json")
                               .out,
                           "1 unsure");
    }

    void variantsStayApart()
    {
        const Outcome same =
            program({"compare", "harnesses/benchmarkdotnet.json", "harnesses/benchmarkdotnet.json", "--filter", "Md5"});
        BENCHLENS_CONTAINS(same.out, "2 inconclusive");
        const Outcome baselines = program({"compare", "--from", "harnesses/criterion", "main", "new"});
        BENCHLENS_CONTAINS(baselines.out, "2 better");
    }

    void labelsFillOnlyGaps()
    {
        const Outcome labelled = program({"show", "harnesses/hyperfine.json", "harnesses/pytest.json", "--commit",
                                          "abc", "--branch", "pr-1", "--variant", "gcc", "--format", "json"});
        const auto labelsOf = [&](int place) {
            const QJsonValue run = labelled.json("runs")[place];
            return QStringList{run["commit"].toString().left(3), run["branch"].toString(), run["variant"].toString()};
        };
        QCOMPARE(labelsOf(0), (QStringList{"abc", "pr-1", "gcc"}));
        QCOMPARE(labelsOf(1), (QStringList{"601", "main", "gcc"}));
        BENCHLENS_CONTAINS(program({"show", "harnesses/pytest.json", "--commit", "abc"}).err, "--commit has no effect");
    }

    void aTableIsAHistoryAndAGate()
    {
        const Scratch scratch;
        QByteArray table = "commit;variant;benchmark;Sekunden\n";
        for (int commit = 10; commit < 50; ++commit) {
            table += "r" + QByteArray::number(commit) + ";gcc;a;" + (commit < 30 ? "1,0" : "2,0") +
                     QByteArray::number(commit % 3) + "\n";
            table += "r" + QByteArray::number(commit) + ";clang;a;5,0" + QByteArray::number(commit % 3) + "\n";
        }
        scratch.write("past.csv", table);
        const Outcome history = shell(scratch, "benchlens history past.csv --columns value:s=Sekunden --format json");
        QCOMPARE(history.json("series").toArray().size(), 2);
        QCOMPARE(history.json("events").toArray().size(), 1);
        QCOMPARE(history.json("events")[0]["first_bad"], "r30");
        scratch.write("new.csv", "benchmark;Sekunden\na;9,5\n");
        BENCHLENS_STATUS(
            shell(scratch,
                  "benchlens check new.csv --history past.csv --columns value:s=Sekunden --variant clang --runs 1"),
            1);
    }

    void theCsvOfShowReadsBack()
    {
        const Scratch scratch;
        scratch.write("in/odd.pbtxt", oddlyNamedRun(1));
        scratch.write("in/go.txt", contentOf(dataPath("harnesses/go.txt")));
        const Outcome outcome = shell(scratch, "benchlens show in --metric all --format csv > first.csv; benchlens "
                                               "show first.csv --metric all --format csv > second.csv; "
                                               "f() { grep -o 'Benchmark.*' $1 | cut -d, -f1-4,6; }; f first.csv > a; "
                                               "f second.csv > b; diff a b && cat second.csv");
        BENCHLENS_STATUS(outcome, 0);
        BENCHLENS_CONTAINS(outcome.out, "error: c_test.go:6: bad input");
        QCOMPARE(outcome.out.count(u'\n'), contentOf(scratch.path("first.csv")).count('\n'));
    }

    void theProbeTakesPrintedAndNamedResults()
    {
        const Scratch scratch;
        scratch.write("t.csv", "benchmark,time_ms\nfrom_table,1\n");
        scratch.write("go.txt", contentOf(dataPath("harnesses/go.txt")));
        QVERIFY(probed(scratch, "-- cat go.txt").contains("BenchmarkEncode-2 [example.com/gokit/codec]"));
        QCOMPARE(probed(scratch, "-- cp t.csv '{results}'"), QStringList{"from_table"});
        QCOMPARE(probed(scratch, "--results own.csv -- cp t.csv own.csv"), QStringList{"from_table"});
        BENCHLENS_CONTAINS(probed(scratch, "--results own.csv -- true").front(), "did not write");
        QCOMPARE(probed(scratch, "-- printf 'a,b\\n1,2\\n'"), QStringList{"command"});
        QCOMPARE(probed(scratch, "--shell -- 'cp -r " + dataPath("harnesses/criterion") + " \"$CRITERION_HOME\"'"),
                 (QStringList{"sort/quick/8", "sort/quick/64"}));
    }

    void theProbeHooksUpRealHarnesses()
    {
        const Scratch scratch;
        BENCHLENS_CONTAINS(shell(scratch, "benchlens run -o o --repetitions 1 --shell -- 'hyperfine -N -r 2 true'").err,
                           "looks like a benchmark harness");
        QCOMPARE(probed(scratch, "-- hyperfine -N -r 2 true"), QStringList{"true"});

        scratch.write("test_a.py", "def test_sum(benchmark):\n    benchmark.pedantic(sum, ([1],), rounds=2000)\n");
        QCOMPARE(probed(scratch, "-- /usr/bin/python3 -m pytest -q test_a.py"), QStringList{"test_a.py::test_sum"});
        QVERIFY(contentOf(filesIn(scratch.path("out")).front()).size() < 20'000);
        scratch.write("test_b.py", "def test_plain():\n    pass\n");
        QCOMPARE(probed(scratch, "-- /usr/bin/python3 -m pytest -q test_b.py"), QStringList{"command"});
        QCOMPARE(probed(scratch, "-- /usr/bin/python3 -m pytest -q -p no:benchmark test_b.py"), QStringList{"command"});
    }

private:
    static QStringList filesIn(const QString& folder)
    {
        return QDir(folder).entryList(QDir::Files).replaceInStrings(QRegularExpression("^"), folder + u'/');
    }
};

BENCHLENS_SUITE(HarnessesCommandTest)
#include "harnesses_command_test.moc"
