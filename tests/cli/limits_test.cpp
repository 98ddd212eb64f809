#include "cli/program.h"
#include "support/suites.h"

#include <QDir>
#include <QTest>

using namespace benchlens::test;

namespace {

/// With 2 GiB for data. A sanitizer reserves far more address space than that, so it goes without the cap.
Outcome capped(const Scratch& scratch, const QString& script)
{
#ifdef __SANITIZE_ADDRESS__
    return shell(scratch, script);
#else
    return shell(scratch, "ulimit -d 2097152; " + script);
#endif
}

void addRepetitiveFiles()
{
    const auto hex = QByteArray::fromHex;
    const auto add = [](const char* name, const QByteArray& before, const QByteArray& part, const QByteArray& after) {
        QTest::newRow(name) << before << part << after;
    };
    add("entries", {}, hex("0a030a0161"), {});
    add("entries in JSON", R"({"entry": [{"name": "a", "wallTime": 1})", ",{}", "]}");
    add("unknown fields in text", "entries { entry { name: 'a' } }\n", "x:1 ", {});
    add("autotune entries", hex("0803"), hex("220a0a01641201681a023200"), {});
    add("candidates in text", "logs { fusion_name: 'f' ", "results{}", "}");
    add("tensor strings", hex("08071200"), hex("4200"), {});
    add("context", R"({"benchmarks": [], "context": {"num_cpus": 1, "x": [0)", ",0", "]}}");
    add("PerfZero metrics", R"({"benchmark_result": {"name": "a", "metrics": [{})", ",{}", "]}}");
}

QByteArray reportOfManyNames()
{
    QByteArray rows;
    for (int number = 0; number < 150'000; ++number)
        rows += R"({"real_time": 1, "name": ")" + QByteArray::number(number) + "\"},";
    return R"({"context": {"num_cpus": 1}, "benchmarks": [)" + rows.chopped(1) + "]}";
}

} // namespace

class LimitsTest : public QObject
{
    Q_OBJECT

private slots:
    void endlessInputIsRefused()
    {
        const Scratch scratch;
        const Outcome bomb = capped(
            scratch,
            "head -c 16M /dev/zero | gzip > part; for i in $(seq 300); do cat part; done > bomb; benchlens show bomb");
        QCOMPARE(bomb.status, 2);
        BENCHLENS_CONTAINS(bomb.err, "bomb: expands past the limit of 1 GiB");
        BENCHLENS_CONTAINS(capped(scratch, "benchlens show /dev/zero").err, "larger than the limit of 1 GiB");
    }

    void aSmallFileOfMillionsOfPartsIsRefused_data()
    {
        QTest::addColumn<QByteArray>("before");
        QTest::addColumn<QByteArray>("part");
        QTest::addColumn<QByteArray>("after");
        addRepetitiveFiles();
    }

    void aSmallFileOfMillionsOfPartsIsRefused()
    {
        QFETCH(const QByteArray, before);
        QFETCH(const QByteArray, part);
        QFETCH(const QByteArray, after);
        const Scratch scratch;
        scratch.write("runs/many", before + part.repeated(8'000'000) + after);
        scratch.write("runs/sound.json", contentOf(dataPath("google-benchmark/base_n1.json")));
        const Outcome outcome = capped(scratch, "gzip -1 runs/many; benchlens show runs");
        BENCHLENS_CONTAINS(outcome.err, "many.gz: holds more than the limit of 4,000,000 fields");
        BENCHLENS_CONTAINS(outcome.out, "sound.json");
        QCOMPARE(outcome.status, 0);
    }

    void decompressingRaisesTheLimitOnText()
    {
        const Scratch scratch;
        scratch.write("padded", "entries { entry { name: 'a' wall_time: 1 } }" + QByteArray(160 << 20, ' '));
        BENCHLENS_CONTAINS(capped(scratch, "gzip -k1 padded; benchlens show padded.gz").err, "decompress it");
        BENCHLENS_CONTAINS(capped(scratch, "benchlens show padded").out, "1.00 s");
    }

    void runningOutOfMemoryIsSaid()
    {
#ifdef __SANITIZE_ADDRESS__
        QSKIP("A sanitizer does not start under a cap on memory.");
#endif
        const Scratch scratch;
        scratch.write("large", reportOfManyNames());
        // What the program needs to start differs between machines, so the caps rise from there until the work is done.
        scratch.write("small", contentOf(dataPath("google-benchmark/base_n1.json")));
        const auto under = [&](int mebibytes, const QString& file) {
            // With small stacks, since Qt waits for ever for a thread that it could not start.
            return shell(scratch, QString("ulimit -s 512 -d %1; timeout %2 benchlens compare %3 %3 --filter '^1$'")
                                      .arg(1024 * mebibytes)
                                      .arg(file == "small" ? 5 : 100)
                                      .arg(file));
        };
        int mebibytes = 32;
        while (mebibytes < 8192 && under(mebibytes, "small").status != 0)
            mebibytes += 32;
        int refusals = 0;
        for (Outcome outcome; (outcome = under(mebibytes += 32 + mebibytes / 2, "large")).status != 0; ++refusals) {
            BENCHLENS_CONTAINS(outcome.err, "there is not enough memory");
            QCOMPARE(outcome.status, 2);
            QVERIFY(mebibytes < 16384);
        }
        QVERIFY(refusals > 0);
    }

