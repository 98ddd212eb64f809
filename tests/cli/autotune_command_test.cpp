#include "cli/program.h"
#include "support/files.h"
#include "support/suites.h"

#include <QCryptographicHash>
#include <QProcess>
#include <QTest>

using namespace benchlens::test;

namespace {

const QString oldDump = "xla/old.textproto";
const QString newDump = "xla/new.textproto";

QJsonArray opsOf(const QStringList& arguments)
{
    return program(QStringList("autotune") + arguments + QStringList{"--format", "json"}).json("ops").toArray();
}

/// For each op, the values of these keys.
QStringList linesOf(const QJsonArray& ops, const QStringList& keys)
{
    QStringList lines;
    for (const QJsonValue op : ops) {
        QStringList values;
        for (const QString& key : keys)
            values.append(op[key].isNull()    ? "-"
                          : op[key].isArray() ? op[key].toVariant().toStringList().join("; ")
                                              : op[key].toVariant().toString());
        lines.append(values.join(" | "));
    }
    return lines;
}

QStringList winnersOf(const QString& path)
{
    QStringList winners;
    for (const QJsonValue op : opsOf({"show", path})) {
        const QJsonValue winner = op["candidates"][op["winner"].toInt(-1)];
        winners.append(winner["backend"].toString() + u' ' + winner["config"].toString());
    }
    winners.sort();
    return winners;
}

/// Parses strictly, and gives nothing if that fails.
QByteArray protocEncoded(const QByteArray& text, const QString& type = "AutotuneResults")
{
    QProcess protoc;
    protoc.start("protoc", {"--encode=xla." + type, "-I", dataPath("../../proto"), "autotune.proto"});
    protoc.write(text);
    protoc.closeWriteChannel();
    return protoc.waitForFinished(-1) && protoc.exitCode() == 0 ? protoc.readAllStandardOutput() : QByteArray();
}

QByteArray entry(const QByteArray& hlo, const QByteArray& result, const QByteArray& rest = "device: 'D'")
{
    return "results { " + rest + " hlo: '" + hlo + "' result { " + result + " } }\n";
}

} // namespace

class AutotuneCommandTest : public QObject
{
    Q_OBJECT

private slots:
    void opsAreNamedAndCounted()
    {
        // 2 x 64 x 16 x 32; 2 x 5 x 8 x 2 x 4; 2 x 384 outputs x 36 weights each.
        QCOMPARE(linesOf(opsOf({"show", oldDump}), {"name", "kind", "flops"}),
                 (QStringList{"matmul f32 64x16x32 | matmul | 65536", "matmul f16 8x2x4 batch 5 | matmul | 640",
                              "conv forward f32 1x4x10x10 * 6x4x3x3 | conv | 27648",
                              "transpose f32 9x7 → f32 7x9 | transpose | -"}));
        QCOMPARE(opsOf({"show", oldDump}).at(2)["candidates"][0]["run_time"].toDouble(), 6.1);
        const QString table = program({"autotune", "show", oldDump}).out;
        BENCHLENS_CONTAINS(table.simplified(), "4.00 µs 0.0% 0.0164");
        QVERIFY(!table.contains("1.00 ns"));
    }

    void theWinnerFollowsEachTunersRule()
    {
        const QJsonArray ops = opsOf({"show", "xla/log.textproto"});
        QCOMPARE(linesOf(ops, {"winner", "near_tie", "flops"}),
                 (QStringList{"1 | true | -", "0 | false | -", "0 | false | -", "1 | true | 12000"}));
        QVERIFY(ops.at(1)["candidates"][0]["run_time"].isNull());
        QCOMPARE(ops.at(2)["candidates"][0]["failure"]["reference"], "cublas algorithm=2");
        QCOMPARE(ops.at(3)["candidates"][1]["config"], "algo_id=2 k2=5 k3=0");
    }

    void aLogThatNamesItsBackendIsBelieved()
    {
        const Scratch scratch;
        const QByteArray log =
            "logs { fusion_name: 'f' selected_backend: 'Triton' results { run_time { nanos: 5 } gemm {} } "
            "results { run_time { nanos: 90000 } triton { block_m: 8 } } }";
        QCOMPARE(winnersOf(scratch.write("log", log)), QStringList{"triton block_m=8"});
    }

