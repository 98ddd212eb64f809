#include "cli/program.h"
#include "support/suites.h"

#include <QDir>
#include <QProcess>
#include <QTest>

#include <csignal>

using namespace benchlens::test;

namespace {

/// A shell line that reports one benchmark as TensorFlow would.
QString reporting(const QString& seconds)
{
    return R"(echo "entry { name: 'work' wall_time: )" + seconds + R"( }" > "${TEST_REPORT_FILE_PREFIX}work")";
}

Outcome run(const Scratch& scratch, const QStringList& arguments)
{
    const QStringList folder = arguments.contains("--cwd") ? QStringList() : QStringList{"--cwd", scratch.path()};
    return program(QStringList{"run", "-o", scratch.path("out")} + folder + arguments);
}

QStringList savedFiles(const Scratch& scratch, const QString& folder = "out")
{
    return QDir(scratch.path(folder)).entryList(QDir::Files | QDir::Hidden);
}

/// Leaves a process of another session behind, and waits.
const QString lingering = "setsid sleep 600 & echo $! > new; mv new pid; sleep 600";

/// Each commit's `bench` reports its time; one without `ok` does not build. Gives the hashes.
QStringList repositoryOf(const Scratch& scratch, const QStringList& times, int brokenCommit)
{
    QStringList hashes;
    for (int commit = 0; commit < times.size(); ++commit) {
        scratch.write("repo/bench", reporting(times[commit]).toUtf8());
        scratch.write("repo/ok", commit == brokenCommit ? "" : "yes");
        git(scratch, {"init"});
        git(scratch, {"add", "."});
        git(scratch, {"commit", "--allow-empty", "-m", QString("change %1").arg(commit)});
        hashes.append(git(scratch, {"rev-parse", "HEAD"}));
    }
    return hashes;
}

Outcome bisect(const Scratch& scratch, const QString& good, const QString& bad)
{
    return program({"bisect", "--repo", scratch.path("repo"), "--good", good, "--bad", bad, "--build", "test -s ok",
                    "--format", "json", "--", "sh", "bench"});
}

} // namespace

class ProbeCommandTest : public QObject
{
    Q_OBJECT

private slots:
    void aPlainCommandIsTimedWithoutAShell()
    {
        const Scratch scratch;
        const Outcome outcome =
            run(scratch, {"--repetitions", "2", "--warmup", "1", "--format", "json", "--", "touch", "$HOME;x"});
        QVERIFY(QFile::exists(scratch.path("$HOME;x")));
        const QJsonValue benchmark = outcome.json("runs")[0]["benchmarks"][0];
        QCOMPARE(benchmark["name"], "command");
        QVERIFY(objectWith(benchmark["metrics"], "name", "wall_time").value("value").toDouble() > 0);
        // Benchlens itself is several times this size.
        QVERIFY(objectWith(benchmark["metrics"], "name", "peak_memory_bytes").value("value").toDouble() < 8e6);
        run(scratch, {"--repetitions", "3", "--", "true"});
        QCOMPARE(savedFiles(scratch).size(), 5);
    }

    void aRealGoogleBenchmarkProgramGivesItsOwnResults()
    {
        const Scratch scratch;
        repositoryOf(scratch, {"1"}, -1);
        const QJsonValue saved =
            run(scratch, {"--repetitions", "1", "--cwd", scratch.path("repo"), "--format", "json"}).json("runs")[0];
        QVERIFY(saved["commit"].isNull());
        const QJsonValue benchmarks = saved["benchmarks"];
        for (const char* name : {"memory/bandwidth/real_time", "memory/latency/bytes:16384/real_time",
                                 "matmul/size:256/threads:1/real_time", "conv2d/real_time"})
            QVERIFY2(!objectWith(benchmarks, "name", name).isEmpty(), name);
        for (const QJsonValue benchmark : benchmarks.toArray())
            QVERIFY2(benchmark["error"].isNull(), qPrintable(benchmark["name"].toString()));
        const Outcome nothing = run(
            scratch, {"--", QFileInfo(BENCHLENS_PROGRAM).path() + "/benchlens-suite", "--benchmark_filter=nothing"});
        QCOMPARE(nothing.status, 2);
        QCOMPARE(savedFiles(scratch).size(), 1);
    }