    void aTableShortensAnEndlessName()
    {
        const Scratch scratch;
        const QByteArray name(100000, 'n');
        scratch.write("long", "entry { name: '" + name + "' wall_time: 1 }");
        BENCHLENS_CONTAINS(shell(scratch, "benchlens show long").out, "nnn…nnn");
        BENCHLENS_CONTAINS(shell(scratch, "benchlens show long --format csv").out, name);
        for (const QString converted : {"long.pb", "long.json", "long.textproto"}) {
            const QString command = "benchlens convert long -o %1 && benchlens show %1 --format csv";
            BENCHLENS_CONTAINS(shell(scratch, command.arg(converted)).out, name);
        }
    }

    void deepNestingIsRefused()
    {
        const Scratch scratch;
        constexpr int depth = 200'000;
        const QList<QByteArray> inputs = {
            R"({"entries": {"entry": [{"name": "a", "x": )" + QByteArray(depth, '[') + QByteArray(depth, ']') + "}]}}",
            "entries { entry { name: 'a' " + QByteArray("x { ").repeated(depth) + QByteArray(depth + 2, '}'),
            "dtype: DT_VARIANT tensor_shape {} " + QByteArray("variant_val { tensors { ").repeated(depth),
            "version: 3 results { device: 'a' hlo: 'b' " + QByteArray("x { ").repeated(depth) +
                QByteArray(depth + 1, '}'),
            R"({"format": "benchlens-workspace", "view": )" + QByteArray(depth, '[')};
        for (const QByteArray& input : inputs) {
            scratch.write("deep", input);
            const Outcome outcome = capped(scratch, "benchlens machine deep");
            QCOMPARE(outcome.status, 2);
            QVERIFY2(outcome.err.contains(QRegularExpression("deep: .*(deep|recursion)")), qPrintable(outcome.err));
        }
    }

    void aFalseRecordLengthTakesNoMemory()
    {
        // A length of 2^62, with its right checksum.
        const Scratch scratch;
        scratch.write("records", QByteArray::fromHex("00000000000000407f85f000") + "data");
        const Outcome outcome = capped(scratch, "benchlens show records");
        QCOMPARE(outcome.status, 2);
        BENCHLENS_CONTAINS(outcome.err, "record 1");
    }

    void pipesAndDevicesInAFolderArePassedOver()
    {
        const Scratch scratch;
        scratch.write("runs/a.json", contentOf(dataPath("google-benchmark/base_n1.json")));
        const Outcome outcome = capped(scratch, "mkfifo runs/pipe; ln -s /dev/zero runs/device; benchlens show runs");
        QCOMPARE(outcome.status, 0);
        BENCHLENS_CONTAINS(outcome.err, "passed over 2 files");
    }

    void largeForeignFilesArePassedOver()
    {
        const Scratch scratch;
        scratch.write("runs/a.json", contentOf(dataPath("google-benchmark/base_n1.json")));
        scratch.write("runs/model.pt", "PK\x03\x04");
        scratch.write("runs/data.json", "{\"data\":[" + QByteArray("0,").repeated(30000000) + "0]}");
        const Outcome outcome =
            capped(scratch, "truncate -s 3G runs/model.pt; gzip -1 runs/data.json; benchlens show runs");
        BENCHLENS_CONTAINS(outcome.err, "passed over 2 files");

        scratch.write("runs/results.pb", "\x12");
        BENCHLENS_CONTAINS(capped(scratch, "truncate -s 3G runs/results.pb; benchlens show runs").err,
                           "results.pb: is larger than the limit");
    }

    void aFilterThatRunsAwayHidesNoRow()
    {
        const Scratch scratch;
        scratch.write("run", "entries { entry { name: '" + QByteArray(60, 'a') + "_b' wall_time: 1 } }");
        for (const QString command : {"show run", "show run --format json", "compare run run --check", "history run"}) {
            const Outcome outcome = shell(scratch, "benchlens " + command + " --filter '(a+)+b|_b$'");
            QCOMPARE(outcome.status, 2);
            BENCHLENS_CONTAINS(outcome.err, "would take too long");
        }
    }

    void aFullDiskLosesNothing()
    {
        const Scratch scratch;
        // The second is small enough to fail only when its buffer is flushed.
        for (const QString command :
             {"report :/examples/history -o out.html", "convert :/examples/before/run1.json -o out.json"}) {
            const QString name = command.section(u' ', -1);
            scratch.write(name, "the last one");
            const Outcome outcome = shell(scratch, "ulimit -f 1; benchlens " + command);
            QCOMPARE(outcome.status, 2);
            BENCHLENS_CONTAINS(outcome.err, name + ": cannot be written: there is no room");
            QCOMPARE(contentOf(scratch.path(name)), "the last one");
        }
        QCOMPARE(QDir(scratch.path()).entryList(QDir::Files | QDir::Hidden), (QStringList{"out.html", "out.json"}));
        BENCHLENS_CONTAINS(shell(scratch, "benchlens show :/examples/before > /dev/full").err, "No space left");
    }

    void aClosedPipeEndsQuietly()
    {
        const Scratch scratch;
        const Outcome outcome = shell(scratch, "benchlens show :/examples/history --format json | head -c 1");
        QCOMPARE(outcome.out, "{");
        QCOMPARE(outcome.err, "");
    }
};

BENCHLENS_SUITE(LimitsTest)
#include "limits_test.moc"
