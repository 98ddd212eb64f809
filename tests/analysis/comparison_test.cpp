#include "analysis/compare/explanation.h"
#include "analysis/compare/judgement.h"
#include "support/dice.h"
#include "support/made_runs.h"
#include "support/suites.h"

#include <QTest>

using namespace benchlens;
using namespace benchlens::test;

namespace {

using Values = std::vector<double>;

Side sideWith(const std::vector<Measured>& measured, const RunFacts& facts = {})
{
    return {"side", {sharedRun(measured, facts)}};
}

ComparisonRow rowFor(const Values& base, const Values& other, const QString& metric = "wall_time",
                     const CompareOptions& options = {})
{
    return compare(sideWith({{"a", base, metric}}), sideWith({{"a", other, metric}}), options).rows.at(0);
}

QString verdicts(const Comparison& comparison)
{
    QStringList texts;
    for (const ComparisonRow& row : comparison.rows)
        texts.append(row.label() + u' ' + verdictKey(row.verdict));
    return texts.join(", ");
}

QString noticeText(const Comparison& comparison)
{
    QString text;
    for (const Notice& notice : comparison.notices)
        text += notice.text;
    return text;
}

Values noisy(Dice& dice, double centre, int count, double noise = 0.02)
{
    Values values(count);
    for (double& value : values)
        value = centre * std::exp(noise * dice.normal());
    return values;
}

/// Every `every`th benchmark is slower by `factor`, and has a name that says so.
std::pair<int, int> foundAndFalseAlarms(int benchmarks, int repetitions, int every, double factor)
{
    Dice dice(7);
    std::vector<Measured> base;
    std::vector<Measured> other;
    for (int i = 0; i < benchmarks; ++i) {
        const QString name = (i % every == 0 ? "slowed" : "kept") + QString::number(i);
        base.push_back({name, noisy(dice, 1, repetitions)});
        other.push_back({name, noisy(dice, i % every == 0 ? factor : 1, repetitions)});
    }
    std::pair counts(0, 0);
    for (const ComparisonRow& row : compare(sideWith(base), sideWith(other)).rows) {
        const bool isSlowed = row.benchmark.text().startsWith("slowed");
        counts.first += isSlowed && row.verdict == Verdict::Worse;
        counts.second += !isSlowed && (row.verdict == Verdict::Worse || row.verdict == Verdict::Better);
    }
    return counts;
}

const Values low = {10, 10.1, 10.2, 10.3, 10.4};
const Values high = {20, 20.2, 20.4, 20.6, 20.8};

} // namespace

class ComparisonTest : public QObject
{
    Q_OBJECT

private slots:
    void theVerdictFollowsTheDirection()
    {
        QCOMPARE(*rowFor(low, high).ratio, 2.0);
        QCOMPARE(rowFor(low, high).verdict, Verdict::Worse);
        QCOMPARE(rowFor(high, low).verdict, Verdict::Better);
        QCOMPARE(rowFor(low, high, "items_per_second").verdict, Verdict::Better);
        QCOMPARE(rowFor(low, high, "widgets").verdict, Verdict::Changed);
        QCOMPARE(rowFor(low, high, "widgets", {{.directions = {{Name("widgets"), Direction::Lower}}}}).verdict,
                 Verdict::Worse);
        QCOMPARE(rowFor(low, high, "wall_time", {{.thresholds = {{Name("wall_time"), 1.5}}}}).verdict, Verdict::Same);
    }

    void aSingleBoundGivesTheDirection()
    {
        const Bounds atLeast{.min = 1};
        QCOMPARE(verdicts(compare(sideWith({{"a", high, "score", atLeast}}), sideWith({{"a", low, "score", atLeast}}))),
                 "a worse");
    }

    void theThresholdIsTheSameBothWays()
    {
        QCOMPARE(rowFor({1e-3}, {1.05e-3}).verdict, Verdict::Same);
        QCOMPARE(rowFor({105}, {100}).verdict, Verdict::Same);
        QCOMPARE(rowFor({100}, {95.1}).verdict, Verdict::Unsure); // below 1 / 1.05
    }

    void oneSampleASideIsUnsureAndStillTripsTheGate()
    {
        const Comparison comparison = compare(sideWith({{"a", {1}}, {"b", {2}}}), sideWith({{"a", {2}}, {"b", {1}}}));
        QCOMPARE(verdicts(comparison), "a unsure, b unsure");
        QCOMPARE(trippedRows(comparison, {}, {}), ComparisonRows{comparison.rows.data()});
        BENCHLENS_CONTAINS(explanationOf(comparison.rows[0]), "About 4 samples a side (3 more)");
        BENCHLENS_CONTAINS(explanationOf(comparison.rows[1]), "which way it leans");
        QCOMPARE(remarkOn(comparison.rows[1]), "leans better");
        QVERIFY(!isWorseInEverySample(rowFor({1, 2}, {2.05, 9})));
    }

