#include "cli/program.h"
#include "support/suites.h"

#include <QTest>

using namespace benchlens::test;

namespace {

QJsonObject rowOf(const Outcome& comparison, const QString& benchmark)
{
    return objectWith(comparison.json("comparisons")[0]["rows"], "benchmark", benchmark);
}

QJsonObject benchmarkOf(const Outcome& shown, const QString& name)
{
    return objectWith(shown.json("runs")[0]["benchmarks"], "name", name);
}

QJsonObject metricOf(const Outcome& shown, const QString& benchmark)
{
    return benchmarkOf(shown, benchmark).value("metrics")[0].toObject();
}

} // namespace

class AwkwardFilesTest : public QObject
{
    Q_OBJECT

private slots:
    void reportsJoinedIntoAListAreEachRead()
    {
        const Outcome outcome = inCase("reading/array", "benchlens compare base new --check --format json");
        BENCHLENS_STATUS(outcome, 1);
        for (const char* name : {"BM_Net", "BM_Disk"}) {
            QCOMPARE(rowOf(outcome, name)["verdict"], "worse");
            QVERIFY(std::abs(rowOf(outcome, name)["ratio"].toDouble() - 3) < 0.02);
        }
    }

    void aListOfTestResultsIsReadAndConverted()
    {
        const QString list = R"(echo '[{"entries": {"entry": [{"name": "a", "wallTime": 1}]}},
                                       {"entries": {"entry": [{"name": "a", "wallTime": 2}]}}' > all; )";
        const Outcome cut = shell(Scratch(), list + "benchlens show all --format json");
        QCOMPARE(cut.json("runs").toArray().size(), 2);
        BENCHLENS_CONTAINS(cut.err, "the list is cut off");
        const Outcome second = shell(
            Scratch(),
            list + "echo ] >> all; benchlens convert all --run 2 -o two.json && benchlens show two.json --format json");
        QCOMPARE(metricOf(second, "a")["value"], 2);
        QCOMPARE(second.err, "");
        BENCHLENS_CONTAINS(shell(Scratch(), R"(echo '[{"a": 1}]' > f; benchlens show f)").err, "is no result file");
    }

    void aSecondSetOfAggregatesIsKept()
    {
        const Outcome apart = inCase("reading/reruns", "benchlens show aggregates.json --format json");
        QCOMPARE(metricOf(apart, "BM_Hash")["aggregates"].toObject()["count"], 20);
        QCOMPARE(metricOf(apart, "BM_Hash #2")["value"].toDouble(), 200e-9);
        BENCHLENS_CONTAINS(apart.err, "warning: aggregates.json: joins the rows of several processes");

        // 20 samples around 100 with a deviation of 1, and 10 around 130 with one of 2.
        const Outcome pooled =
            inCase("reading/reruns",
                   R"(sed -E 's/(_time.: ?)200/\1130/g' aggregates.json > f; benchlens show f --format json)");
        const QJsonObject summary = metricOf(pooled, "BM_Hash")["aggregates"].toObject();
        QCOMPARE(summary["count"], 30);
        QCOMPARE(summary["mean"].toDouble() * 1e9, 110.0);
        QCOMPARE(summary["stddev"].toDouble() * 1e9, std::sqrt((19 * 1 + 9 * 4 + 20 * 100 + 10 * 400) / 29.0));
    }

    void aRerunUnderAFilterIsTheSameBenchmark()
    {
        const Outcome outcome =
            inCase("reading/reruns", "benchlens compare filtered.json plain.json --check --format json");
        BENCHLENS_STATUS(outcome, 0);
        QCOMPARE(rowOf(outcome, "BM_Sort")["n_base"], 7);
        BENCHLENS_CONTAINS(outcome.err, "pool as reruns");
    }

    void namesakesOfSeveralProgramsStayApart()
    {
        const Outcome outcome =
            inCase("reading/same-name", "benchlens compare base.json new.json --check --format json");
        BENCHLENS_STATUS(outcome, 1);
        QCOMPARE(rowOf(outcome, "BM_Insert")["verdict"], "worse");
        QCOMPARE(rowOf(outcome, "BM_Insert #3")["verdict"], "same");
    }

    void joinedProcessesGroupAlikeOnBothSides()
    {
        const Scratch scratch;
        const auto write = [&](const QString& name, int second) {
            const QString row = R"({"name": "A", "repetition_index": 0, "real_time": %1, "time_unit": "s"})";
            scratch.write(name, (R"({"benchmarks": [)" + row.arg(100) + u',' + row.arg(second) + "]}").toUtf8());
        };
        write("even", 100);
        write("uneven", 300);
        const Outcome slower = shell(scratch, "benchlens compare even uneven --check --format json");
        BENCHLENS_STATUS(slower, 1);
        QCOMPARE(rowOf(slower, "A")["ratio"], 1);
        QCOMPARE(rowOf(slower, "A #2")["ratio"], 3);
        BENCHLENS_STATUS(shell(scratch, "benchlens compare uneven even --check"), 0);
    }

