#include "analysis/steps/detection.h"
#include "results/order_statistics.h"
#include "support/dice.h"
#include "support/files.h"
#include "support/suites.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

#include <functional>
#include <numbers>

using namespace benchlens;
using benchlens::test::Dice;

namespace {

using Values = std::vector<double>;
using Places = std::vector<int>;
/// The log of the true value at each point.
using Shape = std::function<double(int)>;

enum class NoiseKind { Normal, Spikes, TwoSpeeds, Autocorrelated, CoarseTimer };

Values planted(unsigned seed, int points, const Shape& shape, NoiseKind kind = NoiseKind::Normal, double noise = 0.02)
{
    Dice dice(seed);
    Values values;
    double state = 0;
    for (int i = 0; i < points; ++i) {
        state = kind == NoiseKind::Autocorrelated ? 0.6 * state + 0.8 * dice.normal() : dice.normal();
        if (kind == NoiseKind::Spikes && dice.uniform() < 0.04)
            state += 4 + 20 * dice.uniform();
        if (kind == NoiseKind::TwoSpeeds)
            state = 0.4 * state + (dice.uniform() < 0.3 ? 2 : 0);
        const double value = 100 * std::exp(shape(i) + noise * state);
        values.push_back(kind == NoiseKind::CoarseTimer ? 5 * std::round(value / 5) : value);
    }
    return values;
}

double flat(int /*point*/)
{
    return 0;
}

Shape stepAt(int index, double size)
{
    return [=](int point) { return point >= index ? size : 0; };
}

Detection detected(const Values& points)
{
    return detectSteps({points, {}, {}});
}

Detection detectedInRuns(const Values& runs, int runsPerCommit)
{
    Values points;
    for (size_t first = 0; first < runs.size(); first += runsPerCommit)
        points.push_back(median(std::span(runs).subspan(first, runsPerCommit)));
    return detectSteps({points, runs, Places(points.size(), runsPerCommit)});
}

Places placesOf(const Detection& detection)
{
    Places places;
    for (const DetectedStep& step : detection.steps)
        places.push_back(step.index);
    return places;
}

/// Of a hundred seeds, how many pass.
int percentOfSeeds(const std::function<bool(unsigned)>& passes)
{
    int count = 0;
    for (unsigned seed = 1; seed <= 100; ++seed)
        count += passes(seed) ? 1 : 0;
    return count;
}

void addNoiseKinds()
{
    QTest::addColumn<NoiseKind>("kind");
    QTest::newRow("normal") << NoiseKind::Normal;
    QTest::newRow("spikes") << NoiseKind::Spikes;
    QTest::newRow("two speeds") << NoiseKind::TwoSpeeds;
    QTest::newRow("autocorrelated") << NoiseKind::Autocorrelated;
    QTest::newRow("coarse timer") << NoiseKind::CoarseTimer;
}

} // namespace

class StepsTest : public QObject
{
    Q_OBJECT

private slots:
    void noiseAloneIsNeitherStepNorDrift_data() { addNoiseKinds(); }

    void noiseAloneIsNeitherStepNorDrift()
    {
        QFETCH(NoiseKind, kind);
        const auto isQuiet = [&](unsigned seed) {
            const Detection detection = detected(planted(seed, 200, flat, kind));
            return detection.steps.empty() && !detection.drift;
        };
        QCOMPARE_GE(percentOfSeeds(isQuiet), 98);
    }

    void aStepIsFoundAtItsCommit_data() { addNoiseKinds(); }

    void aStepIsFoundAtItsCommit()
    {
        QFETCH(NoiseKind, kind);
        const auto isFound = [&](unsigned seed) {
            return placesOf(detected(planted(seed, 200, stepAt(70, 0.15), kind))) == Places{70};
        };
        QCOMPARE_GE(percentOfSeeds(isFound), 90);
    }

    void aQuickRevertIsTwoSteps()
    {
        const Shape shape = [](int point) { return point >= 90 && point < 94 ? 0.2 : 0; };
        QCOMPARE(placesOf(detected(planted(1, 200, shape))), (Places{90, 94}));
    }

