#include "formats/readings.h"
#include "support/suites.h"

#include <QProcess>
#include <QScopeGuard>
#include <QStringEncoder>
#include <QTest>

#include <clocale>

using namespace benchlens;
using namespace benchlens::test;

namespace {

/// A file for each reader of text.
QByteArrayList textFiles()
{
    return {formatSample("all_fields.json"), formatSample("all_fields.pbtxt"),
            contentOf(dataPath("tensorflow/console/stdout_entries.pbtxt")),
            contentOf(dataPath("google-benchmark/edge.json")),
            contentOf(dataPath("tensorflow/perfzero/2025-01-02-10-00-00-123456/perfzero_summary.json"))};
}

QStringList everythingIn(const QByteArray& bytes)
{
    const Run run = runIn(bytes);
    return valueLines(run) + contextLines(run) + QStringList{QString::number(run.measurements.fingerprint())};
}

QByteArray encoded(const QByteArray& utf8, QStringConverter::Encoding encoding)
{
    return QStringEncoder(encoding, QStringConverter::Flag::WriteBom)(QString(utf8));
}

QByteArray zlibCompressed(const QByteArray& bytes)
{
    return qCompress(bytes).sliced(4); // Qt puts the length first
}

} // namespace

class EncodingsTest : public QObject
{
    Q_OBJECT

private slots:
    void everyEncodingGivesTheSameRun()
    {
        for (const QByteArray name : {"all_fields", "cc_no_commit", "cpu", "gpu"}) {
            for (const char* suffix : {".pb", ".pbtxt", ".snake.json"})
                QCOMPARE(everythingIn(formatSample(name + suffix)), everythingIn(formatSample(name + ".json")));
        }
        QCOMPARE(everythingIn(formatSample("gpu.defaults_intenums.json")), everythingIn(formatSample("gpu.json")));
    }

    void entriesInEveryEncoding()
    {
        const QStringList expected = {"a|2||", "a|wall_time|s||0.5"};
        QCOMPARE(valueLines(runIn(QByteArray::fromHex("0a0e 0a0161 1002 21000000000000e03f"))), expected);
        QCOMPARE(valueLines(runIn(R"(entry: < name: 'a', iters: 2, wall_time: 0.5 >)")), expected);
        QCOMPARE(valueLines(runIn(R"({"entry": [{"name": "a", "iters": "2", "wallTime": 0.5}]})")), expected);
        QCOMPARE(samplesOf(runIn(R"({"entry": [{"name": "a", "extras": {"entries": {"doubleValue": 3}}}]})"), "a",
                           "entries"),
                 Samples{3});
    }

    void windowsTextGivesTheSameRun()
    {
        for (const QByteArray& clean : textFiles()) {
            const QByteArray crlf = QByteArray(clean).replace("\n", "\r\n");
            QCOMPARE(everythingIn(crlf), everythingIn(clean));
            for (const auto encoding : {QStringConverter::Utf8, QStringConverter::Utf16LE, QStringConverter::Utf16BE})
                QCOMPARE(everythingIn(encoded(crlf, encoding)), everythingIn(clean));
        }
    }

    void compressionGivesTheSameRun()
    {
        for (const QByteArray& clean : textFiles() + QByteArrayList{formatSample("gpu.pb")})
            QCOMPARE(everythingIn(zlibCompressed(clean)), everythingIn(clean));
        const QByteArray gzip = formatSample("history.tfrecord.gz");
        QCOMPARE(readingOf(gzip + gzip).runs.size(), 24U);
    }

    void namesAndPathsNeedNotBeAscii()
    {
        const Scratch scratch;
        for (const QByteArray& content :
             {QByteArray(R"(entry { name: "größe/\346\227\245😀" wall_time: 2 })"),
              QByteArray(R"({"entry": [{"name": "größe/\u65e5\ud83d\ude00", "wallTime": 2}]})"),
              report(R"({"name": "größe/日😀", "real_time": 2, "time_unit": "s"})")}) {
            const Run run = runAt(scratch.write("données/結果 %1", content));
            QCOMPARE(run.name, "結果 %1");
            QCOMPARE(samplesOf(run, "größe/日😀"), Samples{2});
        }
    }

    void aDecimalCommaChangesNothing()
    {
        QList<QStringList> expected;
        for (const QByteArray& file : textFiles())
            expected.append(everythingIn(file));

        const Scratch scratch;
        if (QProcess::execute("localedef", {"-i", "de_DE", "-f", "ISO-8859-1", scratch.path("comma")}) != 0)
            QSKIP("no German locale can be built: install the package locales");
        qputenv("LOCPATH", scratch.path().toUtf8());
        const auto restore = qScopeGuard([] {
            std::setlocale(LC_NUMERIC, "C");
            QLocale::setDefault(QLocale::c());
            qunsetenv("LOCPATH");
        });
        QVERIFY(std::setlocale(LC_NUMERIC, "comma"));
        QCOMPARE(std::localeconv()->decimal_point, ",");
        QLocale::setDefault(QLocale(QLocale::German));

        for (const QByteArray& file : textFiles())
            QCOMPARE(everythingIn(file), expected.takeFirst());
        QCOMPARE(formatValue(1.5e-3, Unit::seconds()), "1.50 ms");
    }

