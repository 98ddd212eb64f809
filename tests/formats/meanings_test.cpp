#include "formats/content_reading.h"
#include "formats/google/parameters.h"
#include "formats/metric_names.h"
#include "formats/tensorflow/conversion.h"
#include "results/measurements_builder.h"
#include "support/suites.h"

#include <QTest>

using namespace benchlens;

namespace {

QString meaningText(const MetricMeaning& meaning)
{
    return QStringList{directionKey(meaning.better), meaning.unit.label.text(), meaning.isExact ? "exact" : ""}
        .join(u' ')
        .simplified();
}

QString memberText(const FamilyMember& member)
{
    QStringList parts = {member.family};
    for (const Parameter& parameter : member.parameters)
        parts.append(parameter.name + u'=' + parameter.value);
    return parts.join(" | ");
}

QString meaningIn(const Run& run, const char* metric)
{
    const Metric* found = run.measurements.find(run.measurements.benchmarks().front(), Name(metric));
    return found ? meaningText(run.measurements.meaning(*found)) : "absent";
}

} // namespace

class MeaningsTest : public QObject
{
    Q_OBJECT
private slots:
    void namesSayWhatIsBetter()
    {
        const std::map<QString, QStringList> expected = {
            {"lower s", {"cpu_time"}},
            {"lower",
             {"us_per_example", "time_to_accuracy", "latency_ms_at_100_qps", "seconds_until_accuracy_75",
              "per_token_latency", "ms_per_time_step", "CYCLES", "cycles_per_byte", "val_loss", "error_rate",
              "top1_error", "L2 miss rate", "accuracy_loss"}},
            {"lower B exact", {"peakBytes", "max_bytes_used", "total_allocated_bytes", "net_heap_growth"}},
            {"lower exact",
             {"allocs_per_iter", "bytes_per_op", "INSTRUCTIONS", "CACHE-MISSES", "page_faults", "peak_memory_mb"}},
            {"higher B/s", {"bytes_per_second"}},
            {"higher 1/s", {"examples_per_sec", "tokens/s", "FOM: cycle ops per second"}},
            {"higher",
             {"MB/s",
              "GiB/s",
              "kilo_bytes_per_second",
              "items_per_ms",
              "ops/us",
              "accuracy_top_1",
              "qps_at_10_ms_latency",
              "Frames/WallTime",
              "bytes_per_cycle",
              "FLOPS",
              "gflops",
              "IPC",
              "instructions_per_cycle",
              "Recall",
              "precision",
              "memory_bandwidth",
              "mem_bw_gbps",
              "instructions_per_clock",
              "ns/day",

              "gflops_per_watt",
              "tokens_per_second_per_gpu"}},
            {"unknown",
             {"latency_throughput", "errors_per_second", "cache_misses/s", "loss_scale", "accuracy_drop",
              "cpu_time/wall_time", "score", "memory_efficiency", "time_to_failure", "total_flops", "flops_per_token",
              "latency_reduction", "cost_per_hour", "inverse_throughput", "per_thread"}},
            {"unknown exact", {"num_elements", "free_bytes", "Count"}},
        };
        for (const auto& [meaning, names] : expected) {
            for (const QString& name : names)
                QCOMPARE(name + ": " + meaningText(meaningOfName(Name(name))), name + ": " + meaning);
        }
    }

    void namesHoldParameters()
    {
        const auto parsed = [](const char* name) { return memberText(parseGoogleName(name)); };
        QCOMPARE(parsed("BM_Hash"), "BM_Hash");
        QCOMPARE(parsed("BM_Copy/bytes:4096/offset:1"), "BM_Copy | bytes=4096 | offset=1");
        QCOMPARE(parsed("BM_Fill<std::map<int, a/b>, 4>/100/threads:2"),
                 "BM_Fill | T1=std::map<int, a/b> | T2=4 | arg1=100 | threads=2");
        QCOMPARE(parsed("Fixture/Find<int>/n:8/-1/min_time:0.5/repeats:3/iterations:10/process_time/real_time"),
                 "Fixture/Find | T1=int | n=8 | arg2=-1");
        QCOMPARE(parsed("BM_Capture/std::sort/8k"), "BM_Capture/std::sort | arg1=8k");
        QCOMPARE(parsed("BM_Sort/8 #2"), "BM_Sort #2 | arg1=8");
    }