    void aFailedDownloadFailsACheck()
    {
        const QString compare = "; benchlens compare base new --check";
        for (const QString name : {"b.json", "b.json.zst", "b.zip"}) {
            const Outcome outcome = inCase("reading/array", "cp base/* new; echo '<html>502' > new/" + name + compare);
            BENCHLENS_STATUS(outcome, 2);
            BENCHLENS_CONTAINS(outcome.err, name + ": holds a web page or XML");
        }
        BENCHLENS_STATUS(inCase("reading/array", "echo '<html>' | tee base/a.html > new/a.xml" + compare), 1);
    }

    void instancesOfOneNameStayApart()
    {
        const Scratch scratch;
        scratch.write("f", R"({"benchmarks": [
            {"name": "A/8", "family_index": 0, "per_family_instance_index": 0, "real_time": 1, "time_unit": "s"},
            {"name": "A/8", "family_index": 0, "per_family_instance_index": 1, "real_time": 1.1, "time_unit": "s"}]})");
        QCOMPARE(metricOf(shell(scratch, "benchlens show f --format json"), "A/8 #2")["value"], 1.1);
    }

    void aCustomAggregateIsComparedUnderItsOwnName()
    {
        const Outcome outcome =
            inCase("reading/custom-aggregate", "benchlens compare base.json new.json --check --format json");
        BENCHLENS_STATUS(outcome, 1);
        QCOMPARE(rowOf(outcome, "BM_Probe")["metric"], "wall_time_min");
        QCOMPARE(rowOf(outcome, "BM_Probe")["ratio"].toDouble(), 2.0);
        const Outcome unnamed = inCase("reading/custom-aggregate", "benchlens show unnamed.json --format json");
        QCOMPARE(metricOf(unnamed, "BM_Probe")["value"].toDouble(), 10e-9);
    }

    void aggregatesCountOnlyTheRepetitionsThatSucceeded()
    {
        const Outcome outcome = inCase("reading/failed-repetitions", "benchlens show a.json --format json");
        QCOMPARE(metricOf(outcome, "BM_A")["aggregates"].toObject()["count"], 2);
        QCOMPARE(benchmarkOf(outcome, "BM_A")["error"], "8 of 10 repetitions failed");
    }

    void threadedTimesAreConvertedOnlyWhereVersionsMeet()
    {
        for (const QString old : {"v171", "v185"}) {
            const Outcome outcome =
                inCase("reading/threads", "benchlens compare " + old + " v194 --check --format json");
            BENCHLENS_STATUS(outcome, 0);
            QVERIFY(std::abs(rowOf(outcome, "BM_Queue/threads:8")["ratio"].toDouble() - 1) < 0.02);
            BENCHLENS_CONTAINS(outcome.err, "1.8.5 or older were converted");
        }
        const Outcome alike = inCase("reading/threads", "benchlens compare v171 v185 --format json");
        QVERIFY(std::abs(rowOf(alike, "BM_Queue/threads:8")["base"].toDouble() - 12.5e-9) < 0.2e-9);
        const Outcome history =
            inCase("reading/threads", "mkdir h; mv v171 h/1; mv v194 h/2; benchlens history h --check");
        BENCHLENS_STATUS(history, 0);
        BENCHLENS_CONTAINS(history.err, "were converted");
    }

    void threadedRatesAreConverted()
    {
        // Four threads each handle an item a second, while asleep for half of it.
        const Scratch scratch;
        const QString report = R"({"context": {"num_cpus": 4, "library_version": "%1"}, "benchmarks": [
            {"name": "A/real_time/threads:4", "threads": 4, "real_time": %2, "time_unit": "s", "items_per_second": %3},
            {"name": "B/threads:4", "threads": 4, "real_time": %2, "time_unit": "s", "items_per_second": %4}]})";
        scratch.write("185", report.arg("v1.8.5", "0.25", "4", "2").toUtf8());
        scratch.write("190", report.arg("v1.9.0", "1", "1", "2").toUtf8());
        scratch.write("195", report.arg("v1.9.5", "1", "4", "8").toUtf8());
        for (const QString pair : {"185 190", "185 195", "190 195"}) {
            const QJsonArray rows = shell(scratch, "benchlens compare --metric all --format json " + pair)
                                        .json("comparisons")[0]["rows"]
                                        .toArray();
            QCOMPARE(rows.size(), 4);
            for (const QJsonValue row : rows)
                QCOMPARE(row["ratio"], 1);
        }
    }

    void aFitBelongsToItsOwnFamily()
    {
        for (const QString prepare : {"", "sed -i -E 's/\"family_index\": ?[0-9]+,//g' complexity.json; "}) {
            const Outcome outcome = inCase("reading", prepare + "benchlens show complexity.json --format json");
            const auto fitOf = [&](const char* name) {
                return benchmarkOf(outcome, name)["texts"].toObject()["complexity"].toString();
            };
            BENCHLENS_CONTAINS(fitOf("Tree/Find/64"), "× (1)");
            BENCHLENS_CONTAINS(fitOf("Tree/Sort/8"), "× N^2");
            QCOMPARE(fitOf("Tree/Clear"), "");
        }
    }

    void rawBytesInTextsAreReplaced()
    {
        for (const QString script : {"cp escape_in_error.json f", "cp latin1_label.json f",
                                     R"(tr '\033' '\001' < escape_in_error.json > f)"}) {
            const Outcome outcome = inCase("reading", script + "; benchlens show f --format json");
            BENCHLENS_STATUS(outcome, 0);
            QCOMPARE(metricOf(outcome, "BM_C")["value"].toDouble(), 30e-9);
            BENCHLENS_CONTAINS(outcome.err, "replaced control bytes");
        }
        const Outcome latin = inCase("reading", "benchlens show latin1_label.json --format json");
        BENCHLENS_CONTAINS(benchmarkOf(latin, "BM_B")["texts"].toObject()["label"].toString(), "\uFFFDs");
    }

    void quotedCountersAreNumbers()
    {
        const Outcome outcome = inCase("reading", "benchlens show quoted-counters.json --format json");
        QCOMPARE(benchmarkOf(outcome, "BM_X")["metrics"].toArray().size(), 7);
        QCOMPARE(objectWith(benchmarkOf(outcome, "BM_X")["metrics"], "name", "gflops")["samples"].toArray(),
                 (QJsonArray{60, 60}));
    }

    void twoBitAndFourBitTensors()
    {
        const auto valuesOf = [](const QString& script) {
            return inCase("reading", script + " --format json").json("values");
        };
        QCOMPARE(valuesOf("benchlens tensor show int2.pbtxt"), (QJsonArray{-2, 1, 0}));
        QCOMPARE(valuesOf("benchlens tensor show float4.pbtxt"), (QJsonArray{1, 1.5, -2}));
        const QString content =
            R"(echo 'dtype: %1 tensor_shape { dim { size: 3 } } tensor_content: "%2"' > f; benchlens tensor show f)";
        QCOMPARE(valuesOf(content.arg("DT_UINT2", R"(\003\002\000)")), (QJsonArray{3, 2, 0}));
        QCOMPARE(valuesOf(content.arg("DT_FLOAT4_E2M1FN", R"(\007\001\017)")), (QJsonArray{6, 0.5, -6}));
    }

    void theNewAutotuneFormatIsRead()
    {
        const Outcome text = inCase("autotune", "benchlens autotune show new_dump.textproto --format json");
        QCOMPARE(text.json("ops").toArray().size(), 2);
        QCOMPARE(QString(text.out).replace("new_dump.textproto", "new_dump.pb"),
                 inCase("autotune", "benchlens autotune show new_dump.pb --format json").out);

        const QString addFailure =
            R"(sed -i 's/^  hlo_text/failed_configs { config { backend: CUDNN } kind: WRONG_RESULTS message: "off" } &/' new_log.textproto; )";
        const QJsonValue op =
            inCase("autotune", addFailure + "benchlens autotune show new_log.textproto --format json").json("ops")[0];
        QCOMPARE(op["candidates"][op["winner"].toInt(-1)]["backend"], "triton");
        QCOMPARE(op["candidates"][1]["run_time"].toDouble(), 20e-6);
        QCOMPARE(op["candidates"][2]["failure"]["kind"], "WRONG_RESULTS");
        BENCHLENS_CONTAINS(inCase("autotune", "benchlens autotune diff new_log.textproto new_dump.pb").out,
                           "1 added, 1 same");
    }

    void theNewAutotuneFormatNeedsItsFlag()
    {
        const Outcome outcome = inCase("autotune", "benchlens autotune check new_dump.pb");
        BENCHLENS_STATUS(outcome, 1);
        BENCHLENS_CONTAINS(outcome.out, "--xla_gpu_use_new_autotune_cache_format");
        QCOMPARE(inCase("autotune", "benchlens autotune check new_dump.pb --new-cache-format").status, 0);
    }

    void anEntryWithoutAVersionCollidesWithEveryVersion()
    {
        const QString merge = "benchlens autotune merge unversioned.textproto versioned.textproto -o m.textproto ";
        const Outcome stopped = inCase("autotune", merge + "; echo $?; ls");
        QVERIFY2(stopped.out.startsWith("1\n") && !stopped.out.contains("m.textproto"), qPrintable(stopped.out));
        const Outcome last = inCase("autotune", merge + "--on-conflict last && cat m.textproto");
        QVERIFY2(last.out.count("results {") == 1 && last.out.contains("algorithm: 7"), qPrintable(last.out));
        const Outcome agreed = inCase("autotune", "sed -i 's/algorithm: 7/algorithm: 1/' versioned.textproto; " +
                                                      merge + "&& cat m.textproto");
        QVERIFY2(agreed.out.count("results {") == 1 && !agreed.out.contains("version: 45"), qPrintable(agreed.out));
    }
};

BENCHLENS_SUITE(AwkwardFilesTest)
#include "awkward_files_test.moc"