    void theEncodingAndTheNameMakeNoDifference()
    {
        const Scratch scratch;
        const QString binary = scratch.write("binary.txtpb", protocEncoded(contentOf(dataPath(oldDump))));
        const auto contentOfOps = [](const QString& path) {
            QJsonArray ops;
            for (const QJsonValue each : opsOf({"show", path})) {
                QJsonObject op = each.toObject();
                op.remove("file");
                ops.append(op);
            }
            return ops;
        };
        QCOMPARE(contentOfOps(binary), contentOfOps(oldDump));
        QCOMPARE(
            contentOfOps(scratch.write("text.pb", "\xef\xbb\xbf" + contentOf(dataPath(oldDump)).replace("\n", "\r\n"))),
            contentOfOps(oldDump));
        BENCHLENS_CONTAINS(program({"autotune", "check", binary}).out, "it is binary, and its extension");
        const QString log =
            scratch.write("log", protocEncoded("logs { fusion_name: 'f' results { gemm {} } }", "AutotuningLogs"));
        QCOMPARE(linesOf(opsOf({"show", log}), {"name", "winner"}), QStringList{"f | 0"});
    }

    void aCutOffDumpKeepsItsCompleteEntries()
    {
        const Scratch scratch;
        for (const QByteArray& whole : {contentOf(dataPath(oldDump)), protocEncoded(contentOf(dataPath(oldDump)))}) {
            const QString path = scratch.write(whole.startsWith('#') ? "cut.txtpb" : "cut.pb", whole.chopped(30));
            QCOMPARE(opsOf({"show", path}).size(), 3);
            BENCHLENS_CONTAINS(program({"autotune", "show", path}).err, "cut off here, after 3 complete entries");
            QCOMPARE(program({"autotune", "check", path}).status, 1);
            QCOMPARE(program({"autotune", "diff", path, path, "--check"}).status, 2);
            QCOMPARE(program({"autotune", "merge", path, "-o", scratch.path("out.pb")}).status, 2);
        }
    }

    void theDiffSeesThroughSpellings()
    {
        QCOMPARE(linesOf(opsOf({"diff", oldDump, newDump}), {"name", "status", "match", "changes"}),
                 (QStringList{"matmul f32 64x16x32 | changed | hlo | block_m: 32 → 64",
                              "transpose f32 9x7 → f32 7x9 | removed | - | ", "reduce f32 9x7 → f32 9 | added | - | ",
                              "matmul f16 8x2x4 batch 5 | same | signature | ",
                              "conv forward f32 1x4x10x10 * 6x4x3x3 | same | hlo | "}));
        BENCHLENS_CONTAINS(program({"autotune", "diff", oldDump, newDump}).out, "-25.0%");
        QCOMPARE(program({"autotune", "diff", oldDump, newDump, "--check"}).status, 1);
        QCOMPARE(program({"autotune", "diff", oldDump, newDump, "--check", "--kind", "conv"}).status, 0);
        const QJsonValue fields = program({"machine", oldDump, newDump, "--format", "json"}).json("fields");
        QCOMPARE(objectWith(fields, "key", "gpu.clock").value("values"), (QJsonArray{"1.4 GHz", "1.41 GHz"}));
        QCOMPARE(objectWith(fields, "key", "gpu.l2_cache").value("differs"), false);
    }

    void severalPossibleMatchesAreAmbiguous()
    {
        const Scratch scratch;
        const QString two = scratch.write("two", entry("h", "gemm {}", "device: 'A'") +
                                                     entry("h", "gemm { algorithm: 1 }", "device: 'B'"));
        QCOMPARE(linesOf(opsOf({"diff", two, scratch.write("one", entry("h", "gemm {}"))}), {"status"}),
                 QStringList(3, "ambiguous"));
        QCOMPARE(linesOf(opsOf({"diff", two, two, two}), {"status"}), QStringList(2, "same"));
    }

    void cacheFoldersMatchByTheirKeys()
    {
        const Scratch scratch;
        const QString key = QCryptographicHash::hash("<key model='D', hlo='h', version=7>", QCryptographicHash::Sha256)
                                .toBase64(QByteArray::Base64UrlEncoding | QByteArray::OmitTrailingEquals);
        scratch.write("a/" + key + ".textproto", "triton { block_m: 16 }");
        scratch.write("a/-other.textproto", "gemm {\n}\n");
        scratch.write("a/tmp/half.textproto", "triton { block_m: ");
        scratch.write("b/" + key + ".textproto", "triton { block_m: 32 }");
        QCOMPARE(linesOf(opsOf({"diff", scratch.path("a"), scratch.path("b")}), {"name", "status"}),
                 (QStringList{key + " | changed", "-other | removed"}));
        const QString dump = scratch.write("dump", entry("h", "triton { block_m: 32 }", "device: 'D' version: 7"));
        QCOMPARE(program({"autotune", "diff", dump, scratch.path("b"), "--check"}).status, 0);
        QCOMPARE(program({"autotune", "check", scratch.path("a")}).status, 0);

        const QByteArray text = "key { target { device: '0f' hlo_fingerprint: 'ab' } } value { optimal_config { "
                                "backend: TRITON backend_config { triton { block_k: 8 } } } }";
        scratch.write("new/0f/ab.pb", protocEncoded(text, "AutotuneEntry"));
        QCOMPARE(winnersOf(scratch.path("new")), QStringList{"triton block_k=8"});
    }