    void unitsConvertWithinADimension()
    {
        QCOMPARE(factorBetween(Unit::labelled("MiB"), Unit::labelled("kB")), 1048.576);
        QCOMPARE(factorBetween(Unit::labelled("tokens/s"), Unit::labelled("tokens/s")), 1.0);
        QVERIFY(!factorBetween(Unit::labelled("tokens/s"), Unit::perSecond()));
        QVERIFY(!factorBetween(Unit::megabytesPerSecond(), Unit::none()));
        QVERIFY(!factorBetween(Unit::bytes(), Unit::seconds()));
        QCOMPARE(formatValue(12500, Unit::labelled("tokens/s")), "12.5k tokens/s");
        QCOMPARE(formatValue(3, Unit::labelled("allocs/op")), "3 allocs/op");
        QCOMPARE(formatValue(1500, Unit::labelled("ms")), "1.50 s");
    }

    void repetitionsShowWhetherBytesAreARate()
    {
        const auto meaningOfBytes = [](int first, int second) {
            const QString row = R"({"name": "A", "real_time": %1, "cpu_time": %1, "time_unit": "ns", "bytes": %2})";
            const QString json = R"({"context": {"num_cpus": 1}, "benchmarks": [)" + row.arg(100).arg(first) + u',' +
                                 row.arg(125).arg(second) + "]}";
            return meaningIn(readBytes(json.toStdString(), "a").runs.at(0), "bytes");
        };
        QCOMPARE(meaningOfBytes(1000, 800), "higher");
        QCOMPARE(meaningOfBytes(1000, 1000), "lower exact");
        QCOMPARE(meaningOfBytes(1000, 900), "unknown");
    }

    void allocatorExtrasAreBytesWhateverFollows()
    {
        const Run run = readBytes("entry { name: 'a' extras { key: 'allocator_maximum_num_bytes_/gpu:0/free' value { "
                                  "double_value: 8 } } }",
                                  "a")
                            .runs.at(0);
        QCOMPARE(meaningIn(run, "allocator_maximum_num_bytes_/gpu:0/free"), "lower B exact");
    }

    void oneRunNeverPoolsTwoUnits()
    {
        const Run run = readBytes("entry { name: 'a' throughput: 5e6 }\n"
                                  "entry { name: 'a' throughput: 5 extras { key: 'allocator_maximum_num_bytes_cpu' "
                                  "value { double_value: 8 } } }",
                                  "a")
                            .runs.at(0);
        QCOMPARE(meaningIn(run, "throughput"), "higher");
        QCOMPARE(meaningIn(run, "throughput (MB/s)"), "higher MB/s");
    }

    void aSavedRunKeepsUnitsDirectionsAndParameters()
    {
        MeasurementsBuilder builder;
        const int benchmark = builder.benchmark(Name("decode[small]"));
        builder.setMember(benchmark, {"decode", {{"key", "small"}}});
        for (const double sample : {1, 2}) {
            builder.addSample(benchmark, Name("tokens"), {Unit::labelled("tokens/s"), Direction::Higher}, sample);
            builder.addSample(benchmark, Name("bytes"), {}, sample);
            builder.addSample(benchmark, throughputName(), {Unit::megabytesPerSecond(), Direction::Higher}, sample);
            builder.addSample(benchmark, Name("garbage"), {Unit::labelled("allocs/op"), Direction::Lower, true},
                              sample);
        }
        const Run run{.measurements = std::move(builder).finish()};
        for (const Encoding encoding : {Encoding::Json, Encoding::Text, Encoding::Binary}) {
            const QByteArray saved = std::get<Converted>(convertRun(run, {}, encoding, Secrets::Masked)).bytes;
            const Run read = readBytes(saved.toStdString(), "saved").runs.at(0);
            const Benchmark& only = read.measurements.benchmarks().front();
            QCOMPARE(memberText(read.measurements.memberOf(only)), "decode | key=small");
            QCOMPARE(only.metricCount, 4U);
            QVERIFY(read.measurements.detail(only).attributes.empty());
            QCOMPARE(meaningIn(read, "tokens"), "higher tokens/s");
            QCOMPARE(meaningIn(read, "bytes"), "unknown");
            QCOMPARE(meaningIn(read, "throughput"), "higher MB/s");
            QCOMPARE(meaningIn(read, "garbage"), "lower allocs/op exact");
        }
    }
};

BENCHLENS_SUITE(MeaningsTest)
#include "meanings_test.moc"