    void resultsRecordTheCommitAndOnlyVariablesThatMatter()
    {
        const Scratch scratch;
        const QString hash = repositoryOf(scratch, {"$N"}, -1).front();
        scratch.write("repo/ok", "edited");
        qputenv("OMP_NUM_THREADS", "3");
        qputenv("PRIVATE_NOTE", "nobody's business");
        run(scratch, {"--repetitions", "1", "--cwd", scratch.path("repo"), "--env", "N=0.25", "--", "sh", "bench"});
        const QByteArray saved = contentOf(scratch.path("out/" + savedFiles(scratch).at(0)));
        for (const QString& part : QStringList{hash, R"("snapshot": "dirty")", R"("OMP_NUM_THREADS": "3")",
                                               R"("wallTime": 0.25)", "numCores", "startTime"})
            BENCHLENS_CONTAINS(saved, part);
        QVERIFY(!saved.contains("PRIVATE_NOTE"));
    }

    void aTreeThatGitCannotCheckIsNotCalledClean()
    {
        const Scratch scratch;
        const QString hash = repositoryOf(scratch, {"1"}, -1).front();
        scratch.write("repo/.git/index", "damaged");
        run(scratch, {"--repetitions", "1", "--cwd", scratch.path("repo"), "--", "true"});
        const QByteArray saved = contentOf(scratch.path("out/" + savedFiles(scratch).at(0)));
        BENCHLENS_CONTAINS(saved, hash);
        BENCHLENS_CONTAINS(saved, R"("snapshot": "maybe dirty")");
    }

    void aScriptWithoutItsFilterGetsAHint()
    {
        const Scratch scratch;
        scratch.write("bench.py", "# import tensorflow\n");
        BENCHLENS_CONTAINS(run(scratch, {"--repetitions", "1", "--", "sh", "bench.py"}).err, "--benchmark_filter");
    }

    void eachFailureIsNamedAndIsNoSample_data()
    {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("message");
        QTest::newRow("status") << "exit 3" << "exited with status 3";
        QTest::newRow("crash") << "kill -SEGV $$" << "crashed with signal 11";
        QTest::newRow("time") << "sleep 600" << "timed out after 3 s";
        QTest::newRow("results") << ": > $BENCHMARK_OUT" << "results cannot be used";
    }

    void eachFailureIsNamedAndIsNoSample()
    {
        QFETCH(QString, line);
        QFETCH(QString, message);
        const Scratch scratch;
        const Outcome outcome = run(scratch, {"--timeout", line.startsWith("sleep") ? "3" : "600", "--shell", "--",
                                              "test -e again || exec touch again; echo $((6 * 7)) words; " + line});
        QCOMPARE(outcome.status, 2);
        BENCHLENS_CONTAINS(outcome.err, message);
        BENCHLENS_CONTAINS(outcome.err, "42 words");
        QCOMPARE(savedFiles(scratch).size(), 1);
    }

    void wrongSettingsAreRefused()
    {
        const Scratch scratch;
        BENCHLENS_CONTAINS(run(scratch, {"--", "./missing"}).err, "could not be started: No such file");
        const QString trace = scratch.path("baseline-ran");
        BENCHLENS_CONTAINS(run(scratch, {"--baseline", "touch " + trace, "--", "SLOW=1", "true"}).err,
                           "only a shell sets");
        QVERIFY(!QFile::exists(trace));
        BENCHLENS_CONTAINS(run(scratch, {"--cpus", "9999", "--", "true"}).err, "no list of CPUs");
        BENCHLENS_CONTAINS(run(scratch, {"--repetitions", "2.9", "--", "true"}).err, "whole number");
        BENCHLENS_CONTAINS(run(scratch, {"--threshold", "some", "--", "true"}).err, "takes a percentage");
        QCOMPARE(savedFiles(scratch), QStringList());
        BENCHLENS_CONTAINS(run(scratch, {"--metric", "typo", "--", "true"}).err, "no benchmark has the metric");
    }