    void theSamplesAskedForWouldSettleIt()
    {
        const Values base = {10, 11, 12};
        const Values other = {11.5, 12.5, 13.5};
        const ComparisonRow row = rowFor(base, other);
        QCOMPARE(row.verdict, Verdict::Unsure);
        // The logs differ by 1.5 deviations, so t is 2.13 at 4 a side (needs 2.45) and 2.38 at 5 (needs 2.31).
        QCOMPARE(samplesToSettle(row), 5);
    }

    void aConstantCountNeedsNoTestButAConstantTimeDoes()
    {
        QCOMPARE(rowFor({64, 64}, {128, 128}, "peak_bytes").verdict, Verdict::Worse);
        QCOMPARE(rowFor({64}, {128}, "peak_bytes").verdict, Verdict::Unsure);
        QCOMPARE(rowFor({1, 1}, {2, 2}).verdict, Verdict::Unsure);
    }

    void valuesThatAreNotPositiveHaveNoRatio()
    {
        const ComparisonRow row = rowFor({0, 0, 0, 0, 1}, {3, 4, 5, 6, 7}, "stall_bytes");
        QVERIFY(!row.ratio);
        QCOMPARE(row.verdict, Verdict::Worse);
        QCOMPARE(changeText(row), "+5 B");
        QVERIFY(!rowFor({-4}, {-2}).ratio);
        QCOMPARE(rowFor({notANumber}, {notANumber}).verdict, Verdict::Same);
        QCOMPARE(rowFor(low, Values(5, HUGE_VAL)).verdict, Verdict::Worse);
    }

    void failuresAndAbsencesAreNeverChanges()
    {
        const Side base =
            sideWith({{"breaks", low}, {"gone", low}, {"healed", {}, {}, {}, "no disk"}, {"slow", low}, {"kept", low}});
        const Side other =
            sideWith({{"breaks", {}, {}, {}, "no disk"}, {"healed", low}, {"new", low}, {"slow", high}, {"kept", low}});
        const Comparison comparison = compare(base, other);
        QCOMPARE(verdicts(comparison), "breaks failed, slow worse, gone removed, healed added, new added, kept same");
        QCOMPARE(geometricMeans(selectRows(comparison, {})).front().ratio, std::sqrt(2.0));
        QCOMPARE(trippedRows(comparison, {}, {}).size(), 3U);
        QCOMPARE(trippedRows(comparison, {}, {.removed = true}).size(), 2U);
    }

    void aBrokenBoundInAHiddenMetricTripsTheGate()
    {
        const Comparison comparison =
            compare(sideWith({{"a", low}}), sideWith({{"a", low}, {"a", {notANumber}, "loss", {.max = 2}}}));
        QCOMPARE(verdictSummary(selectRows(comparison, {})), "1 same");
        QCOMPARE(trippedRows(comparison, {}, {}).at(0)->metric, Name("loss"));
        BENCHLENS_CONTAINS(hiddenFailureNotice(hiddenFailures(comparison, {})), "loss of a");
    }

    void threeRunsASideAreTestedByTheirMedians()
    {
        // Each process has its own luck, which its many samples must not pass off as evidence.
        Dice dice(1);
        Side base;
        Side other;
        for (const double luck : {1.0, 1.3, 1.6}) {
            base.runs.push_back(sharedRun({{"a", noisy(dice, luck, 50)}}));
            other.runs.push_back(sharedRun({{"a", noisy(dice, 1.15 * luck, 50)}}));
        }
        const ComparisonRow row = compare(base, other).rows.at(0);
        QCOMPARE(row.verdict, Verdict::Unsure);
        QCOMPARE(*row.p, 0.7);
        QCOMPARE(row.base.count, 150);
    }

    void oneLongRunDoesNotOutvoteTheOthers()
    {
        Side base{"base", {sharedRun({{"a", Values(30, 1)}})}};
        Side other{"other", {sharedRun({{"a", Values(30, 1)}})}};
        for (int run = 0; run < 9; ++run) {
            base.runs.push_back(sharedRun({{"a", {1}}}));
            other.runs.push_back(sharedRun({{"a", {2}}}));
        }
        QCOMPARE(verdicts(compare(base, other)), "a worse");
    }

    void samplesThatAreNotFiniteAreCalledOut()
    {
        const ComparisonRow row = rowFor(low, {10, 10.1, 10.2, notANumber, notANumber});
        QVERIFY(!row.ratio);
        QCOMPARE(remarkOn(row), "2 of 10 samples are not finite");
    }

    void aBoundedMetricMayNotVanish()
    {
        const Comparison comparison =
            compare(sideWith({{"a", low}, {"a", {1}, "accuracy", {.min = 0.8}}}), sideWith({{"a", low}}));
        QCOMPARE(trippedRows(comparison, {}, {}).at(0)->metric, Name("accuracy"));
    }

    void aCopyOfARunCountsOnce()
    {
        const RunPtr run = sharedRun({{"a", {1}}});
        const Comparison comparison =
            compare({"base", {run, std::make_shared<Run>(*run), sharedRun({{"a", {1}}})}}, sideWith({{"a", {1}}}));
        QCOMPARE(comparison.rows.at(0).base.count, 2);
        BENCHLENS_CONTAINS(noticeText(comparison), "1 copy of a run in base");
    }

