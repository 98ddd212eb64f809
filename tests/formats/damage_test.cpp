#include "formats/readings.h"
#include "support/suites.h"

#include <QTest>

using namespace benchlens;
using namespace benchlens::test;

namespace {

/// The samples of a part must be the first samples of the whole.
bool beginsTheSamplesOf(const Run& part, const Run& whole)
{
    for (const QString& benchmark : benchmarkNames(part)) {
        if (metricNames(part, benchmark) != metricNames(whole, benchmark))
            return false;
        for (const QString& metric : metricNames(part, benchmark)) {
            const Samples some = samplesOf(part, benchmark, metric);
            const Samples all = samplesOf(whole, benchmark, metric);
            for (qsizetype i = 0; i < some.size(); ++i) {
                if (exactNumber(some[i]) != exactNumber(all.value(i, -1)))
                    return false;
            }
        }
    }
    return !part.startTime || part.startTime == whole.startTime;
}

} // namespace

class DamageTest : public QObject
{
    Q_OBJECT

private slots:
    void damageIsNamedWithCauseAndPlace_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("start");
        const auto add = [](const QByteArray& bytes, const char* start) { QTest::newRow(start) << bytes << start; };
        add("", "the file is empty");
        add(contentOf(dataPath("google-benchmark/locale_thousands_lib171.json")),
            "line 7, column 22: the JSON is invalid: a number has a comma");
        add(report(R"({"name": "A", "iterations": 25,797,445})"),
            "line 4, column 32: the JSON is invalid: a number has a comma");
        add(report("", R"("num_cpus": 2, "executable": "C:\work\a.exe")"),
            "line 2, column 42: this string has a backslash");
        add(report(R"({"name": "A", "real_time": 1.2.3})"), "line 4, column 28: expected a number, not '1.2.3'");
        add(report(R"({"name": "A", "time_unit": "min"})"), "line 4, column 28: the time unit 'min'");
        add(report(R"({"real_time": 1})"), "line 4, column 1: this benchmark has no name");
        add(report(R"({"name": "A", "real_time": 1}, "time_unit": "s"})"), "line 4, column 32: expected an object");
        add("entry {\n name: \"Gr\xfc\"\n iters: 1\n}", "line 2: the text is not valid UTF-8");
        add("entry {\n name: \"a\"\n wall_time: 1,5\n}", "line 4, column 1: the text proto is invalid");
        add("entry {\n iters: 1\n}", "entry 1 has no name");
        add("{\"entries\": {\"entry\": [\n{\"name\": \"a\", \"iters\": 1.5}]}}",
            "line 2, column 24: expected a whole number");
        add("{\"entries\": {\"entry\": [\n{\"name\": \"a\"}", "line 2, column 14: the JSON is cut off");
        add("{\"entries\": {\"entry\": []}}\n{}", "line 2, column 1: more text follows");
        add(R"({"benchmark_result": {"name": "a", "wall_time": "1,5"}})", "wall_time is '1,5'");
        add(formatSample("entries_concatenated.pb").first(120), "byte 96: this binary BenchmarkEntries is cut off");
        add(formatSample("entries_concatenated.pb").first(20), "byte 0: this binary BenchmarkEntries is cut off");
        add(formatSample("history.tfrecord.gz").first(900), "byte 900: the compressed data is cut off");
    }

    void damageIsNamedWithCauseAndPlace()
    {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, start);
        const Reading reading = readingOf(bytes);
        BENCHLENS_CONTAINS(problemsOf(reading), "file: " + start);
        QCOMPARE(reading.problems[0].kind, Problem::Kind::Unreadable);
        QVERIFY(reading.runs.empty() && !reading.isForeign);
    }

    void missingAndHugeFilesAreRefused()
    {
        const Scratch scratch;
        BENCHLENS_CONTAINS(problemsOf(readFile(scratch.path("absent"))), "absent: cannot be opened");
        QVERIFY(QFile::resize(scratch.write("sparse", "x"), (qint64(1) << 30) + 1));
        BENCHLENS_CONTAINS(problemsOf(readFile(scratch.path("sparse"))), "limit of 1 GiB");
    }

    void everyByteOfARecordIsChecked()
    {
        const QByteArray file = formatSample("history.tfrecord");
        const qsizetype size = 12 + formatSample("cpu.pb").size() + 4;
        for (qsizetype at = size; at < 2 * size; ++at) {
            QByteArray bytes = file.first(3 * size);
            bytes[at] = static_cast<char>(bytes[at] ^ 1);
            const Reading reading = readingOf(bytes);
            QCOMPARE(reading.runs.size(), 1U);
            BENCHLENS_CONTAINS(problemsOf(reading), "record 2 fails its checksum");
            QCOMPARE(reading.problems[0].place.byte, size);
        }
    }

    void damagedCompressedDataIsRefused()
    {
        for (const char* name : {"history.tfrecord.gz", "history.tfrecord.zlib"}) {
            QByteArray bytes = formatSample(name);
            bytes[1000] = static_cast<char>(bytes[1000] ^ 1);
            BENCHLENS_CONTAINS(problemsOf(readingOf(bytes)), "the compressed data is damaged");
        }
    }

    void aCutGivesNoWrongNumber_data()
    {
        QTest::addColumn<int>("recognisedAfter"); // bytes; less than this may pass for a foreign file
        QTest::addColumn<int>("unnoticed");       // cuts that leave a valid file, between its top-level fields
        QTest::newRow("tensorflow/formats/all_fields.json") << 100 << 0;
        QTest::newRow("tensorflow/formats/all_fields.pb") << 60 << 10;
        QTest::newRow("tensorflow/formats/all_fields.pbtxt") << 80 << 40;
        QTest::newRow("tensorflow/formats/entries_concatenated.pb") << 5 << 7;
        QTest::newRow("tensorflow/formats/history.tfrecord") << 12 << 3;
        QTest::newRow("tensorflow/formats/history.tfrecord.gz") << 2 << 0;
        QTest::newRow("tensorflow/console/stdout_entries.pbtxt") << 60 << 24;
        QTest::newRow("tensorflow/perfzero/2025-01-02-10-00-00-123456/perfzero_summary.json") << 120 << 0;
        QTest::newRow("google-benchmark/base_n1.json") << 150 << 0;
    }

    void aCutGivesNoWrongNumber()
    {
        QFETCH(int, recognisedAfter);
        QFETCH(int, unnoticed);
        const QByteArray bytes = contentOf(dataPath(QTest::currentDataTag()));
        const std::vector<Run> whole = readingOf(bytes).runs;
        const qsizetype end = bytes.endsWith("}\n") ? bytes.size() - 1 : bytes.size();
        for (qsizetype size = 1; size < std::min<qsizetype>(end, whole.size() > 1 ? 6000 : end); ++size) {
            const Reading reading = readingOf(bytes.first(size));
            const QByteArray where = QByteArray::number(size) + " bytes: " + problemsOf(reading).toUtf8();
            QVERIFY2(!reading.isForeign || size < recognisedAfter, where);
            QVERIFY2(!reading.runs.empty() || !reading.problems.empty(), where);
            unnoticed -= reading.problems.empty();
            QVERIFY2(unnoticed >= 0, where);
            for (size_t i = 0; i < reading.runs.size(); ++i)
                QVERIFY2(beginsTheSamplesOf(reading.runs[i], whole.at(i)), where);
        }
    }

    void deepNestingIsRefused()
    {
        constexpr int depth = 200'000;
        const QByteArray lists = QByteArray(depth, '[') + QByteArray(depth, ']');
        const QByteArray blocks = QByteArray("a {").repeated(depth) + QByteArray(depth, '}');
        const QByteArrayList files = {
            R"({"entries": {"entry": []}, "x": )" + lists + "}",
            R"({"benchmark_result": {"x": )" + lists + "}}",
            report("", R"("num_cpus": 2, "x": )" + lists),
            report(R"({"name": "A", "real_time": 1, "x": )" + lists + "}"),
            R"(entries { entry { name: "a" } } )" + blocks,
            R"(entry { name: "a" iters: 1 )" + blocks + "}",
        };
        for (const QByteArray& bytes : files) {
            const Reading reading = readingOf(bytes);
            BENCHLENS_CONTAINS(problemsOf(reading), "limit of 100");
            QVERIFY(reading.runs.empty());
        }
        const QByteArray groups(depth, '\x7b'); // each opens a group in field 15
        BENCHLENS_CONTAINS(problemsOf(readingOf(formatSample("cpu.pb") + groups)), "byte 1722");
    }
};

BENCHLENS_SUITE(DamageTest)
#include "damage_test.moc"
