#include "analysis/gate/gate.h"
#include "analysis/pivot/cell_values.h"
#include "analysis/pivot/observations.h"
#include "analysis/pivot/trends.h"
#include "base/text.h"
#include "support/made_runs.h"
#include "support/suites.h"

#include <QTest>

#include <numeric>
#include <type_traits>

using namespace benchlens;
using namespace benchlens::test;

// Under one name, the linker would mix up the code for vectors of the two.
static_assert(!std::is_same_v<PivotObservation, Observation>);

namespace {

/// Seven samples within 0.3% of the value.
std::vector<double> closeTo(double value)
{
    return {value * 0.997, value * 0.998, value * 0.999, value, value * 1.001, value * 1.002, value * 1.003};
}

Side sweep(const QString& name, double (*secondsAt)(double))
{
    std::vector<Measured> measured;
    for (int size = 2; size <= 1 << 16; size *= 2)
        measured.push_back({"sort/size:" + asText(size), closeTo(secondsAt(size))});
    return {name, {sharedRun(measured)}};
}

double valueAt(const Pivot& pivot, const QString& row, int column = 0)
{
    const auto found = std::ranges::find(pivot.rows, row, [&](const PivotRow& each) { return pivot.labelOf(each); });
    return found != pivot.rows.end() && found->find(column) ? found->find(column)->pool.value() : -1;
}

QList<bool> marksOf(const PivotRow& row)
{
    QList<bool> marks;
    for (const PivotCell& cell : row.cells)
        marks.append(cell.isBest);
    return marks;
}

Pivot pivotOfOneRow(const std::vector<std::vector<double>>& samplesBySide)
{
    std::vector<Side> sides;
    sides.reserve(samplesBySide.size());
    for (const std::vector<double>& samples : samplesBySide)
        sides.push_back({asText(sides.size()), {sharedRun({{"a", samples}})}});
    return pivotOf(sides, {});
}

} // namespace

class PivotTest : public QObject
{
    Q_OBJECT

private slots:
    void itOpensOnTheSweptNumberAndTheSides()
    {
        const Pivot pivot = pivotOf({sweep("run-fast.json", [](double n) { return n; }),
                                     sweep("run-slow.json", [](double n) { return 3 * n; })},
                                    {});
        QCOMPARE(pivot.x.key, "size");
        QCOMPARE(pivot.x.values.mid(2, 3), (QStringList{"8", "16", "32"}));
        QCOMPARE(pivot.columns.at(1).label, "slow");
        QCOMPARE(valueAt(pivot, "16", 1), 48);
        QCOMPARE(meansOf(pivot, pivot.rows).byColumn.at(0), std::pow(2, 8.5));
    }

    void nothingPoolsUnasked()
    {
        const Side side{
            "s", {sharedRun({{"a/size:1/threads:1", {1}}, {"a/size:1/threads:2", {3}}, {"b/size:2/threads:1", {5}}})}};
        const Pivot split = pivotOf({side}, {{.x = "size", .series = {"none"}}});
        QCOMPARE(split.panelKeys, (QStringList{"family", "threads"}));
        QCOMPARE(valueAt(split, "a/size:*/threads:* · threads=2 · 1"), 3);
        const Pivot pooled = pivotOf({side}, {{.x = "size", .series = {"none"}, .pooled = {"threads", "family"}}});
        QCOMPARE(valueAt(pooled, "1"), 2);
        QVERIFY(pooled.scope.contains("pooled over threads"));
    }

    void unitsThatCannotBeConvertedNeverShareAPanel()
    {
        const Side first{"a", {sharedRun({{.benchmark = "x", .samples = {2}, .metric = "m", .unit = "ms"}})}};
        const Side second{"b", {sharedRun({{.benchmark = "x", .samples = {2}, .metric = "m", .unit = "MB/s"}})}};
        const Pivot pivot = pivotOf({first, second}, {{.series = {"side"}}});
        QCOMPARE(pivot.panels.size(), 2);
        QCOMPARE(pivot.rows.at(0).cells.at(0).pool.value(), 0.002);
        QVERIFY(!pivot.hasOneUnit());
    }

    void aHistoryShowsItsNewestCommitUnlessAsked()
    {
        Side side;
        for (const int commit : {1, 2, 3})
            side.runs.push_back(sharedRun({{"a", {1.0 * commit}}}, {.commit = "c" + asText(commit)}));
        QCOMPARE(valueAt(pivotOf({side}, {}), "a"), 3);
        QCOMPARE(pivotOf({side}, {}).scope, QStringList{"at c3"});
        QCOMPARE(valueAt(pivotOf({side}, {{.x = "commit"}}), "c2"), 2);
        QCOMPARE(valueAt(pivotOf({side}, {{.filters = {{"commit", {"c1"}}}}}), "a"), 1);
    }

