#include "cli/program.h"
#include "support/suites.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

using namespace benchlens::test;

namespace {

/// A Google Benchmark report whose repetitions have slightly different times and the same counters.
QByteArray reportWithCounters(QJsonObject counters, int repetitions = 5)
{
    QJsonArray rows;
    counters["name"] = "BM_A/n:8";
    counters["time_unit"] = "ns";
    for (int repetition = 0; repetition < repetitions; ++repetition) {
        counters["real_time"] = 100 + 0.1 * repetition;
        rows.append(counters);
    }
    return QJsonDocument(QJsonObject{{"context", QJsonObject{{"num_cpus", 2}}}, {"benchmarks", rows}}).toJson();
}

QString verdictsIn(const Outcome& outcome)
{
    QStringList verdicts;
    for (const QJsonValue row : outcome.json("comparisons")[0]["rows"].toArray())
        verdicts.append(row["metric"].toString() + u' ' + row["verdict"].toString() +
                        (row["ratio"].isNull() ? " without ratio" : ""));
    verdicts.sort();
    return verdicts.join(", ");
}

QByteArray throughputEntry(double throughput, bool isInMegabytes)
{
    return "entry { name: 'op' throughput: " + QByteArray::number(throughput) +
           (isInMegabytes ? " extras { key: 'allocator_maximum_num_bytes_cpu' value { double_value: 8 } } }" : " }");
}

} // namespace

class MetricsTest : public QObject
{
    Q_OBJECT
private slots:
    void countersTripTheCheckByTheirDirection()
    {
        const Scratch scratch;
        scratch.write("a", reportWithCounters(
                               {{"allocs_per_iter", 1}, {"CYCLES", 300}, {"Recall", 0.98}, {"Frames/WallTime", 5}}));
        scratch.write("b", reportWithCounters(
                               {{"allocs_per_iter", 3}, {"CYCLES", 600}, {"Recall", 0.4}, {"Frames/WallTime", 10}}));
        const Outcome outcome = shell(scratch, "benchlens compare a b --metric all --check --format json");
        BENCHLENS_STATUS(outcome, 1);
        QCOMPARE(verdictsIn(outcome),
                 "CYCLES worse, Frames/WallTime better, Recall worse, allocs_per_iter worse, wall_time same");
    }

    void onlyCountsAndBytesNeedNoTest()
    {
        const Scratch scratch;
        scratch.write("a", reportWithCounters({{"fps", 60}, {"score", 60}, {"max_bytes_used", 60}}, 2));
        scratch.write("b", reportWithCounters({{"fps", 55}, {"score", 55}, {"max_bytes_used", 55}}, 2));
        QCOMPARE(verdictsIn(shell(scratch, "benchlens compare a b --metric all --format json")),
                 "fps unsure, max_bytes_used better, score unsure, wall_time same");
    }

    void aCheckNamesMetricsWithoutADirection()
    {
        const Scratch scratch;
        for (int commit = 0; commit < 12; ++commit)
            scratch.write("h/" + QString::number(commit), reportWithCounters({{"score", commit < 8 ? 10 : 20}}));
        for (const QString check : {"benchlens compare h/0 h/11 --check ", "benchlens history h --check "}) {
            const Outcome alone = shell(scratch, check + "--metric score");
            BENCHLENS_STATUS(alone, 2);
            BENCHLENS_CONTAINS(alone.err, "--direction 'score=lower'");
            const Outcome amongOthers = shell(scratch, check + "--metric all");
            BENCHLENS_STATUS(amongOthers, 0);
            BENCHLENS_CONTAINS(amongOthers.err, "--direction 'score=lower'");
            QCOMPARE(shell(scratch, check + "--metric score --direction score=lower").status, 1);
            QCOMPARE(shell(scratch, check + "--metric score --direction score=higher").status, 0);
        }
    }

    void unitsThatCannotBeConvertedAreNeverDivided()
    {
        const Scratch scratch;
        for (int commit = 0; commit < 20; ++commit)
            scratch.write("h/" + QString::number(commit), throughputEntry(commit < 10 ? 100 : 1e5, commit < 10));
        const Outcome compared = shell(scratch, "benchlens compare h/0 h/19 --metric throughput --format json");
        QCOMPARE(verdictsIn(compared), "throughput added without ratio, throughput removed without ratio");
        BENCHLENS_CONTAINS(compared.err, "cannot be converted");
        QCOMPARE(shell(scratch, "benchlens compare h/0 h/19 --metric throughput --check --allow-removed").status, 2);

        const Outcome history = shell(scratch, "benchlens history h --metric throughput --format json");
        BENCHLENS_CONTAINS(history.err, "The unit of throughput changes from MB/s to an unknown unit");
        QCOMPARE(history.json("series").toArray().size(), 2);
        for (const QJsonValue series : history.json("series").toArray()) {
            QCOMPARE(series["points"].toArray().size(), 10);
            QVERIFY(series["steps"].toArray().isEmpty());
        }
        QCOMPARE(shell(scratch, "benchlens show h --pool --metric throughput --format csv").out.count(",throughput,"),
                 2);
    }

    void unitsOfOneDimensionAreConverted()
    {
        const Scratch scratch;
        const QString entry =
            R"(entry { name: 'a' metrics { name: 'size' value: %1 } extras { key: 'benchlens_metrics' value { string_value: '[{"name": "size", "unit": "%2", "direction": "lower"}]' } } })";
        scratch.write("h/1", entry.arg(2048).arg("KiB").toUtf8());
        scratch.write("h/2", entry.arg(4).arg("MiB").toUtf8());
        QCOMPARE(shell(scratch, "benchlens compare h/1 h/2 --format json").json("comparisons")[0]["rows"][0]["ratio"],
                 2);
        QCOMPARE(shell(scratch, "benchlens history h --format json").json("series")[0]["points"][1]["value"], 4096);
        BENCHLENS_CONTAINS(shell(scratch, "benchlens show h --pool").out, "3.00 MiB");
    }

    void showGivesFamilyParametersAndDirection()
    {
        const Scratch scratch;
        scratch.write("a", reportWithCounters({}));
        const QJsonValue benchmark = shell(scratch, "benchlens show a --format json").json("runs")[0]["benchmarks"][0];
        QCOMPARE(benchmark["family"], "BM_A");
        QCOMPARE(benchmark["parameters"].toObject(), (QJsonObject{{"n", "8"}}));
        QCOMPARE(benchmark["metrics"][0]["direction"], "lower");
    }
};

BENCHLENS_SUITE(MetricsTest)
#include "metrics_test.moc"