    void theCheckFindsWhatXlaWouldRefuseOrMiss()
    {
        const Scratch scratch;
        const auto check = [&](const QByteArray& text, const QStringList& options = {}) {
            const Outcome outcome =
                program(QStringList{"autotune", "check", scratch.write("dump.txtpb", text)} + options);
            return QString::number(outcome.status) + outcome.out;
        };
        const QByteArray good = "version: 3\n" + entry("a", "gemm {}", "device: 'D' version: 45");
        QCOMPARE(check(good, {"--device", "D", "--entry-version", "45"}),
                 "0No fault found.\n1 entry will hit, and 0 entries will miss.\n");
        QVERIFY(check(good, {"--device", "E"}).startsWith(u'1'));
        BENCHLENS_CONTAINS(check(good, {"--entry-version", "46"}), "1 entry has entry version 45, not 46");
        BENCHLENS_CONTAINS(check(good + entry("b", "gemm {}", "device: 'D' version: 44")), "mixes entry versions");
        BENCHLENS_CONTAINS(check(good + good.mid(11)), "1 duplicate key");
        BENCHLENS_CONTAINS(check("version: 2\n" + good.mid(11)), "file version is 2, not 3");
    }

    void aMergeIsSortedAndStopsAtConflicts()
    {
        const Scratch scratch;
        const QByteArray slow = entry("b", "run_time { nanos: 9 } gemm { algorithm: 1 }");
        const QByteArray fast = entry("b", "run_time { nanos: 5 } gemm { algorithm: 2 }");
        const QByteArray shared = entry("a", "gemm {}");
        const QStringList merge = {"autotune", "merge", scratch.write("1", "version: 3 " + slow + shared),
                                   scratch.write("2", "version: 3 " + shared + fast), "-o"};
        const Outcome stopped = program(merge + QStringList{scratch.path("out.txtpb")});
        QCOMPARE(stopped.status, 1);
        BENCHLENS_CONTAINS(stopped.err, "1 has cublas algorithm=1, and 2 has cublas algorithm=2");
        QVERIFY(!QFile::exists(scratch.path("out.txtpb")));

        for (const auto& [policy, kept] : {std::pair("first", slow), {"last", fast}, {"fastest", fast}}) {
            QCOMPARE(program(merge + QStringList{scratch.path("out.txtpb"), "--on-conflict", policy}).status, 0);
            QCOMPARE(protocEncoded(contentOf(scratch.path("out.txtpb"))), protocEncoded("version: 3 " + shared + kept));
        }
        program(merge + QStringList{scratch.path("out.pb"), "--on-conflict", "last", "--device", "E"});
        QCOMPARE(contentOf(scratch.path("out.pb")),
                 protocEncoded(QByteArray("version: 3 " + shared + fast).replace("'D'", "'E'")));
    }

    void aMergeNeverDropsAFieldThatItDoesNotKnow()
    {
        const Scratch scratch;
        const QString text = scratch.write("text", "version: 3 " + entry("a", "triton { block_m: 8 newer_knob: 2 }"));
        QCOMPARE(winnersOf(text), QStringList{"triton block_m=8"});
        const Outcome refused = program({"autotune", "merge", text, "-o", scratch.path("out.pb")});
        QCOMPARE(refused.status, 2);
        BENCHLENS_CONTAINS(refused.err, "newer_knob");

        const QByteArray bytes = protocEncoded("version: 3 " + entry("a", "gemm {}")) + "\x48\x07"; // field 9
        const QString binary = scratch.write("binary", bytes);
        BENCHLENS_CONTAINS(program({"autotune", "merge", binary, "-o", scratch.path("out.txtpb")}).err,
                           "unknown field 9");
        program({"autotune", "merge", binary, "-o", scratch.path("out.pb")});
        QCOMPARE(contentOf(scratch.path("out.pb")), bytes);
    }

    void otherCommandsAndLookAlikesSayWhatAFileIs()
    {
        const Scratch scratch;
        BENCHLENS_CONTAINS(program({"autotune", "show", scratch.write("space", "config { block_m: 16 }")}).err,
                           "is a Triton search space");
        BENCHLENS_CONTAINS(program({"show", oldDump}).err, "see benchlens autotune");
        QCOMPARE(program({"compare", oldDump, newDump, "--check"}).status, 2);
        for (const auto& [view, text] :
             {std::pair("ranked", "winner"), {"scratch", "Pareto front"}, {"backends", "cudnn"}, {"time", "34.5 µs"}}) {
            program({"chart", "candidates", "xla/log.textproto", "--view", view, "-o", scratch.path("chart.svg")});
            BENCHLENS_CONTAINS(contentOf(scratch.path("chart.svg")), text);
        }
    }