    void aSettingIsADimension()
    {
        const Side side{"s",
                        {sharedRun({{"a", {1}}}, {.settings = {{"env.MODE", "x"}}}),
                         sharedRun({{"a", {4}}}, {.settings = {{"env.MODE", "y"}}})}};
        QCOMPARE(valueAt(pivotOf({side}, {{.x = "env.MODE"}}), "y"), 4);
    }

    void valuesAreDividedInvertedOrRelative()
    {
        const std::vector sides = {sweep("a", [](double n) { return 2 * n; }),
                                   sweep("b", [](double n) { return 8 * n; })};
        QCOMPARE(valueAt(pivotOf(sides, {{.parameterNames = {{"size", "items"}}, .per = "items"}}), "64", 1), 8);
        QCOMPARE(valueAt(pivotOf(sides, {{.per = "size", .isRate = true}}), "64", 1), 0.125);
        QCOMPARE(valueAt(pivotOf(sides, {{.relativeTo = "b"}}), "64", 0), 4);
        QCOMPARE(valueAt(pivotOf(sides, {{.relativeTo = "2"}}), "8", 1), 0.25);
        BENCHLENS_CONTAINS(pivotOf(sides, {{.relativeTo = "c"}}).fault, "'c' is no series");
        BENCHLENS_CONTAINS(pivotOf(sides, {{.per = "n"}}).fault, "there is no dimension 'n'");
    }

    void tiesAreThoseThatNoiseCouldExplain()
    {
        QCOMPARE(marksOf(pivotOfOneRow({{10, 12, 14, 16}, {11, 13, 15, 17}, {30, 32, 34, 36}}).rows.at(0)),
                 (QList{true, true, false}));
        QCOMPARE(marksOf(pivotOfOneRow({closeTo(102), closeTo(100)}).rows.at(0)), (QList{false, true}));
        QCOMPARE(marksOf(pivotOfOneRow({{100}, {102}, {110}}).rows.at(0)), (QList{true, true, false}));
    }

    void aFailureIsShownAndIsNeverBest()
    {
        const Pivot pivot = pivotOf({{"a", {sharedRun({{.benchmark = "x", .samples = {1}, .error = "wrong sum"}})}},
                                     {"b", {sharedRun({{"x", {2}}})}},
                                     {"c", {sharedRun({{"x", {3}}})}}},
                                    {});
        QCOMPARE(pivot.rows.at(0).cells.at(0).failure, "wrong sum");
        QCOMPARE(marksOf(pivot.rows.at(0)), (QList{false, true, false}));
    }

    /// The ranks are those of the tables for the sign test.
    void theIntervalOfAMedianIsByRanks()
    {
        for (const auto& [count, rank] : {std::pair(3, 1), {8, 1}, {9, 2}, {20, 6}, {100, 40}}) {
            PooledMetric pool{.samples = std::vector<double>(count), .median = (count + 1) / 2.0};
            std::iota(pool.samples.begin(), pool.samples.end(), 1);
            QCOMPARE(medianInterval(pool).low, rank);
            QCOMPARE(medianInterval(pool).high, count + 1 - rank);
        }
    }

    void growthIsNamed()
    {
        const Pivot pivot =
            pivotOf({sweep("a", [](double n) { return 5 + n * std::log2(n); }),
                     sweep("b", [](double n) { return n * n; }), sweep("c", [](double n) { return std::pow(n, 1.5); }),
                     sweep("d", [](double n) { return std::fmod(std::log2(n), 2) * 9 + 1; })},
                    {});
        QStringList names;
        for (int column = 0; column < 4; ++column)
            names.append(growthOf(pivot, pivot.panels.at(0), column).value_or(Growth()).text);
        QCOMPARE(names, (QStringList{"n log n", "n²", "n^1.50", "irregular"}));
    }

    void aCrossoverIsWhereTheLinesMeet()
    {
        const Pivot pivot = pivotOf(
            {sweep("square", [](double n) { return n * n; }), sweep("line", [](double n) { return 100 * n; })}, {});
        const std::vector<Crossover> found = crossoversOf(pivot, pivot.panels.at(0));
        QCOMPARE(found.size(), 1);
        QCOMPARE(found[0].x, 100);
        QCOMPARE(found[0].describe(pivot), "line overtakes square between size=64 and 128");
    }
};

BENCHLENS_SUITE(PivotTest)
#include "pivot_test.moc"
