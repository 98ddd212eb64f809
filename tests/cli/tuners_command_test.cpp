#include "cli/program.h"
#include "support/files.h"
#include "support/suites.h"

#include <QTest>

using namespace benchlens::test;

namespace {

Outcome tuningJson(const QStringList& arguments)
{
    return program(QStringList("autotune") + arguments + QStringList{"--format", "json"});
}

/// A log in which op i has the given microseconds for block_m of 16, 32 and so on.
QByteArray tiledLog(const QList<QList<int>>& ops)
{
    QByteArray log;
    for (int op = 0; op < ops.size(); ++op) {
        log += "logs { fusion_name: 'f" + QByteArray::number(op) + "' ";
        for (int tile = 0; tile < ops[op].size(); ++tile)
            log += "results { run_time { nanos: " + QByteArray::number(ops[op][tile] * 1000) +
                   " } triton { block_m: " + QByteArray::number(16 << tile) + " } } ";
        log += "}\n";
    }
    return log;
}

} // namespace

class TunersCommandTest : public QObject
{
    Q_OBJECT

private slots:
    void theCorpusWinnersHold_data()
    {
        BENCHLENS_NEEDS_CORPUS();
        QTest::addColumn<QStringList>("row");
        const QStringList tuners = {"triton", "tunableop", "kernel-tuner", "t4"};
        for (const QString& line : QString(contentOf(corpusPath("expected.tsv"))).split(u'\n')) {
            if (tuners.contains(line.section(u'/', 1, 1)))
                QTest::newRow(qPrintable(line)) << line.split(u'\t');
        }
    }

    void theCorpusWinnersHold()
    {
        QFETCH(QStringList, row);
        const QJsonValue op = tuningJson({"show", corpusPath(row[0])}).json("ops")[0];
        QCOMPARE(op["direction"].toString(), row[5]);
        QCOMPARE(op["winner"].isNull(), row[5] == "unknown");
        const QJsonValue candidate = op["candidates"][op["winner"].toInt(0)];
        const char* key = row[2] == "score" ? "score" : row[7] == "median of samples" ? "median" : "run_time";
        QVERIFY(std::abs(candidate[key].toDouble() / row[4].toDouble() - 1) < 1e-7);
    }

    void aRealLogHasTwoCausesOfFailureAndJoinsItsDump()
    {
        BENCHLENS_NEEDS_CORPUS();
        const Outcome shown = tuningJson({"show", corpusPath("public/autotune/scopex_gemm_logs.textproto"),
                                          corpusPath("public/autotune/scopex_gemm_results.textproto"), "--top", "1"});
        QCOMPARE(shown.json("ops")[0]["flops"].toDouble(), 2.0 * 632 * 632 * 632);
        const QJsonValue causes =
            tuningJson({"failures", corpusPath("public/autotune/scopex_gemm_logs.textproto")}).json("failures");
        QCOMPARE(causes.toArray().size(), 2);
        QCOMPARE(causes[0]["count"].toInt(), 38);
        QCOMPARE(causes[1]["count"].toInt(), 18);
    }

    void theCostliestOpComesFirstWithItsShare()
    {
        const Scratch scratch;
        const QString log = scratch.write("log", tiledLog({{100, 200}, {900, 300}}));
        QCOMPARE(tuningJson({"show", log}).json("ops")[0]["name"], "f0");
        const QJsonArray top = tuningJson({"show", log, "--top", "1"}).json("ops").toArray();
        QCOMPARE(top.size(), 1);
        QCOMPARE(top[0]["name"], "f1");
        QCOMPARE(top[0]["share"].toDouble(), 0.75);
    }

    void theShortlistCoversMostOpsFirst()
    {
        const Scratch scratch;
        const QString log = scratch.write("log", tiledLog({{100, 104, 300}, {300, 100, 300}, {300, 300, 100}}));
        const QString lines = program({"autotune", "shortlist", log}).out.simplified();
        BENCHLENS_CONTAINS(lines, "triton block_m=32 2 2 triton block_m=64 1 3");
        // The first tile is good for the most ops, and yet the other two do without it.
        const QList<int> a = {100, 100, 300};
        const QList<int> b = {100, 300, 100};
        const QString overlapping =
            scratch.write("overlapping", tiledLog({a, a, b, b, {300, 100, 300}, {300, 300, 100}}));
        QCOMPARE(tuningJson({"shortlist", overlapping}).json("shortlist").toArray().size(), 2);
        QCOMPARE(tuningJson({"parameters", log, "--filter", "f0"}).json("near_best").toInt(), 2);
    }

    void slowerWinnersTripTheCheckOnlyWithAThreshold()
    {
        const Scratch scratch;
        const QStringList diff = {"autotune", "diff", scratch.write("a", tiledLog({{100, 200}})),
                                  scratch.write("b", tiledLog({{300, 600}})), "--check"};
        QCOMPARE(program(diff).status, 0);
        BENCHLENS_CONTAINS(program(diff).out, "same, slower");
        QCOMPARE(program(diff + QStringList{"--threshold", "10"}).status, 1);
        QCOMPARE(program(diff + QStringList{"--threshold", "250"}).status, 0);
    }