    void whatANewerSchemaAddsIsANote_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("unknown");
        const auto add = [](const char* file, const char* known, const char* changed, const char* unknown) {
            QTest::addRow("%s %s", file, unknown) << formatSample(file).replace(known, changed) << unknown;
        };
        add("gpu.json", R"("target")", R"("future": {"a": [1, null]}, "target")", "future");
        add("gpu.json", "PYTHON_BENCHMARK", "QUANTUM", "QUANTUM");
        add("gpu.json", "tensorflow.GPUInfo", "acme.TPUInfo", "acme.TPUInfo");
        add("gpu.pbtxt", "target:", "future { a: 1 }\ntarget:", "future");
        add("gpu.pbtxt", "iters:", "laps: 3 iters:", "laps");
        add("gpu.pbtxt", "PYTHON_BENCHMARK", "QUANTUM", "QUANTUM");
        add("gpu.pbtxt", "tensorflow.GPUInfo", "acme.TPUInfo", "acme.TPUInfo");
    }

    void whatANewerSchemaAddsIsANote()
    {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, unknown);
        const Reading reading = readingOf(bytes);
        BENCHLENS_CONTAINS(problemsOf(reading), unknown);
        QCOMPARE(reading.problems[0].kind, Problem::Kind::Note);
        QCOMPARE(valueLines(reading.runs.at(0)), valueLines(runIn(formatSample("gpu.pb"))));
        QCOMPARE(reading.runs[0].configuration.text("cpu.model"), "AMD EPYC");
    }

    void unknownBinaryFieldsAreKept()
    {
        const Scratch scratch;
        const QByteArray field99AndType77 = QByteArray::fromHex("9806 07 50 4d");
        const Run run = runAt(scratch.write("run", formatSample("gpu.pb") + field99AndType77));
        QCOMPARE(valueLines(run), valueLines(runIn(formatSample("gpu.pb"))));
        QVERIFY(fieldLines(run).contains("unknown field 99=7"));
        QVERIFY(fieldLines(run).contains("benchmark_type=77"));
    }

    void gpusUnderAnyPackage()
    {
        // The new name is as long as the old one, so that the lengths in the binary file still hold.
        for (const char* name : {"gpu.json", "gpu.pbtxt", "gpu.pb"})
            QCOMPARE(everythingIn(formatSample(name).replace("tensorflow.GPU", "org.scala1.GPU")),
                     everythingIn(formatSample(name)));
    }

    void aKindCanBeForced()
    {
        for (const char* kind :
             {"autotune", "entries", "google-benchmark", "perfzero", "tensor", "test-results", "tfrecord"})
            QVERIFY2(fileKinds().contains(kind), kind);
        const QByteArray bare = R"(entry { name: "a" })";
        QVERIFY(readingOf(bare).isForeign);
        QCOMPARE(benchmarkNames(runIn(bare, {"entries"})), QStringList{"a"});
        for (const char* kind : {"google-benchmark", "perfzero", "tfrecord", "nonsense"}) {
            const Reading reading = readingOf(formatSample("gpu.pb"), {kind});
            QVERIFY2(reading.runs.empty() && reading.problems.size() == 1 && !reading.isForeign, kind);
        }
    }

    void lookalikesAreForeign()
    {
        const QByteArrayList files = {
            "# Results\n\n```\n" + report(R"({"name": "A", "real_time": 1, "time_unit": "s"})") + "```\n",
            "\n#\n# A script\n",
            "name: ci\non: push\n",
            R"({"name": "app", "entry": ["./main.js"]})",
            R"({"resourceType": "Bundle", "entry": [{"resource": {"name": "x"}}]})",
            R"({"benchmarks": [{"name": "another tool", "cpu_time": 1.5}]})",
            QByteArray::fromHex("0a0b 0a0161 1203416464 3a01ff"), // a graph: a node with a name and an op
            QByteArray::fromHex("89504e470d0a1a0a0000000d49484452"),
        };
        for (const QByteArray& bytes : files) {
            const Reading reading = readingOf(bytes);
            QVERIFY2(reading.isForeign && reading.runs.empty(), bytes.constData());
            BENCHLENS_CONTAINS(problemsOf(reading), "file: is no result file");
        }
    }
};

BENCHLENS_SUITE(EncodingsTest)
#include "encodings_test.moc"