    void beingStoppedEndsEveryProcessAndKeepsWhatIsDone()
    {
        for (const int number : {SIGINT, SIGKILL}) {
            const Scratch scratch;
            QProcess process;
            process.setWorkingDirectory(scratch.path());
            process.start(BENCHLENS_PROGRAM,
                          {"run", "-o", "out", "--shell", "--", "test -e again || exec touch again; " + lingering});
            QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(scratch.path("pid")), 60'000);
            QVERIFY(isAlive(scratch.path("pid")));
            kill(static_cast<pid_t>(process.processId()), number);
            QVERIFY(process.waitForFinished());
            QTRY_VERIFY(!isAlive(scratch.path("pid")));
            QCOMPARE(savedFiles(scratch).size(), 1);
            QCOMPARE(process.readAllStandardError().contains("was cancelled"), number == SIGINT);
        }
    }

    void nothingIsMeasuredUnderAMisunderstanding()
    {
        const Scratch scratch;
        for (const char* line : {"sh -c 'exit 0'", "true && false", "true > log", "true; false", R"(cat a\ b)"})
            BENCHLENS_CONTAINS(run(scratch, {"--baseline", line, "--", "true"}).err, "needs a shell");
        QCOMPARE(run(scratch, {"--repetitions", "1", "--baseline", R"(sh -c "true && true")", "--", "true"}).status, 0);
        const Outcome fading = run(scratch, {"--shell", "--", "test -e once && exit; touch once; " + reporting("1")});
        QCOMPARE(fading.status, 2);
        BENCHLENS_CONTAINS(fading.err, "none in others");
        const Outcome scaled =
            run(scratch, {"--repetitions", "1", "--time-unit", "us", "--shell", "--", reporting("250")});
        BENCHLENS_CONTAINS(scaled.out, "250 µs");
        BENCHLENS_CONTAINS(scaled.err, "already holds 1 run");
    }

    void twoCommandsTakeTurns()
    {
        const Scratch scratch;
        const Outcome outcome =
            run(scratch, {"--repetitions", "4", "--shell", "--check", "--format", "json", "--baseline",
                          "printf A >> order; " + reporting("1"), "--", "printf B >> order; " + reporting("1.5")});
        QCOMPARE(contentOf(scratch.path("order")), "ABBAABBA");
        QCOMPARE(outcome.json("comparisons")[0]["rows"][0]["ratio"], 1.5);
        QCOMPARE(outcome.status, 1);
        QCOMPARE(savedFiles(scratch, "out/base").size(), 4);
        QCOMPARE(savedFiles(scratch, "out/other").size(), 4);
    }

    void samplingGoesOnUntilTheIntervalIsNarrow()
    {
        // Times alternate between 1.0 and 1.1 for six runs, and then stay at 1.0.
        const QString settling = "echo >> %1; n=$(wc -l < %1); " + reporting("1.$((n <= 6 ? n % 2 : 0))");
        const Scratch scratch;
        const Outcome outcome = run(scratch, {"--repetitions", "2", "--precision", "1", "--shell", "--format", "json",
                                              "--baseline", settling.arg("a"), "--", settling.arg("b")});
        const QJsonValue row = outcome.json("comparisons")[0]["rows"][0];
        QVERIFY(row["n_base"].toInt() > 6);
        QVERIFY(row["ratio_high"].toDouble() <= 1.01);
    }

    void bisectFindsAPlantedSlowdownPastABrokenCommit()
    {
        const Scratch scratch;
        const QStringList hashes = repositoryOf(scratch, {"1", "1", "1", "1", "1", "1", "1.5", "1.5", "1.5"}, 4);
        scratch.write("repo/bench", "my edits");
        const Outcome outcome = bisect(scratch, hashes.front(), "HEAD");
        QCOMPARE(outcome.json("commit"), hashes[6]);
        QCOMPARE(outcome.json("ratio").toDouble(), 1.5);
        QCOMPARE(outcome.json("skipped"), QJsonArray{hashes[4]});
        QCOMPARE(contentOf(scratch.path("repo/bench")), "my edits");
        QCOMPARE(git(scratch, {"worktree", "list"}).count(u'\n'), 0);

        QVERIFY(bisect(scratch, hashes[0], hashes[3]).json("commit").isNull());
        QCOMPARE(bisect(scratch, hashes[8], hashes[0]).status, 2);
    }

