#include "formats/readings.h"
#include "results/units.h"
#include "sources/files/loading.h"
#include "support/files.h"
#include "support/suites.h"

using namespace benchlens;
using namespace benchlens::test;

namespace {

/// "commit day: benchmark metric=samples unit; ..." for each run, or else the problems.
QString tableDigest(const QByteArray& table, const QStringList& columns = {})
{
    const Reading reading = readBytes(table.toStdString(), "parse.csv", {.columns = columns});
    QStringList parts;
    for (const Run& run : reading.runs) {
        const Measurements& values = run.measurements;
        parts << run.commit.id << (run.startTime ? formatTime(*run.startTime).remove(" 00:00").chopped(4) : "");
        for (const Benchmark& benchmark : values.benchmarks()) {
            parts << u'[' + benchmark.name.text() + u']' << values.detail(benchmark).error;
            for (const Metric& metric : values.metrics(benchmark)) {
                parts << metric.name.text();
                for (const double sample : values.samples(metric))
                    parts << QString::number(sample);
                parts << (metric.sampleCount == 0
                              ? QString("%1 of %2").arg(values.value(metric)).arg(values.count(metric))
                              : "")
                      << values.meaning(metric).unit.label.text();
            }
        }
    }
    return reading.runs.empty() ? problemsOf(reading) : parts.join(u' ').simplified();
}

} // namespace

class TablesTest : public QObject
{
    Q_OBJECT

private slots:
    void spellingsGiveTheSameResult_data()
    {
        QTest::addColumn<QByteArray>("table");
        const auto add = [](const char* name, const char* table) { QTest::newRow(name) << QByteArray(table); };
        add("clean", "date,benchmark,time_ms\n2026-01-02,a,1.5\n2026-01-30,a,1234.5\n");
        add("tabs", "Date\tBenchmark\tTime (ms)\n2026/01/02\ta\t1.5\n2026/01/30\ta\t1234.5");
        add("German",
            "sep=;\nErgebnisse;;\n;;\nDATE;BENCHMARK;TIME [MS]\n02.01.2026;a;1,5\n\n30.01.2026;a;1.234,5\n;;\n");
        add("American",
            "Nightly, by commit\n\ndate, benchmark, Time/ms\n1/2/2026 12:00 AM, a, 1.5\n1/30/26, a, \"1,234.5\"\n");
        add("French", "date,benchmark,timeMs\n02/01/2026,a,\"1,5\"\n30/01/2026,a,\"1\xc2\xa0"
                      "234,5\"\n");
        add("words", "# made by a script\ndate,name,time\n\"Jan 2, 2026\",a,1.5 ms\ndate,name,time\nFri Jan 30 "
                     "01:00:00 2026 +0100,a,1.2345s\n");
        add("long",
            ",timestamp,benchmark,metric,value,unit\n0,1767312000,a,time,1.5,ms\n1,1769731200000,a,time,1234500,us\n");
        add("compact", "date,benchmark,rep,ms\n20260102,a,1,1.5\n30-Jan-2026,a,1,1234.5\n");
    }

    void spellingsGiveTheSameResult()
    {
        QFETCH(QByteArray, table);
        QCOMPARE(tableDigest(table), "2026-01-02 [a] wall_time 0.0015 s 2026-01-30 [a] wall_time 1.2345 s");
    }

