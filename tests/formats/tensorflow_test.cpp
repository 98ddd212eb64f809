#include "formats/readings.h"
#include "support/suites.h"

#include <QTest>

#include <cmath>

using namespace benchlens;
using namespace benchlens::test;

namespace {

constexpr const char* train = "ModelBenchmark.benchmark_train";
constexpr const char* eager = "EagerBenchmark.benchmark_tf_add";
constexpr const char* large = "OpBenchmark.matmul/large/float32";

Run allFields(const TimeBasis& basis = {})
{
    return runAt(dataPath("tensorflow/formats/all_fields.pb"), {.timeBasis = basis});
}

Run ccEntry(const QString& name)
{
    return runAt(dataPath("tensorflow/cc_reporter/run_" + name));
}

} // namespace

class TensorFlowTest : public QObject
{
    Q_OBJECT

private slots:
    void unitsOfThePythonWriters()
    {
        const Run run = allFields();
        QCOMPARE(samplesOf(run, large), Samples{0.0006120204925537109});
        QCOMPARE(unitOf(run, large, "wall_time"), Unit::seconds());
        QCOMPARE(unitOf(run, large, "throughput"), Unit::megabytesPerSecond());
        QCOMPARE(unitOf(run, large, "allocator_maximum_num_bytes_mklcpu"), Unit::bytes());
        QCOMPARE(samplesOf(run, eager), Samples{47.087669372558594e-6});
        QCOMPARE(detailOf(run, eager).notes, std::vector{ReadingNote::TimeInMicroseconds});
        QCOMPARE(samplesOf(run, train), Samples{0.39383888244628906});
    }

    void secondsStaySecondsBesideAMicrosecondExtra()
    {
        const Run run = runIn(
            R"(entry { name: "a" wall_time: 4.7e-5 extras { key: "us_per_example" value { double_value: 47 } } })");
        QCOMPARE(samplesOf(run, "a"), Samples{4.7e-5});
    }

    void theOldHarnessCountsItemsNotBytes()
    {
        const Run run = ccEntry("BM_OldHarness_items__64");
        QCOMPARE(samplesOf(run, "BM_OldHarness_items/64", "throughput"), Samples{18.285714285714285});
        QCOMPARE(unitOf(run, "BM_OldHarness_items/64", "throughput"), Unit::none());
    }

    void notGivenIsAbsent()
    {
        QCOMPARE(metricNames(ccEntry("BM_OldHarness_noitems"), "BM_OldHarness_noitems"), QStringList{"wall_time"});
        QCOMPARE(metricNames(ccEntry("inception_Conv2D"), "inception_Conv2D"), QStringList{"wall_time"});
        const Run run = allFields();
        QCOMPARE(metricNames(run, "ModelBenchmark.benchmark_extras_only"), QStringList{"max_batch_size"});
        QCOMPARE(run.measurements.find(Name(train))->iterations, 0);
        QCOMPARE(samplesOf(run, train, "errors") + samplesOf(run, train, "xla"), Samples(2, 0));
        // It has no commit_id, but GIT_COMMIT in its environment.
        QCOMPARE(runIn(formatSample("cc_no_commit.pb")).commit.id, "ec0b4f0b5c90ed0fa911a2972ccc452641b31563");
    }

    void noIterationsGiveNoFiniteTime()
    {
        const Run run = ccEntry("BM_ZeroIters");
        QCOMPARE(samplesOf(run, "BM_ZeroIters"), Samples{HUGE_VAL});
        QCOMPARE(detailOf(run, "BM_ZeroIters").notes, std::vector{ReadingNote::NoIterations});
    }

    void boundsAreChecked()
    {
        const Run run = allFields();
        QCOMPARE(detailOf(run, train, "train_loss").bounds.min, 0.0);
        QVERIFY(detailOf(run, train, "train_loss").outOfBounds);
        QVERIFY(detailOf(run, "ModelBenchmark.benchmark_nonfinite", "loss").outOfBounds);
        QVERIFY(!detailOf(run, train, "accuracy_top_1").outOfBounds);
        QVERIFY(!detailOf(run, train, "errors").outOfBounds);
        QVERIFY(!detailOf(run, train, "exp_per_second").bounds.isSet());
    }

