#include "results/measurements_builder.h"
#include "results/metric_meaning.h"
#include "results/order_statistics.h"
#include "support/suites.h"

#include <QTest>

using namespace benchlens;

namespace {

struct Sample {
    const char* benchmark;
    const char* metric;
    double value;
    Bounds bounds;
};

Measurements built(std::initializer_list<Sample> samples)
{
    MeasurementsBuilder builder;
    for (const Sample& sample : samples)
        builder.addSample(builder.benchmark(Name(sample.benchmark)), Name(sample.metric), {}, sample.value,
                          sample.bounds);
    return std::move(builder).finish();
}

bool isOutOfBoundsWhenAppended(const Measurements& source)
{
    MeasurementsBuilder builder;
    builder.append(source);
    const Measurements copy = std::move(builder).finish();
    return copy.detail(*copy.primary(copy.benchmarks().front())).outOfBounds;
}

} // namespace

class MeasurementsTest : public QObject
{
    Q_OBJECT

private slots:
    void interleavedSamplesFindTheirMetric()
    {
        const Measurements all =
            built({{"a", "x", 1}, {"b", "y", 10}, {"a", "wall_time", 5}, {"a", "x", 4}, {"b", "y", 30}, {"a", "x", 2}});
        const Benchmark& a = *all.find(Name("a"));
        QCOMPARE(all.value(*all.find(a, Name("x"))), 2);
        QCOMPARE(all.count(*all.find(a, Name("x"))), 3);
        QCOMPARE(all.value(*all.primary(a)), 5);
        QCOMPARE(all.value(*all.primary(*all.find(Name("b")))), 20);
        QVERIFY(!all.find(a, Name("y")));
    }

    void theFingerprintFollowsNumbersNotOrder()
    {
        const size_t fingerprint = built({{"a", "x", 1}, {"b", "x", notANumber}}).fingerprint();
        QCOMPARE(built({{"b", "x", -notANumber}, {"a", "x", 1}}).fingerprint(), fingerprint);
        QVERIFY(built({{"a", "x", notANumber}, {"b", "x", 1}}).fingerprint() != fingerprint);
    }

    void eachSampleIsJudgedByItsOwnBounds()
    {
        QVERIFY(!isOutOfBoundsWhenAppended(built({{"a", "x", 1, {0, 2}}, {"a", "x", 5, {4, 6}}})));
        QVERIFY(isOutOfBoundsWhenAppended(built({{"a", "x", 3, {0, 2}}, {"a", "x", 5, {4, 6}}})));
    }

    void quantilesInterpolate()
    {
        const std::vector<double> sorted = sortedSamples(std::vector<double>{8, 1, 4, 2});
        QCOMPARE(quantileOfSorted(sorted, 0.25), 1.75);
        QCOMPARE(quantileOfSorted(sorted, 1), 8);
        QCOMPARE(median(sorted), 3);
        QCOMPARE(median(std::vector<double>{notANumber, 1, 2}), 2);
        QCOMPARE(median(std::vector<double>{9, notANumber, 1, 4, 2, 7}), 5.5);
        QVERIFY(std::isnan(median({})));
    }

    void runsThatShareTheirNamesStayIndependent()
    {
        Measurements first = built({{"a", "m", 1}, {"b", "m", 2}});
        Measurements second = built({{"a", "m", 3}, {"b", "m", 4}});
        first.shareWithLastRun();
        second.shareWithLastRun();
        QCOMPARE(first.benchmarks().data(), second.benchmarks().data());
        second.keepBenchmarks([](Name name) { return name == Name("b"); });
        second.summariseBeyond(0);
        QCOMPARE(first.benchmarks().size(), 2U);
        QCOMPARE(first.samples(*first.primary(first.benchmarks()[1])).front(), 2);
        QCOMPARE(second.value(*second.primary(second.benchmarks()[0])), 4);
    }
};

BENCHLENS_SUITE(MeasurementsTest)
#include "measurements_test.moc"
