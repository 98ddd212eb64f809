#include "analysis/statistics/false_discovery.h"
#include "analysis/statistics/moments.h"
#include "analysis/statistics/rank_test.h"
#include "support/suites.h"

#include <QTest>

#include <numeric>

using namespace benchlens;

namespace {

using Values = std::vector<double>;

Values counting(int count, double first)
{
    Values values(count);
    std::iota(values.begin(), values.end(), first);
    return values;
}

} // namespace

/// Reference values are from SciPy 1.10: permutation_test on rank sums, mannwhitneyu and ttest_ind.
class StatisticsTest : public QObject
{
    Q_OBJECT

private slots:
    void theRankTestEqualsSciPy_data()
    {
        QTest::addColumn<Values>("first");
        QTest::addColumn<Values>("second");
        QTest::addColumn<double>("p");
        QTest::newRow("three") << Values{1, 2, 3} << Values{4, 5, 6} << 0.1;
        QTest::newRow("five") << counting(5, 1) << counting(5, 6) << 0.007936507936507936;
        QTest::newRow("unequal") << Values{1, 3, 5, 7} << Values{2, 4, 6, 8, 9, 10, 11} << 0.16363636363636364;
        QTest::newRow("tied") << Values{1, 1, 2, 2, 3} << Values{2, 3, 3, 4, 4} << 0.07936507936507936;
        QTest::newRow("tied, unequal") << Values{1, 1, 1, 2} << Values{1, 2, 2, 2, 2, 2, 3} << 0.15151515151515152;
        QTest::newRow("all equal") << Values(3, 5) << Values(3, 5) << 1.0;
        QTest::newRow("lopsided") << Values{1, 2} << Values(9, 3) << 0.03636363636363636;
        QTest::newRow("not positive") << Values{-2, 0, 0, 1} << Values{0, 3, 4} << 0.22857142857142856;
        QTest::newRow("25, exact") << counting(25, 0) << counting(25, 5.5) << 0.016982216353507554;
        QTest::newRow("large, approximate") << counting(60, 0) << counting(50, 10) << 0.1341545833230391;
    }

    void theRankTestEqualsSciPy()
    {
        QFETCH(Values, first);
        QFETCH(Values, second);
        QFETCH(double, p);
        QCOMPARE(rankTest(first, second).p, p);
        QCOMPARE(rankTest(second, first).p, p);
    }

    void welchsTestEqualsSciPy()
    {
        const Moments base = momentsOf(Values{10, 11, 12, 13});
        const Moments other = joined(momentsOf(Values{12, 15}), momentsOf(Values{19, 14, 16}));
        QVERIFY(std::abs(*welchTest(base, other) - 0.03102128958439349) < 1e-10);
        QVERIFY(std::abs(welchInterval(base, other)->low - 0.468374339588145) < 1e-7);
        QVERIFY(!welchTest(momentsOf(Values{1, 1}), momentsOf(Values{2, 2})));
        QVERIFY(!welchTest(momentsOf(Values{1}), other));
    }

    void theIntervalIsMadeOfPairwiseDifferences()
    {
        // At 5 against 5, tables of U give the 3rd and the 23rd of the 25 differences.
        const std::optional<Interval> interval = shiftInterval(counting(5, 1), Values{10, 20, 30, 40, 50});
        QCOMPARE(interval->low, 7.0);
        QCOMPARE(interval->high, 47.0);
        QVERIFY(!shiftInterval(counting(3, 1), counting(3, 9)));
    }

    void theCorrectionIsBenjaminiHochberg()
    {
        const Values corrected = benjaminiHochberg(Values{0.04, 0.001, 0.03, 0.8});
        QCOMPARE(corrected[0], 0.04 * 4 / 3);
        QCOMPARE(corrected[1], 0.004);
        QCOMPARE(corrected[2], 0.04 * 4 / 3);
        QCOMPARE(corrected[3], 0.8);
    }

    void fourSamplesASideAreTheFewestThatCanTell()
    {
        QCOMPARE(fewestSamplesForRankTest(0.05), 4);  // 2 / 70
        QCOMPARE(fewestSamplesForRankTest(0.005), 6); // 2 / 924
    }
};

BENCHLENS_SUITE(StatisticsTest)
#include "statistics_test.moc"
