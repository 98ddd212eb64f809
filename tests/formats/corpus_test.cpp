#include "formats/readings.h"
#include "support/suites.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QTest>

#include <map>

using namespace benchlens;
using namespace benchlens::test;

namespace {

using SampleTable = std::map<std::pair<QString, QString>, Samples>;

SampleTable tableOf(const Run& run)
{
    SampleTable table;
    for (const Benchmark& benchmark : run.measurements.benchmarks()) {
        for (const Metric& metric : run.measurements.metrics(benchmark)) {
            if (const auto samples = run.measurements.samples(metric); !samples.empty())
                table[{benchmark.name.text(), metric.name.text()}] = Samples(samples.begin(), samples.end());
        }
    }
    return table;
}

QStringList linesOf(const SampleTable& table)
{
    QStringList lines;
    for (const auto& [key, samples] : table) {
        lines.append(key.first + u' ' + key.second);
        for (const double sample : samples)
            lines.last() += u' ' + QString::number(sample, 'g', 17);
    }
    return lines;
}

/// A second reading with Qt's JSON parser, which shares no code with the readers.
QJsonObject parsedByQt(const QString& path)
{
    static const QRegularExpression bareNonFinite(": (NaN|-?Infinity)");
    return QJsonDocument::fromJson(QString(contentOf(path)).replace(bareNonFinite, R"(: "\1")").toUtf8()).object();
}

double numberOf(const QJsonValue& value)
{
    return value.isString() ? value.toString().replace("Infinity", "inf").toDouble() : value.toDouble();
}

SampleTable expectedOfReport(const QJsonObject& file)
{
    static const QRegularExpression aggregate("_(mean|median|stddev|cv|BigO|RMS)$");
    const QStringList bookkeeping = {"family_index", "per_family_instance_index",
                                     "repetitions",  "repetition_index",
                                     "threads",      "iterations",
                                     "real_time",    "cpu_time"};
    const QHash<QString, double> perSecond = {{"ns", 1e9}, {"us", 1e6}, {"ms", 1e3}, {"s", 1}};
    SampleTable table;
    for (const auto item : file["benchmarks"].toArray()) {
        const QJsonObject row = item.toObject();
        const QString name = row["name"].toString();
        if (row["run_type"] == "aggregate" || name.contains(aggregate) || row["error_occurred"] == true ||
            row["skipped"] == true)
            continue;
        table[{name, "wall_time"}].append(row["real_time"].toDouble() / perSecond[row["time_unit"].toString()]);
        table[{name, "cpu_time"}].append(row["cpu_time"].toDouble() / perSecond[row["time_unit"].toString()]);
        for (const QString& key : row.keys()) {
            if (row[key].isDouble() && !bookkeeping.contains(key))
                table[{name, key}].append(row[key].toDouble());
        }
    }
    return table;
}

SampleTable expectedOfResults(const QJsonObject& file)
{
    SampleTable table;
    for (const auto item : file["entries"]["entry"].toArray()) {
        const QJsonObject entry = item.toObject();
        const QString name = entry["name"].toString();
        const auto addIfGiven = [&](const char* metric, double value) {
            if (value > 0 || std::isnan(value))
                table[{name, metric}].append(value);
        };
        addIfGiven("wall_time", numberOf(entry["wallTime"]) / (name.startsWith("Eager") ? 1e6 : 1));
        addIfGiven("cpu_time", numberOf(entry["cpuTime"]));
        addIfGiven("throughput", numberOf(entry["throughput"]));
        for (const auto metric : entry["metrics"].toArray())
            table[{name, metric.toObject().value("name").toString()}].append(
                numberOf(metric.toObject().value("value")));
        const QJsonObject extras = entry["extras"].toObject();
        for (const QString& key : extras.keys()) {
            if (!extras[key]["doubleValue"].isUndefined())
                table[{name, key}].append(numberOf(extras[key]["doubleValue"]));
        }
    }
    return table;
}

void compareReports(const QString& folder)
{
    // GoogleBenchmarkTest and DamageTest have these, which a plain JSON parser cannot judge.
    static const QRegularExpression special("/(edge|crashed_midrun|no_match|locale_thousands_lib171).json");
    for (const QString& path : filesBelow(folder)) {
        if (path.contains(special))
            continue;
        const QJsonObject file = parsedByQt(path);
        const Run run = runAt(path);
        QVERIFY2(!file.isEmpty() && run.startTime, qPrintable(path));
        QCOMPARE(linesOf(tableOf(run)), linesOf(expectedOfReport(file)));
        QCOMPARE(run.commit.id, file["context"]["gitrev"].toString() + file["context"]["git_commit"].toString());
        QCOMPARE(run.commit.date.value_or(0), file["context"]["gitdate"].toString().toDouble());
        QCOMPARE(run.configuration.text("cpu.cores").toInt(), file["context"]["num_cpus"].toInt());
        QVERIFY(fieldLines(run).contains("context.date=" + file["context"]["date"].toString()));
    }
}

} // namespace

class CorpusTest : public QObject
{
    Q_OBJECT

private slots:
    void bundledReports() { compareReports(dataPath("google-benchmark")); }

