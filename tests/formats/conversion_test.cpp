#include "formats/readings.h"
#include "formats/tensorflow/conversion.h"
#include "sources/files/rereading.h"
#include "support/suites.h"

#include <QTest>

using namespace benchlens;
using namespace benchlens::test;

namespace {

constexpr auto encodings = {Encoding::Json, Encoding::Text, Encoding::Binary};

Converted converted(const Run& run, Encoding encoding, Secrets secrets = Secrets::Shown)
{
    return std::get<Converted>(convertRun(run, contentsOf(run), encoding, secrets));
}

} // namespace

class ConversionTest : public QObject
{
    Q_OBJECT

private slots:
    void theExtensionNamesTheEncoding()
    {
        QCOMPARE(encodingOfPath("a.b/run.JSON"), Encoding::Json);
        QCOMPARE(encodingOfPath("run.pbtxt"), Encoding::Text);
        QCOMPARE(encodingOfPath("run.pb"), Encoding::Binary);
        QVERIFY(!encodingOfPath("run.csv"));
    }

    void everyFieldSurvivesARoundTrip()
    {
        const Scratch scratch;
        const QStringList expected = fieldLines(runAt(dataPath("tensorflow/formats/all_fields.pb")));
        QVERIFY(expected.size() > 100);
        for (const QString suffix : {"json", "snake.json", "pbtxt", "pb"}) {
            for (const Encoding encoding : encodings) {
                const Converted there = converted(runAt(dataPath("tensorflow/formats/all_fields." + suffix)), encoding);
                QCOMPARE(there.losses, QStringList());
                const Converted back = converted(runAt(scratch.write("there", there.bytes)), Encoding::Binary);
                QCOMPARE(fieldLines(runAt(scratch.write("back", back.bytes))), expected);
            }
        }
    }

    void secretsAreWrittenOnlyWhenAsked()
    {
        const Run run = runAt(dataPath("tensorflow/formats/all_fields.pb"));
        for (const Encoding encoding : encodings) {
            QCOMPARE(converted(run, encoding).bytes.count("not-"), 2);
            const Converted masked = converted(run, encoding, Secrets::Masked);
            QCOMPARE(masked.bytes.count("not-"), 0);
            QCOMPARE(masked.losses, QStringList{"masked 2 values that look like secrets"});
            QCOMPARE(runIn(masked.bytes).configuration.text("env.HOME"), "/home/ci");
        }
    }

    void theFieldTreeMasksSecretsToo()
    {
        for (const QString suffix : {"json", "pbtxt", "pb"}) {
            const Run run = runAt(dataPath("tensorflow/formats/all_fields." + suffix));
            QCOMPARE(fieldLines(run, Secrets::Shown).filter("not-").size(), 2);
            QCOMPARE(fieldLines(run, Secrets::Masked).filter("not-"), QStringList());
            QCOMPARE(fieldLines(run, Secrets::Masked).filter("****").size(), 2);
        }
    }

    void otherSourcesKeepTheirValues()
    {
        const std::vector<Run> runs = {
            runAt(dataPath("google-benchmark/change.json")),
            runAt(dataPath("google-benchmark/edge.json")),
            runAt(dataPath("tensorflow/console/stdout_entries.pbtxt")),
            runAt(dataPath("tensorflow/perfzero/2025-01-02-10-00-00-123456/perfzero_summary.json")),
            runOfFolder(dataPath("tensorflow/entries/commit2/rep1")),
            readFile(dataPath("tensorflow/formats/history.tfrecord")).runs.at(5),
        };
        for (const Run& run : runs) {
            for (const Encoding encoding : encodings) {
                const Run copy = runIn(converted(run, encoding).bytes);
                QCOMPARE(valueLines(copy), valueLines(run));
                QCOMPARE(copy.commit.id, run.commit.id);
                QCOMPARE(copy.suite.text(), run.suite.text());
            }
        }
    }

    void aDeclaredBasisIsWrittenIntoTheTimes()
    {
        for (const TimeBasis& basis : {TimeBasis{1e-3}, TimeBasis{.isTotal = true}, TimeBasis{1e-9, true}}) {
            const Run run = runAt(dataPath("tensorflow/formats/cpu.pb"), {.timeBasis = basis});
            QCOMPARE(valueLines(runIn(converted(run, Encoding::Binary).bytes)), valueLines(run));
        }
    }

    void lossesAreNamed()
    {
        const Scratch scratch;
        const auto lossesOf = [&](const QByteArray& bytes, Encoding encoding) {
            return converted(readFile(scratch.write("run", bytes)).runs.at(0), encoding).losses.join(u'\n');
        };
        const QByteArray aggregates = contentOf(dataPath("google-benchmark/base_aggregates_only.json"));
        BENCHLENS_CONTAINS(lossesOf(aggregates, Encoding::Json), "just the median is kept");
        BENCHLENS_CONTAINS(lossesOf(aggregates, Encoding::Json), "no field for build.library_build_type");
        BENCHLENS_CONTAINS(lossesOf(report(R"({"name": "A", "real_time": 1, "cpu_time": 0})"), Encoding::Json),
                           "1 time of 0");
        const QByteArray field99 = formatSample("cpu.pb") + QByteArray::fromHex("980607");
        BENCHLENS_CONTAINS(lossesOf(field99, Encoding::Text), "only in a .pb file");
        QCOMPARE(lossesOf(field99, Encoding::Binary), "");
        BENCHLENS_CONTAINS(lossesOf(formatSample("gpu.pb").replace("GPUInfo", "TPUInfo"), Encoding::Json), "TPUInfo");
    }

    void gpusGetTensorFlowsPackage()
    {
        const Scratch scratch;
        const Run run =
            runAt(scratch.write("run", formatSample("gpu.json").replace("tensorflow.GPU", "org.scala.GPU")));
        for (const Encoding encoding : encodings)
            QCOMPARE(converted(run, encoding).bytes.count("type.googleapis.com/tensorflow.GPUInfo"), 2);
    }

    void whatNoParserWouldAcceptIsAProblem()
    {
        const Scratch scratch;
        const Run run = runAt(scratch.write("run", R"(entry { name: "a\377" iters: 1 })"));
        for (const Encoding encoding : encodings)
            BENCHLENS_CONTAINS(std::get<Problem>(convertRun(run, contentsOf(run), encoding, Secrets::Shown)).cause,
                               "UTF-8");
    }
};

BENCHLENS_SUITE(ConversionTest)
#include "conversion_test.moc"