    void columnsFindTheirRoles_data()
    {
        QTest::addColumn<QByteArray>("table");
        QTest::addColumn<QString>("digest");
        const auto add = [](const char* name, const char* table, const char* digest) {
            QTest::newRow(name) << QByteArray(table) << digest;
        };
        add("parameters", "benchmark,bytes,impl,run,seconds,peak_mb\na,8,x,1,1,5\na,8,x,2,2,6\na,16,y,1,3,7\n",
            "[a bytes=8 impl=x] wall_time 1 2 s peak 5e+06 6e+06 B [a bytes=16 impl=y] wall_time 3 s peak 7e+06 B");
        add("series", "commit,value\nc1,1\nc2,2\n", "c1 [parse] value 1 c2 [parse] value 2");
        add("one column", "latency_ms\n1\n2\n", "[latency] latency 0.001 0.002 s");
        add("summary", "name,mean_ms,stddev_ms,samples\na,2,0.1,30\n", "[a] wall_time 0.002 of 30 s");
        add("failure", "benchmark,ops/s\na,timeout\nb,NA\nc,5\n", "[a] timeout [b] [c] throughput 5 1/s");
        add("unknown headers", "Was,Wieviel\na,12\nb,13\n", "[a] wieviel 12 [b] wieviel 13");
        add("two times", "name,real_time_ms,elapsed_s\nx,10,3\n", "[x] wall_time 0.01 s elapsed_s 3 s");
        add("bits", "name,Bandwidth (Mb/s),disk_reads/s\nx,800,5\n", "[x] bandwidth 800 Mb/s disk_reads/s 5 reads/s");
        add("sweep", "name,qps,latency_ms\nx,100,1\nx,1000,4\n",
            "[x qps=100] latency 0.001 s [x qps=1000] latency 0.004 s");
        add("minutes", "name,elapsed\nbuild,1:02.5\n", "[build] wall_time 62.5 s");
        add("log", "timestamp,benchmark,s\n2026-01-02 10:00:01,a,1\n2026-01-02 10:00:09,b,2\n2026-01-03 10:00:01,a,3\n",
            "2026-01-02 10:00 [a] wall_time 1 s [b] wall_time 2 s 2026-01-03 10:00 [a] wall_time 3 s");
        add("setting", "commit,compiler,benchmark,ns\nc1,gcc 12,a,1\nc2,gcc 13,a,2\n",
            "c1 [a] wall_time 1e-09 s c2 [a] wall_time 2e-09 s");
    }

    void columnsFindTheirRoles()
    {
        QFETCH(QByteArray, table);
        QFETCH(QString, digest);
        QCOMPARE(tableDigest(table), digest);
    }

    void whatIsAmbiguousIsNamed()
    {
        const QByteArray dates = "date,benchmark,ms\n01/02/2026,a,1\n";
        BENCHLENS_CONTAINS(tableDigest(dates), "line 2: '01/02/2026' may begin with the day or with the month");
        QCOMPARE(tableDigest(dates, {"date:dmy=Date"}), "2026-02-01 [a] wall_time 0.001 s");
        BENCHLENS_CONTAINS(tableDigest("benchmark,ms\na,\"1,234\"\n"), "decimal mark or a thousands separator");
        BENCHLENS_CONTAINS(tableDigest("benchmark,ms\na,1.234\nb,\"2,5\"\n"), "decimal mark or a thousands separator");
        BENCHLENS_CONTAINS(tableDigest("benchmark,ms\na,1,5\nb,2,5\n"), "line 2: this row has 3 cells");
        BENCHLENS_CONTAINS(tableDigest("benchmark,ms\na,1\nb,2\nc,1.2.x\n"),
                           "line 4: expected a number in the column 'ms'");
        BENCHLENS_CONTAINS(tableDigest("benchmark,ms\na,1\n", {"value=Secs"}), "has no column 'Secs'");
        QCOMPARE(tableDigest("A,B,C\nx,4,7\n", {"benchmark=a", "value:us=B", "ignore=C"}), "[x] b 4e-06 s");
    }

    void hostsSideBySideAreVariants()
    {
        QCOMPARE(readingOf("name,host,time_ms\nsort,fast,1\nsort,slow,10\n").runs.at(1).variant(), "slow");
    }

    void aFolderKeepsOnlyPlainResults()
    {
        const Scratch scratch;
        scratch.write("results.csv", "benchmark,time_ms\na,1\n");
        scratch.write("settings.csv", "name,value\nrate,0.1\n");
        scratch.write("prices.csv", "date,price\n01/02/2026,3.25\n");
        scratch.write("training.csv", "epoch,loss,time\n1,0.5,12\n");
        scratch.write("compared.csv", "benchmark,metric,unit,base,other,ratio,verdict\na,wall_time,s,1,2,2,worse\n");
        const Loaded loaded = load({scratch.path()});
        QCOMPARE(loaded.runs.size(), 1U);
        QCOMPARE(loaded.passedOver.size(), 4);
        QVERIFY(loaded.problems.empty());
        QCOMPARE(load({scratch.path("settings.csv")}).runs.size(), 1U);
    }
};

BENCHLENS_SUITE(TablesTest)
#include "tables_test.moc"