    void suitesMatterOnlyWhereNamesCollide()
    {
        QCOMPARE(verdicts(compare(sideWith({{"a", low}}, {"old"}), sideWith({{"a", high}}, {"new"}))), "a worse");
        const Side base{"base", {sharedRun({{"a", low}}, {"x"}), sharedRun({{"a", high}}, {"y"})}};
        QCOMPARE(verdicts(compare(base, sideWith({{"a", high}}, {"y"}))), "a [x] removed, a [y] same");
    }

    void rulesPairOtherNames()
    {
        const Side both = sideWith({{"Old/8", low}, {"New/8", high}, {"Older/8", low}});
        QCOMPARE(verdicts(compare(both, both, {.names = {.pairing = NameRule::parse("Old/*=New/*")}})),
                 "Old/8 → New/8 worse");
        QCOMPARE(verdicts(compare(both, sideWith({{"New/8", low}}),
                                  {.names = {.renames = {*NameRule::parse("Old = New")}}})),
                 "New/8 removed, Older/8 removed, Old/8 → New/8 same");
        QCOMPARE(NameRule::parse("a/n=*=>b/size=*")->renamed("a/n=4"), "b/size=4");
        QVERIFY(!NameRule::parse("a*=b"));
    }

    void mixedSidesAndDebugBuildsAreCalledOut()
    {
        const Side base{"base",
                        {sharedRun({{"a", low}}, {{}, "c1", {{"cpu.model", "A"}, {"build.mode", "opt"}}}),
                         sharedRun({{"a", low}}, {{}, "c2", {{"cpu.model", "B"}, {"build.mode", "dbg"}}})}};
        const QString notices = noticeText(compare(base, sideWith({{"a", low}})));
        for (const char* part : {"mixes commits: c1, c2", "mixes build modes", "mixes machine classes: A; B",
                                 "base is a debug build", "could not be checked"})
            BENCHLENS_CONTAINS(notices, part);
    }

    void swappingSidesOrUnitsKeepsTheEvidence()
    {
        Dice dice(3);
        for (int round = 0; round < 200; ++round) {
            Values base = noisy(dice, 1, 2 + round % 11, 0.1);
            Values other = noisy(dice, 1.15, 2 + round % 7, 0.1);
            const ComparisonRow row = rowFor(base, other);
            const ComparisonRow swapped = rowFor(other, base);
            QCOMPARE(*swapped.ratio, 1 / *row.ratio);
            QCOMPARE(*swapped.p, *row.p);
            QVERIFY(std::abs(swapped.interval->low * row.interval->high - 1) < 1e-9);
            for (Values* values : {&base, &other})
                std::ranges::transform(*values, values->begin(), [](double value) { return value * 1e-9; });
            const ComparisonRow scaled = rowFor(base, other);
            QCOMPARE(*scaled.ratio, *row.ratio);
            QCOMPARE(*scaled.p, *row.p);
            QCOMPARE(scaled.verdict, row.verdict);
        }
    }

    void intervalsCoverTheTrueRatio()
    {
        Dice dice(5);
        for (const int count : {3, 5, 10, 40}) {
            int covered = 0;
            for (int round = 0; round < 2000; ++round) {
                const Interval interval = *rowFor(noisy(dice, 1, count, 0.1), noisy(dice, 1.2, count, 0.1)).interval;
                covered += interval.low <= 1.2 && interval.high >= 1.2;
            }
            QVERIFY2(covered >= 1870 && covered <= 1960,
                     qPrintable(QString("%1 of 2000 at %2").arg(covered).arg(count)));
        }
    }

    void manySmallChangesAreFoundWithoutFalseAlarms()
    {
        const auto [found, falseAlarms] = foundAndFalseAlarms(2000, 10, 20, 1.1);
        QVERIFY(found >= 99);
        QVERIFY(falseAlarms <= 2);
    }

    void aLoneRegressionIsFound() { QCOMPARE(foundAndFalseAlarms(10'000, 5, 10'000, 2), std::pair(1, 0)); }

    void aBusyMachineIsNamed()
    {
        const auto atLoad = [](const char* load) {
            return Side{load, {sharedRun({{"a", {1}}}, {.settings = {{"cpu.cores", "8"}, {"host.load", load}}})}};
        };
        QVERIFY(!noticeText(compare(atLoad("6.9"), atLoad("7.5"))).contains("busy")); // the suite's own threads
        BENCHLENS_CONTAINS(noticeText(compare(atLoad("15"), atLoad("16"))), "busy");
        const QString notices = noticeText(compare(atLoad("1.2"), atLoad("7.5")));
        BENCHLENS_CONTAINS(notices, "7.5 ran on a busy machine, at a load of 7.5.");
        QVERIFY(!notices.contains("1.2 ran"));
    }
};

BENCHLENS_SUITE(ComparisonTest)
#include "comparison_test.moc"