    void publicFilesGiveTheirKnownCounts()
    {
        BENCHLENS_NEEDS_CORPUS();
        const QStringList lines =
            QString(contentOf(corpusPath("public/autotune-expected.tsv"))).split(u'\n', Qt::SkipEmptyParts);
        for (const QString& line : lines.mid(1)) {
            const QStringList expected = line.split(u'\t');
            if (expected[1].endsWith("ConfigsProto"))
                continue;
            const QJsonArray ops = opsOf({"show", corpusPath("public/autotune/" + expected[0])});
            std::array<qint64, 4> sums{}; // candidates, those with a time, nanoseconds, failures
            for (const QJsonValue op : expected[1].endsWith("Denylist") ? QJsonArray() : ops) {
                QVERIFY2(op["kind"] != "unknown" && (op["kind"] != "conv" || op["flops"].toDouble() > 0),
                         qPrintable(op["name"].toString()));
                for (const QJsonValue each : op["candidates"].toArray()) {
                    sums = {sums[0] + 1, sums[1] + each["run_time"].isDouble(),
                            sums[2] + qRound64(each["run_time"].toDouble() * 1e9),
                            sums[3] + each["failure"].isObject()};
                }
            }
            QCOMPARE(
                QString("%1 %2 %3 %4 %5 %6")
                    .arg(expected[0])
                    .arg(ops.size())
                    .arg(sums[0])
                    .arg(sums[1])
                    .arg(sums[2])
                    .arg(sums[3]),
                (QStringList{expected[0], expected[3], expected[4], expected[6], expected[7], expected[8]}.join(u' ')));
        }
    }

    void publicLogsAndDumpsAgree()
    {
        BENCHLENS_NEEDS_CORPUS();
        const auto file = [](const QString& name) { return corpusPath("public/autotune/" + name + ".textproto"); };
        QCOMPARE(winnersOf(file("scopex_gemm_logs")).size(), 46);
        QCOMPARE(winnersOf(file("scopex_gemm_logs")), winnersOf(file("scopex_gemm_results")));
        QCOMPARE(program({"autotune", "diff", file("xla_cache_2024-02_v3_triton"), file("xla_cache_2026-04_no_split_k"),
                          "--check"})
                     .status,
                 0);
    }

    void theGateDoesNotPassOnChoicesThatItCannotRead()
    {
        const Scratch scratch;
        // Version 3, and an entry whose result has only a field 99, of two bytes.
        const QByteArray dump = QByteArray::fromHex("0803 220d 0a0144 120148 1a05 9a0602 08");
        const Outcome binary = program(
            {"autotune", "diff", scratch.write("1.pb", dump + '\1'), scratch.write("2.pb", dump + '\2'), "--check"});
        QCOMPARE(binary.status, 1);
        BENCHLENS_CONTAINS(binary.out, "unknown_field_99: 0801 → 0802");
        const QString first = scratch.write("1.txt", entry("H", "newer { tile: 1 }"));
        QCOMPARE(
            program({"autotune", "diff", first, scratch.write("2.txt", entry("H", "newer { tile: 2 }")), "--check"})
                .status,
            2);
    }

    void aLogNamesItsWinnerInAnySpelling()
    {
        const Scratch scratch;
        const QByteArray log = "logs { fusion_name: 'f' selected_backend: '@' results { run_time { nanos: 10000 } "
                               "other { name: 'Cublas' } } "
                               "results { run_time { nanos: 50000 } other { name: 'CublasLt' } } "
                               "results { run_time { nanos: 90000 } other { name: 'BLOCK_LEVEL_EMITTER' } } }\n";
        QCOMPARE(winnersOf(scratch.write("a", QByteArray(log).replace('@', "CUBLASLT"))), QStringList{"cublaslt "});
        QCOMPARE(winnersOf(scratch.write("b", QByteArray(log).replace('@', "BlockLevelEmitter"))),
                 QStringList{"block_level_emitter "});
    }

    void anOptionOfAnotherActionIsRefused()
    {
        BENCHLENS_CONTAINS(program({"autotune", "show", oldDump, newDump, "--check"}).err, "show takes no --check");
        QCOMPARE(program({"autotune", "diff", oldDump, oldDump, "-o", "out.txt"}).status, 2);
    }
};

BENCHLENS_SUITE(AutotuneCommandTest)
#include "autotune_command_test.moc"
