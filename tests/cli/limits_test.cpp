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

    void millionsOfEmptyEntriesAreRefused()
    {
        const Scratch scratch;
        scratch.write("entries", QByteArray::fromHex("0a030a0161").repeated(8'000'000));
        BENCHLENS_CONTAINS(capped(scratch, "gzip entries; benchlens show entries.gz").err,
                           "entries.gz: holds too many entries");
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
            BENCHLENS_CONTAINS(outcome.err, name + ": cannot be written");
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
