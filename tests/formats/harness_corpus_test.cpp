#include "formats/readings.h"
#include "results/order_statistics.h"
#include "sources/files/loading.h"
#include "support/files.h"
#include "support/suites.h"

using namespace benchlens;
using namespace benchlens::test;

namespace {

/// The kind that each folder of the corpus holds. Those of autotuners hold none of these.
QStringList kindsInFolder(const QString& folder)
{
    static const QHash<QString, QStringList> others = {
        {"google-benchmark-text", {"google-csv", "google-console"}},
        {"github-action-benchmark", {"github-action-benchmark", "custom-json"}},
        {"pytorch-v3", {"pytorch"}},
        {"histories", {"google-benchmark"}},
        {"tensorflow", {"test-results", "entries", "tfrecord", "perfzero", "google-benchmark"}},
        {"tensors", {"tensor"}}};
    return others.value(folder, {folder});
}

/// The name that Benchlens gives a metric, from the writer's in expected.tsv.
QString ownMetric(const QString& expected)
{
    static const QHash<QString, QString> names = {{"MB/s", "bytes_per_second"},
                                                  {"thrpt", "throughput"},
                                                  {"ops/sec", "throughput"},
                                                  {"samples_ts", "tokens_per_second"}};
    const QStringList times = {"time",      "ns/op",   "avgt", "sample",  "nv/cold/time/gpu",
                               "real_time", "ns/iter", "ns",   "latency", "samples_ns"};
    return times.contains(expected) ? "wall_time" : names.value(expected, expected);
}

} // namespace

class HarnessCorpusTest : public QObject
{
    Q_OBJECT

private slots:
    void spotValuesHold_data()
    {
        BENCHLENS_NEEDS_CORPUS();
        QTest::addColumn<QStringList>("row");
        const QStringList autotuners = {"triton", "tunableop", "kernel-tuner", "t4"};
        for (const QString& line :
             QString(contentOf(corpusPath("expected.tsv"))).split(u'\n', Qt::SkipEmptyParts).mid(1)) {
            if (!autotuners.contains(line.section(u'/', 1, 1)))
                QTest::newRow(qPrintable(line)) << line.split(u'\t');
        }
    }

    void spotValuesHold()
    {
        QFETCH(QStringList, row);
        const QString& note = row[8];
        const QString suite = note.startsWith("pkg ") || note.startsWith("suite ")
                                  ? note.section(u' ', 1).section(u';', 0, 0)
                                  : QString();
        const QString name = row[0].contains("/jmh/") ? row[1] + " mode=" + row[2] : row[1];
        const Runs runs = load({corpusPath(row[0])}).runs;
        const Run* run = nullptr;
        const Benchmark* benchmark = nullptr;
        for (const RunPtr& each : runs) { // the last run, and in it the first benchmark
            const auto all = each->measurements.benchmarks();
            const auto found = std::ranges::find_if(
                all, [&](const Benchmark& one) { return (one.name.text() + u' ').startsWith(name + u' '); });
            if (found != all.end() && (suite.isEmpty() || each->suite.text() == suite))
                std::tie(run, benchmark) = std::pair(each.get(), &*found);
        }
        QVERIFY(benchmark);
        const Measurements& values = run->measurements;
        if (row[2] == "-") {
            const BenchmarkDetail& detail = values.detail(*benchmark);
            QCOMPARE(benchmark->metricCount, 0U);
            QVERIFY(!(row[7] == "failed" ? detail.error : detail.skipReason).isEmpty());
            return;
        }
        const Metric* metric = values.find(*benchmark, Name(ownMetric(row[2])));
        QVERIFY(metric);
        QCOMPARE(values.count(*metric), row[3].toInt());
        QVERIFY2(std::abs(values.value(*metric) / row[4].toDouble() - 1) < 1e-7,
                 qPrintable(exactNumber(values.value(*metric))));
        QCOMPARE(directionKey(values.meaning(*metric).better), row[5]);
        QCOMPARE(values.meaning(*metric).unit.label.text(),
                 row[6] == "unknown" || row[6] == "as stored" ? QString() : row[6]);
        QCOMPARE(metric->sampleCount == 0, row[7].startsWith("stated") && row[3] != "1");
        if (note.contains("commit "))
            QVERIFY(run->commit.id.startsWith(note.section("commit ", -1)));
        if (note.contains(" means ") && !note.contains("1 fork(s)"))
            QVERIFY(std::abs(median(values.detail(*metric).processMeans) / note.section(u' ', -1).toDouble() - 1) <
                    1e-7);
    }

    void noFileIsTakenForAnotherKind()
    {
        BENCHLENS_NEEDS_CORPUS();
        for (const char* part : {"made", "public"}) {
            for (const QString& folder : QDir(corpusPath(part)).entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
                const Loaded loaded = folder == "histories" ? Loaded() : load({corpusPath(part) + u'/' + folder});
                for (const RunPtr& run : loaded.runs)
                    QVERIFY2(kindsInFolder(folder).contains(run->origin.kind),
                             qPrintable(run->origin.path + ": " + run->origin.kind));
            }
        }
    }
};

BENCHLENS_SUITE(HarnessCorpusTest)
#include "harness_corpus_test.moc"