    void bisectSaysWhenItsCommitDoesNotExplainTheEnds()
    {
        const Scratch scratch;
        const QStringList hashes = repositoryOf(scratch, {"1", "1", "3", "3", "3", "1", "1.3", "1.3"}, -1);
        QCOMPARE(bisect(scratch, hashes.front(), hashes.back()).json("explains_ends"), false);
        QCOMPARE(bisect(scratch, hashes[5], hashes.back()).json("explains_ends"), true);
    }

    void bisectDoesNotGuessBehindABrokenCommit()
    {
        const Scratch scratch;
        const QStringList hashes = repositoryOf(scratch, {"1", "2", "2"}, 1);
        const Outcome outcome = bisect(scratch, hashes[0], hashes[2]);
        QVERIFY(outcome.json("commit").isNull());
        QCOMPARE(outcome.json("suspects").toArray().size(), 2);
    }

    void theSavedFilesSayAllThatTheCommandDid()
    {
        const Scratch scratch;
        scratch.write("op", "entry { name: 'op' wall_time: 1 throughput: 2500 extras { key: "
                            "'allocator_maximum_num_bytes_cpu' value { double_value: 8 } } }\n");
        BENCHLENS_CONTAINS(
            run(scratch, {"--repetitions", "1", "--metric", "throughput", "--shell", "--", "cp op $BENCHMARK_OUT"}).out,
            "2.50 GB/s");

        const Scratch quick;
        quick.write(
            "report",
            R"({"context": {"num_cpus": 2, "library_build_type": "debug"}, "benchmarks": [{"name": "a", "real_time": 5, "time_unit": "ns"}]})");
        run(quick, {"--repetitions", "6", "--shell", "--baseline", "cp report $BENCHMARK_OUT", "--",
                    "cp report $BENCHMARK_OUT"});
        const Outcome later = program({"compare", quick.path("out/base"), quick.path("out/other"), "--format", "json"});
        QCOMPARE(later.json("comparisons")[0]["rows"][0]["n_base"], 6);
        BENCHLENS_CONTAINS(later.err, "base is a debug build");
        BENCHLENS_CONTAINS(program({"machine", quick.path("out/base")}).out, "host.load");
    }

    void aRunWithoutAnyValueIsAFailure()
    {
        const Scratch scratch;
        scratch.write("report",
                      R"({"context": {"num_cpus": 2}, "benchmarks": [{"name": "a", "error_occurred": true}]})");
        QCOMPARE(run(scratch, {"--repetitions", "1", "--shell", "--", "cp report $BENCHMARK_OUT"}).status, 2);
    }

    void aSecretInTheOutputIsMaskedHoweverItArrives()
    {
        const Scratch scratch;
        scratch.write("leak",
                      "printf API_TOKEN=; sleep 0.2; echo hunter2; echo -----BEGIN PRIVATE KEY-----; sleep 0.2\n"
                      "echo hunter3; echo -----END PRIVATE KEY-----; echo afterwards; exit 1");
        for (const char* option : {"--verbose", "--warmup=0"}) {
            const QString printed = run(scratch, {option, "--", "sh", "leak"}).err;
            QVERIFY2(printed.contains("| afterwards") && !printed.contains("hunter"), qPrintable(printed));
        }
    }

    void anErrorIsShownAfterALongProgressBar()
    {
        const Scratch scratch;
        scratch.write("bar", "for i in $(seq 2000); do printf 'step %s\\r' $i; done; echo out of memory; exit 1");
        BENCHLENS_CONTAINS(run(scratch, {"--", "sh", "bar"}).err, "out of memory");
    }
};

BENCHLENS_SUITE(ProbeCommandTest)
#include "probe_command_test.moc"
