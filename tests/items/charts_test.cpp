#include "base/text.h"
#include "items/charts/comparison_charts.h"
#include "items/charts/extent.h"
#include "items/charts/results_chart.h"
#include "items/charts/scaling_chart.h"
#include "items/charts/ticks.h"
#include "items/short_names.h"
#include "support/made_runs.h"
#include "support/suites.h"

#include <QTest>

using namespace benchlens;
using namespace benchlens::test;

namespace {

QString tickLabels(const ChartAxis& axis, double low, double high)
{
    QStringList labels;
    for (const Tick& tick : ticksFor(axis, low, high, 5))
        labels.append(tick.label);
    return labels.join(", ");
}

QStringList rowLabels(const Chart& chart)
{
    QStringList labels;
    for (const ChartRow& row : chart.rows)
        labels.append(row.label + ": " + row.remark);
    return labels;
}

ComparedRows comparedRows(const std::vector<Measured>& base, const std::vector<Measured>& other)
{
    return ComparedRows::select(
        {std::make_shared<Comparison>(compare({"old", {sharedRun(base)}}, {"new", {sharedRun(other)}, 1}))}, {});
}

} // namespace

class ChartsTest : public QObject
{
    Q_OBJECT

private slots:
    void longLabelsGetMoreRoom()
    {
        const auto tickCount = [](const QString& label) {
            const ChartAxis axis{.scale = ChartAxis::Scale::Items, .itemLabel = [&](int) { return label; }};
            return ticksFor(axis, -0.3, 8.3, 9).size();
        };
        QCOMPARE(tickCount("1a2b3c4"), 9U);
        QCOMPARE(tickCount("candidate_build.json"), 5U);
    }

    void longNamesKeepWhatTellsThemApart()
    {
        const QStringList names = {"BM_Dot<Eigen::Tensor<float, 2>, Fast>/8/real_time",
                                   "BM_Dot<Eigen::Tensor<double, 2>, Fast>/9/real_time", "BM_Short/1"};
        const auto within = [&](qsizetype length, const QString& name) {
            return ShortNames(names).of(name, [&](const QString& label) { return label.size() <= length; });
        };
        QCOMPARE(within(20, names[0]), "BM_Dot…<float, 2…/8…");
        QCOMPARE(within(20, names[1]), "BM_Dot…<double…/9…");
        QCOMPARE(within(20, names[2]), names[2]);
        QCOMPARE(within(14, names[1]), "…_Dot…<double…");
    }

    void whatAllNamesShareIsLeftOut()
    {
        QCOMPARE(withoutSharedEnds({"ubuntu:latest-clang++-OPENMP", "ubuntu:latest-g++-OPENMP"}),
                 (QStringList{"clang++", "g++"}));
        const QStringList versions = {"ubuntu-latest-gcc-12", "ubuntu-latest-gcc-13"};
        QCOMPARE(withoutSharedEnds(versions), versions);
    }

    void ticksAreRoundAndExact()
    {
        QCOMPARE(tickLabels({.unit = Unit::seconds()}, 0, 0.0021), "0 s, 500 µs, 1 ms, 1.5 ms, 2 ms");
        QCOMPARE(tickLabels({.unit = Unit::seconds()}, 1.0001, 1.0021), "1.0005 s, 1.001 s, 1.0015 s, 1.002 s");
        QCOMPARE(tickLabels({.unit = Unit::seconds(), .isLog = true}, 5e-7, 2e-3), "1 µs, 10 µs, 100 µs, 1 ms");
        QCOMPARE(tickLabels({.unit = Unit::bytes()}, 0, 4.5 * 0x1p20), "0 B, 1 MiB, 2 MiB, 3 MiB, 4 MiB");
        QCOMPARE(tickLabels({.scale = ChartAxis::Scale::Ratio, .isLog = true}, 0.85, 1.25), "-10%, 0%, +10%, +20%");
        QCOMPARE(tickLabels({}, 1, 1), "");
    }

    void aCrowdedChartKeepsWhatMattersAndSaysSo()
    {
        const ComparedRows rows = comparedRows({{"same", {1}}, {"gain", {4}}, {"loss", {1}}, {"small", {1}}},
                                               {{"same", {1}}, {"gain", {1}}, {"loss", {2}}, {"small", {1.1}}});
        const Chart chart = changesChart(rows, 2);
        QCOMPARE(rowLabels(chart), (QStringList{"loss: +100%  unsure", "gain: -75.0%  unsure"}));
        QCOMPARE(chart.title, "new against old");
        BENCHLENS_CONTAINS(chart.subtitle, "the top 2 of 4 rows");
        QVERIFY(valueExtent(chart).low < 0.25 && valueExtent(chart).high > 2);
    }

    void aDistributionHasEverySampleAndTheQuartiles()
    {
        const Chart chart = distributionChart(comparedRows({{"a", {1, 2, 3, 4, 5}}}, {{"a", {6, 8}}}), 10);
        QCOMPARE(rowLabels(chart), (QStringList{"old: 3.00 s", "new: 7.00 s"}));
        const ChartPoint box = chart.series.at(0).points.at(0);
        QCOMPARE((std::array{box.low, box.value, box.high}), (std::array{2.0, 3.0, 4.0}));
        QCOMPARE(chart.series.at(1).points.size(), 5U);
    }

    void barsStartAtZeroAndWideRangesAreLogarithmic()
    {
        const auto chartOf = [](double largest) {
            const ResultsPtr results =
                resultsOf({"run", {sharedRun({{"a", {2}}, {"b", {largest}}, {"c", {notANumber}}})}});
            return resultsChart(*results, resultsList(results, {}, {}, Secrets::Masked).rows.items(), 10);
        };
        QCOMPARE(valueExtent(chartOf(3)).low, 0.0);
        QVERIFY(chartOf(3000).valueAxis.isLog);
        QCOMPARE(rowLabels(chartOf(3)).back(), "c: NaN");
    }

    void scalingFindsTheNumberThatVaries()
    {
        const ResultsPtr results = resultsOf({"run",
                                              {sharedRun({{"conv2d/n:1k/threads:1", {8}},
                                                          {"conv2d/n:8/threads:1", {1}},
                                                          {"conv2d/n:64/threads:1", {2}},
                                                          {"conv2d/n:8/threads:2", {0.5}}})}});
        const Chart bySize = scalingChart({results}, {});
        QCOMPARE(bySize.title, "conv2d/n:*/threads:1");
        QCOMPARE(bySize.keyAxis.places, (std::vector<double>{8, 64, 1024}));
        QCOMPARE(bySize.series.at(0).points.back().value, 8.0);
        QCOMPARE(scalingChart({results}, {.parameter = "threads"}).title, "conv2d/n:8/threads:*");
        QVERIFY(scalingChart({results}, {.parameter = "none"}).isEmpty());
    }
};

BENCHLENS_SUITE(ChartsTest)
#include "charts_test.moc"