    void equalNamesDoNotPoolAcrossFields()
    {
        const Run run = runIn(R"(entry { name: "a" wall_time: 1 metrics { name: "wall_time" value: 2 }
                                         extras { key: "wall_time" value { double_value: 3 } } })");
        QCOMPARE(samplesOf(run, "a"), Samples{1});
        QCOMPARE(samplesOf(run, "a", "wall_time (metric)") + samplesOf(run, "a", "wall_time (extra)"), (Samples{2, 3}));
    }

    void runAndMachineAreRecorded()
    {
        const Run run = allFields();
        QCOMPARE(run.suite.text(), "//example/kernels:op_benchmark");
        QCOMPARE(run.commit.changelist, 9007199254740993);
        QVERIFY(run.isPresubmit);
        for (const char* line :
             {"cpu.model=AMD EPYC", "cpu.mhz=2596.146", "cpu.governor=mixed", "cache.L2=2147483648",
              "memory.total=25769803776", "platform.architecture=x86_64", "build.mode=opt",
              "env.EMPTY=", "version.tensorflow=2.19.1", "run.harness=PYTHON_BENCHMARK", "host.serial=SN-0001"})
            QVERIFY2(contextLines(run).contains(line), line);
        QCOMPARE(run.configuration.text("gpu.models").count("Tesla V100-SXM2-16GB"), 2);
        QVERIFY(fieldLines(run).contains("run_time=9.75"));
        QVERIFY(fieldLines(run).contains("machine_configuration.device_info.1.bus_id=0000:00:05.0"));
    }

    void aDeclaredBasisChangesTimesOnly()
    {
        QCOMPARE(samplesOf(allFields({1e-3}), large), Samples{0.0006120204925537109 / 1000});
        QCOMPARE(samplesOf(allFields({1.0}), eager), Samples{47.087669372558594});
        const Run totals = allFields({.isTotal = true});
        QCOMPARE(samplesOf(totals, large), Samples{0.0006120204925537109 / 50});
        QCOMPARE(samplesOf(totals, large, "throughput"), Samples{1284.9765809614337});
        QCOMPARE(samplesOf(totals, train), Samples{0.39383888244628906});
        QCOMPARE(detailOf(totals, train).notes, std::vector{ReadingNote::TotalWithoutIterations});
    }

    void aRunCanBeReadAgainOnAnotherBasis()
    {
        const Run folder = runOfFolder(dataPath("tensorflow/entries/commit3/rep2"));
        const Run record = readFile(dataPath("tensorflow/formats/history.tfrecord.gz")).runs.at(7);
        for (const Run& run : {folder, record, runAt(dataPath("tensorflow/console/stdout_entries.pbtxt"))}) {
            const Run changed = std::get<Run>(withTimeBasis(run, {1e-3, true}));
            QCOMPARE(samplesOf(changed, large), Samples{samplesOf(run, large).value(0) / 1000 / 50});
            QCOMPARE(valueLines(std::get<Run>(withTimeBasis(changed, {}))), valueLines(run));
        }
    }

    void aChangedFileIsNotReadAgain()
    {
        const Scratch scratch;
        const Run run = runAt(scratch.write("run", formatSample("cpu.pb")));
        scratch.write("run", formatSample("gpu.pb"));
        BENCHLENS_CONTAINS(fieldLines(run).join(u' '), "has changed");
        QVERIFY(std::holds_alternative<Problem>(withTimeBasis(run, {1e-3})));
    }

    void entryFilesJoin()
    {
        const QString folder = dataPath("tensorflow/entries/commit1/rep1");
        QCOMPARE(readFile(filesBelow(folder).first()).role, Reading::Role::Part);
        const Run run = runOfFolder(folder);
        QCOMPARE(run.origin.path, folder);
        QVERIFY(fieldLines(run).contains("entry.7.name=OpBenchmark.matmul/small/float32"));
        const Reading concatenated = readingOf(formatSample("entries_concatenated.pb"));
        QCOMPARE(concatenated.role, Reading::Role::Whole);
        QCOMPARE(valueLines(onlyRun(concatenated)), valueLines(run));
    }

    void logLinesAmongEntriesArePassedOver()
    {
        const QByteArray clean = contentOf(dataPath("tensorflow/console/stdout_entries.pbtxt"));
        const QByteArray log = contentOf(dataPath("tensorflow/console/stderr.log"));
        QCOMPARE(samplesOf(runIn(clean), large), Samples{0.00060570240020751953});
        QByteArray mixed = log + "Gr\xfc\xdf Gott\n" + clean + log;
        mixed.replace("entry {\n", "Epoch 1 {it's \"slow}\n100%|====| entry {\nW0102 10:00:00.1 a.cc:1] iters: 7 }\n");
        QCOMPARE(valueLines(runIn(mixed)), valueLines(runIn(clean)));
    }

    void perfZeroSummaries()
    {
        const QString name = QString("example.models.") + train;
        const Reading first =
            readFile(dataPath("tensorflow/perfzero/2025-01-02-10-00-00-123456/perfzero_summary.json"));
        QCOMPARE(first.role, Reading::Role::ExecutionSummary);
        const Run run = onlyRun(first);
        QCOMPARE(samplesOf(run, name), Samples{0.39383888244628906});
        QVERIFY(detailOf(run, name, "train_loss").outOfBounds);
        BENCHLENS_CONTAINS(detailOf(run, name).error, "did not succeed");
        QCOMPARE(run.commit.id, QString(40, u'b'));
        QCOMPARE(run.startTime, 1735812000.12);

        const Run raised = runAt(dataPath("tensorflow/perfzero/2025-01-03-10-00-00-654321/perfzero_summary.json"));
        QCOMPARE(metricNames(raised, name), QStringList());
        BENCHLENS_CONTAINS(detailOf(raised, name).error, "exception");
    }

    void thePerfZeroHarnessIsNotTheCommit()
    {
        const Run run = runIn(R"({"benchmark_result": {"name": "a", "wall_time": 1}, "benchmark_info":
            {"site_package_info": {"benchmarks": {"hash": "aaa"}, "models": {"hash": "bbb"}}}})");
        QCOMPARE(run.commit.id, "bbb");
        QCOMPARE(run.configuration.text("package.benchmarks.hash"), "aaa");
    }
};

BENCHLENS_SUITE(TensorFlowTest)
#include "tensorflow_test.moc"