    void corpusReports()
    {
        BENCHLENS_NEEDS_CORPUS();
        compareReports(corpusPath("made/google-benchmark"));
        compareReports(corpusPath("public/google-benchmark"));
        BENCHLENS_CONTAINS(problemsOf(readFile(corpusPath("made/google-benchmark/no_match.json"))), "is empty");
    }

    void oldReportsHaveNoRowsForAggregates()
    {
        BENCHLENS_NEEDS_CORPUS();
        const Run old = runAt(corpusPath("public/google-benchmark/scope_old_aggregates_2018.json"));
        QCOMPARE(benchmarkNames(old).filter(QRegularExpression("manual_time$")), benchmarkNames(old));
        QCOMPARE(samplesOf(old, "UM_Latency_GPUToGPU/4/0/1/manual_time").size(), 5);
        QCOMPARE(benchmarkNames(runAt(corpusPath("public/google-benchmark/google_test1_run1.json"))).size(), 14);
    }

    void testResults()
    {
        QStringList paths = filesBelow(dataPath("tensorflow/history"));
        for (const QString name : {"all_fields", "cc_no_commit", "cpu", "gpu"})
            paths.append(dataPath("tensorflow/formats/" + name + ".json"));
        for (const QString& path : paths) {
            const QJsonObject file = parsedByQt(path);
            const Run run = runAt(path);
            QCOMPARE(linesOf(tableOf(run)), linesOf(expectedOfResults(file)));
            const QString recorded = file["commitId"]["hash"].toString() + file["commitId"]["changelist"].toString();
            QCOMPARE(run.commit.id,
                     recorded.isEmpty() ? file["runConfiguration"]["envVars"]["GIT_COMMIT"].toString() : recorded);
            QCOMPARE(run.startTime, file["startTime"].toString().toDouble());
        }
    }

    void entryFoldersAndRecordsEqualTheHistory()
    {
        const QStringList history = filesBelow(dataPath("tensorflow/history"));
        QCOMPARE(history.size(), 12);
        for (int i = 0; i < 12; ++i) {
            const Run expected = runAt(history[i]);
            const Run folder =
                runOfFolder(dataPath(QString("tensorflow/entries/commit%1/rep%2").arg(i / 3 + 1).arg(i % 3 + 1)));
            QCOMPARE(valueLines(folder), valueLines(expected));
            QCOMPARE(folder.measurements.fingerprint(), expected.measurements.fingerprint());
            for (const char* name : {"history.tfrecord", "history.tfrecord.gz", "history.tfrecord.zlib"}) {
                const Reading records = readingOf(formatSample(name));
                QCOMPARE(problemsOf(records), "");
                QCOMPARE(records.runs.size(), 12U);
                QCOMPARE(valueLines(records.runs[i]), valueLines(expected));
                QCOMPARE(contextLines(records.runs[i]), contextLines(expected));
            }
        }
    }

    void everyTensorFlowFileOpens()
    {
        BENCHLENS_NEEDS_CORPUS();
        for (const QString& path : filesBelow(corpusPath("made/tensorflow"))) {
            const Reading reading = readFile(path);
            const bool isResult = !path.endsWith("stderr.log") && !path.endsWith("DiedBeforeClose");
            QVERIFY2(reading.problems.empty() == isResult && reading.runs.empty() != isResult, qPrintable(path));
        }
    }

    void publicTensorFlowFiles()
    {
        BENCHLENS_NEEDS_CORPUS();
        const QString consolePath = corpusPath("public/tensorflow/jackd_gpu_stdout.pbtxt");
        const double written = QString(contentOf(consolePath)).section("wall_time:", 1).section(u'\n', 0, 0).toDouble();
        const Run console = runAt(consolePath);
        QCOMPARE(samplesOf(console, benchmarkNames(console).value(0)), Samples{written});

        const QString summaryPath = corpusPath("public/tensorflow/perfzero_readme_summary.json");
        const QJsonObject file = parsedByQt(summaryPath);
        const Run summary = runAt(summaryPath);
        const QJsonValue result = file["benchmark_result"];
        QCOMPARE(samplesOf(summary, result["name"].toString()), Samples{result["wall_time"].toDouble()});
        QCOMPARE(summary.commit.id, file["benchmark_info"]["site_package_info"]["models"]["hash"].toString());
        QCOMPARE(summary.configuration.text("gpu.models").count(file["system_info"]["accelerator_model"].toString()),
                 2);
    }

    void otherFilesAreNoBenchmarkResults()
    {
        QVERIFY(readFile(dataPath("tensorflow/console/stderr.log")).isForeign);
        BENCHLENS_NEEDS_CORPUS();
        for (const char* folder : {"public/autotune", "public/steps"}) {
            for (const QString& path : filesBelow(corpusPath(folder))) {
                const Reading reading = readFile(path);
                QVERIFY2(reading.runs.empty() ? reading.isForeign
                                              : path.contains("/autotune/") && reading.runs.front().tuning,
                         qPrintable(path + problemsOf(reading)));
            }
        }
    }
};

BENCHLENS_SUITE(CorpusTest)
#include "corpus_test.moc"