    void stepsAreFoundAllAlongALongHistory()
    {
        // Every place modulo a window's length gets its turn.
        const Shape shape = [](int point) { return 0.3 * (point / 107 % 2); };
        Places expected;
        for (int index = 107; index < 35000; index += 107)
            expected.push_back(index);
        QCOMPARE(placesOf(detected(planted(1, 35000, shape))), expected);
    }

    void aHugeStepDoesNotHideASmallOne()
    {
        const Shape shape = [](int point) { return stepAt(60, 20)(point) + stepAt(140, 0.001)(point); };
        QCOMPARE(placesOf(detected(planted(1, 200, shape, NoiseKind::Normal, 0.0001))), (Places{60, 140}));
    }

    void theSuspectsHoldTheTrueCommit()
    {
        const auto holds = [](unsigned seed) {
            const Detection detection = detected(planted(seed, 200, stepAt(100, 0.04)));
            return std::ranges::any_of(detection.steps, [](const DetectedStep& step) {
                return step.firstSuspect <= 100 && 100 <= step.lastSuspect && step.lastSuspect - step.firstSuspect < 20;
            });
        };
        QCOMPARE_GE(percentOfSeeds(holds), 90);
    }

    void anExactChangeIsAStepOnceItHasLastedTwoPoints()
    {
        for (const int before : {2, 3, 10, 29, 30, 200, 1000}) {
            Values bytes(before, 1'000'000);
            bytes.push_back(1'000'008);
            QCOMPARE(placesOf(detected(bytes)), Places{});
            bytes.push_back(1'000'008);
            QCOMPARE(placesOf(detected(bytes)), Places{before});
        }
    }

    void aLoneLastPointNeedsRunsThatAgree()
    {
        for (const int commits : {4, 20, 100}) {
            QCOMPARE(placesOf(detected(planted(1, commits, stepAt(commits - 1, 0.5)))), Places{});
            Values runs = planted(1, 3 * commits, stepAt(3 * commits - 3, 0.5));
            QCOMPARE(placesOf(detectedInRuns(runs, 3)), Places{commits - 1});
            runs.back() = 100;
            QCOMPARE(placesOf(detectedInRuns(runs, 3)), Places{});
        }
    }

    void oneWildRerunHidesNoStep()
    {
        for (const int commits : {12, 30, 100}) {
            for (const int rerun : {2, commits - 1}) {
                Values points = planted(1, commits, stepAt(commits / 2, 0.3));
                Values runs = points;
                runs.insert(runs.begin() + rerun + 1, 2 * points[rerun]);
                points[rerun] *= 1.5;
                Places counts(commits, 1);
                counts[rerun] = 2;
                QCOMPARE(placesOf(detectSteps({points, runs, counts})), Places{commits / 2});
            }
        }
    }

    void shortHistoriesOfSingleRunsAreSearched()
    {
        for (const int points : {8, 12, 20}) {
            const auto isFound = [&](unsigned seed) {
                return placesOf(detected(planted(seed, points, stepAt(points - 2, 0.26)))) == Places{points - 2};
            };
            const auto isQuiet = [&](unsigned seed) { return detected(planted(seed, points, flat)).steps.empty(); };
            QCOMPARE_GE(percentOfSeeds(isFound), 93);
            QCOMPARE_GE(percentOfSeeds(isQuiet), 98);
        }
    }

    /// Wall times of the TensorFlow history in the test data, in microseconds.
    void fourNoisyCommitsShowOnlyTheRealStep_data()
    {
        QTest::addColumn<Values>("runs");
        QTest::addColumn<Places>("steps");
        QTest::newRow("matmul/large") << Values{612, 549, 687, 414, 649, 596, 5072, 3994, 3943, 3860, 1410, 3988}
                                      << Places{2};
        QTest::newRow("matmul/small") << Values{91, 152, 79, 47, 130, 105, 168, 47, 107, 163, 43, 70} << Places{};
        QTest::newRow("default name") << Values{938, 2900, 4252, 1183, 1385, 5977, 4113, 4811, 3311, 983, 1062, 3218}
                                      << Places{};
        QTest::newRow("add") << Values{47, 55, 32, 52, 57, 58, 65, 92, 52, 99, 57, 32} << Places{};
    }