    void aWholeNumberWithAPointIsTheSameChoice()
    {
        const Scratch scratch;
        const QString own = dataPath("tuners/t4.json");
        const QByteArray pointed = contentOf(own).replace("\"tile\": 16", "\"tile\": 16.0");
        QVERIFY(pointed != contentOf(own));
        QCOMPARE(program({"autotune", "diff", own, scratch.write("t4.json", pointed), "--check"}).status, 0);
    }

    void tunableOpFilesAreCheckedAndMerged()
    {
        const Scratch scratch;
        const QString own = dataPath("tuners/tunableop.csv");
        const QJsonValue op = tuningJson({"show", own}).json("ops")[0];
        QCOMPARE(op["flops"].toDouble(), 2.0 * 100 * 200 * 50);
        QCOMPARE(op["candidates"][0]["run_time"].toDouble(), 2e-6);

        const QString oldMac = scratch.write("mac.csv", contentOf(own).replace('\n', '\r'));
        BENCHLENS_CONTAINS(tuningJson({"show", oldMac}).err, "carriage return");
        QCOMPARE(tuningJson({"show", scratch.write("windows.csv", contentOf(own).replace("\n", "\r\n"))}).status, 0);

        const QString newer = scratch.write("newer.csv", contentOf(own).replace("604", "700"));
        QCOMPARE(tuningJson({"check", own, "--like", own}).json("hits").toInt(), 2);
        QCOMPARE(tuningJson({"check", own, "--like", newer}).json("misses").toInt(), 2);
        BENCHLENS_CONTAINS(program({"autotune", "merge", own, newer, "-o", scratch.path("no.csv")}).err,
                           "HIP_VERSION is 700, not 604");

        const QString faster = scratch.write("faster.csv", contentOf(own).replace("_22,0.5", "_33,0.25"));
        const QStringList merge = {"autotune", "merge", own, faster, "-o", scratch.path("all.csv")};
        QCOMPARE(program(merge).status, 1);
        QCOMPARE(program(merge + QStringList{"--on-conflict", "fastest"}).status, 0);
        QCOMPARE(program({"autotune", "diff", faster, scratch.path("all.csv"), "--check"}).status, 0);
    }

    void arraysAreReadInTheirOwnOrderAndNeverUnpickled()
    {
        QCOMPARE(program({"tensor", "show", "tensors/fortran_big_endian.npy", "--format", "json"}).json("values"),
                 QJsonValue(QJsonArray{0, 1, 2, 3, 4, 5}));
        BENCHLENS_CONTAINS(program({"tensor", "show", "cases/objects.npy"}).err, "pickled");
    }

    void namedTensorsCompareByNameWorstFirst()
    {
        const Outcome diff = program(
            {"tensor", "diff", "tensors/named.npz", "tensors/named.safetensors", "--check", "--format", "json"});
        QCOMPARE(diff.status, 1);
        const QJsonValue tensors = diff.json("tensors");
        // (3, 4) against (4, 3), and then (1, 2) as float32 against bfloat16.
        QCOMPARE(tensors[0]["name"], "logits");
        QCOMPARE(tensors[0]["relative_l2"].toDouble(), std::sqrt(2.0) / 5);
        QCOMPARE(tensors[0]["cosine"].toDouble(), 24.0 / 25);
        QCOMPARE(tensors[0]["min_atol"].toDouble(), 1 - 1e-5 * 3);
        QCOMPARE(tensors[1]["verdict"], "equal");
    }

    void toleranceCanSuitTheDtype()
    {
        const Scratch scratch;
        const QByteArray shape = " tensor_shape { dim { size: 1 } } ";
        const auto statusAgainst = [&](const QByteArray& exact, const QStringList& options) {
            const QString one = scratch.write("a", "dtype: DT_BFLOAT16" + shape + "half_val: 16256");
            const QString reference = scratch.write("b", "dtype: DT_FLOAT" + shape + "float_val: " + exact);
            return program(QStringList{"tensor", "diff", one, reference, "--check"} + options).status;
        };
        QCOMPARE(statusAgainst("1.003", {}), 1);
        QCOMPARE(statusAgainst("1.003", {"--suit-dtype"}), 0);
        QCOMPARE(statusAgainst("1.1", {"--suit-dtype"}), 1);
    }

    void aMaskDoesNotWidenTheTolerance()
    {
        const Scratch scratch;
        const QByteArray head = "dtype: DT_FLOAT tensor_shape { dim { size: 5 } } float_val: ";
        QCOMPARE(program({"tensor", "diff", scratch.write("a", head + "[0, 0, -1e9]"),
                          scratch.write("b", head + "[1, 2, -1e9]"), "--check", "--suit-dtype"})
                     .status,
                 1);
    }

    void anArrayThatCannotBeReadNeverPasses()
    {
        QCOMPARE(program({"tensor", "diff", "cases/objects.npy", "cases/objects.npy", "--check"}).status, 1);
    }
};

BENCHLENS_SUITE(TunersCommandTest)
#include "tuners_command_test.moc"