    void fourNoisyCommitsShowOnlyTheRealStep()
    {
        QFETCH(Values, runs);
        QFETCH(Places, steps);
        QCOMPARE(placesOf(detectedInRuns(runs, 3)), steps);
    }

    void aDriftIsNoStaircase()
    {
        for (const int points : {20, 200, 3000}) {
            for (const double noise : {0.02, 0.00001}) {
                const Shape shape = [&](int point) { return 0.4 * point / (points - 1); };
                const Detection detection = detected(planted(1, points, shape, NoiseKind::Normal, noise));
                QCOMPARE(placesOf(detection), Places{});
                QVERIFY(detection.drift);
                QCOMPARE(detection.drift->first, 0);
                QCOMPARE(detection.drift->last, points - 1);
                QCOMPARE_LT(std::abs(detection.drift->from - 100), 3);
                QCOMPARE_LT(std::abs(detection.drift->to - 149.2), 4);
            }
        }
    }

    void aDriftMayStartAndEnd()
    {
        const Shape shape = [](int point) { return 0.003 * std::clamp(point - 100, 0, 100); };
        const Detection detection = detected(planted(1, 300, shape, NoiseKind::Normal, 0.01));
        QCOMPARE(placesOf(detection), Places{});
        QVERIFY(detection.drift);
        QCOMPARE_LT(std::abs(detection.drift->first - 100), 10);
        QCOMPARE_LT(std::abs(detection.drift->last - 200), 10);
    }

    void aStepOnADriftIsStillAStep()
    {
        const Shape shape = [](int point) { return 0.0015 * point + stepAt(80, 0.15)(point); };
        const Detection detection = detected(planted(1, 200, shape));
        QCOMPARE(placesOf(detection), Places{80});
        QVERIFY(detection.drift);
    }

    void nothingToSearchGivesNothing()
    {
        for (const Values& values : {Values{}, Values{1}, Values{1, 2}, Values(100, 0), Values(100, 7)}) {
            QCOMPARE(placesOf(detected(values)), Places{});
            QVERIFY(!detected(values).drift);
        }
    }

    void anyMagnitudeAndSignWillDo()
    {
        constexpr double most = std::numeric_limits<double>::max();
        constexpr double least = std::numeric_limits<double>::denorm_min();
        for (const auto& [before, after] : {std::pair{-most, most}, {least, most}, {0, least}, {-3, -2}}) {
            for (const int half : {5, 50}) {
                Values values(half, before);
                values.insert(values.end(), half, after);
                QCOMPARE(placesOf(detected(values)), Places{half});
            }
        }
    }

    void stepsPlantedInRealNoiseAreFound()
    {
        BENCHLENS_NEEDS_CORPUS();
        const QJsonObject all =
            QJsonDocument::fromJson(test::contentOf(test::corpusPath("public/steps/real_noise.json"))).object();
        double hits = 0;
        double labelsAndReports = 0;
        for (const QJsonValue series : all) {
            Values values;
            for (const QJsonValue value : series["values"].toArray())
                values.push_back(value.toDouble());
            Places found = placesOf(detected(values));
            const QJsonArray labels = series["labels"].toArray();
            labelsAndReports += static_cast<double>(labels.size()) + static_cast<double>(found.size());
            for (const QJsonValue label : labels) {
                const auto match =
                    std::ranges::find_if(found, [&](int at) { return std::abs(at - label.toInt()) <= 2; });
                if (match != found.end()) {
                    found.erase(match);
                    ++hits;
                }
            }
        }
        QCOMPARE_GE(2 * hits / labelsAndReports, 0.88); // F1
    }
};

BENCHLENS_SUITE(StepsTest)
#include "steps_test.moc"
