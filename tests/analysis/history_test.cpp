#include "analysis/compare/comparison.h"
#include "analysis/events/review.h"
#include "items/charts/history_chart.h"
#include "items/charts/ticks.h"
#include "support/made_runs.h"
#include "support/suites.h"

#include <QTest>

using namespace benchlens;
using namespace benchlens::test;

namespace {

using Settings = std::map<QString, QString>;

/// Within 2% of `level`, in a fixed pattern.
double wobbling(double level, int commit)
{
    return level * (1 + 0.02 * std::sin(commit * commit * 1.7));
}

Runs runsOf(int count, const std::function<double(int)>& levelAt, const std::function<Settings(int)>& settingsAt = {})
{
    Runs runs;
    for (int commit = 0; commit < count; ++commit)
        runs.push_back(sharedRun({{"a", {wobbling(levelAt(commit), commit)}}},
                                 {{}, "c" + QString::number(commit), settingsAt ? settingsAt(commit) : Settings()}));
    return runs;
}

RunPtr edited(const RunPtr& run, const std::function<void(Run&)>& edit)
{
    auto copy = std::make_shared<Run>(*run);
    edit(*copy);
    return copy;
}

QString commitsOf(const Timeline& timeline)
{
    QStringList ids;
    for (const TimelineCommit& commit : timeline.commits)
        ids.append(commit.id);
    return ids.join(u' ');
}

QString tripped(const Runs& runs, const HistoryOptions& options = {})
{
    const History history = historyOf(runs, options);
    QStringList texts;
    std::vector<Finding> findings = findingsOf(history);
    sortByUrgency(findings);
    for (const Finding& finding : findings) {
        if (finding.tripsCheck())
            texts.append(finding.status() + u' ' + history.timeline.commits[finding.commit].id);
    }
    return texts.join(", ");
}

} // namespace

class HistoryTest : public QObject
{
    Q_OBJECT

private slots:
    void theBestOrderAtHandIsUsed()
    {
        Runs runs = {sharedRun({}, {{}, "v10"}), sharedRun({}, {{}, "v2"}), sharedRun({}, {{}, "v9"})};
        const auto editAll = [&](const std::array<int, 3>& values, const std::function<void(Run&, int)>& edit) {
            for (size_t i = 0; i < runs.size(); ++i)
                runs[i] = edited(runs[i], [&](Run& run) { edit(run, values.at(i)); });
            return commitsOf(timelineOf(runs));
        };
        QCOMPARE(editAll({}, [](Run& run, int) { run.startTime.reset(); }), "v2 v9 v10");
        QCOMPARE(editAll({2, 3, 1}, [](Run& run, int value) { run.startTime = value; }), "v9 v10 v2");
        QCOMPARE(editAll({3, 2, 1}, [](Run& run, int value) { run.commit.date = value; }), "v9 v2 v10");
        QCOMPARE(editAll({1, 3, 2}, [](Run& run, int value) { run.commit.changelist = value; }), "v10 v9 v2");
        QCOMPARE(timelineOf(runs).describe(), "3 commits, in order of changelist number");
    }

    void theRunsOfOneCommitPool()
    {
        const History history =
            historyOf({sharedRun({{"a", {1}}}, {{}, "abcdef0"}), sharedRun({{"a", {2, 7}}}, {{}, "abcdef0123456789"})});
        const HistoryPoint point = history.series.at(0).points.front();
        QCOMPARE(commitsOf(history.timeline), "abcdef0123456789");
        QCOMPARE((std::array{point.value - point.below, point.value, point.value + point.above}),
                 (std::array{1.0, 2.0, 7.0}));
    }

    void aReplacedMachineIsAHandOverAndNoStep()
    {
        const Runs runs = runsOf(
            60, [](int commit) { return commit < 30 ? 1 : 2; },
            [](int commit) {
                return Settings{{"cpu.model", commit < 30 ? "A" : "B"},
                                {"host.name", QString::number(commit)},
                                {"build.mode", commit % 2 ? "opt" : "dbg"}};
            });
        const auto history = std::make_shared<const History>(historyOf(runs));
        QCOMPARE(historySummary(*history), "0 steps in 2 series; 60 commits, in order of start time");
        const Chart chart = historyChart(history, std::span<const Finding>(findingsOf(*history)).first(1), {});
        QCOMPARE((QStringList{chart.series.at(0).name, chart.series.at(1).name}), (QStringList{"A", "B"}));

        const Step step = historyOf(runs, {.splitBy = {"none"}}).series.at(0).steps.at(0);
        QCOMPARE(step.index, 30);
        BENCHLENS_CONTAINS(step.setupChange, "cpu.model (A → B)");
        QCOMPARE(historyOf(runs, {.splitBy = {"build.mode"}}).series.size(), 4U);
    }

    void aStepHasItsSizeSuspectsAndRevert()
    {
        const History history = historyOf(runsOf(80, [](int commit) { return commit >= 20 && commit < 40 ? 1.5 : 1; }));
        const Series& series = history.series.at(0);
        QCOMPARE(series.steps.size(), 2U);
        QVERIFY(std::abs(series.steps[0].after / series.steps[0].before - 1.5) < 0.03);
        QCOMPARE(history.suspectsOf(series, series.steps[0]), "c19..c20");
        QCOMPARE(series.steps[0].revertedAt, 40);
        QVERIFY(series.steps[1].isRevert && !series.steps[1].revertedAt);
    }

    void presubmitsFailuresAndGapsAreNoPoints()
    {
        Runs runs = runsOf(40, [](int commit) { return commit >= 35 ? 9 : 1; });
        for (size_t commit = 35; commit < 40; ++commit)
            runs[commit] = edited(runs[commit], [](Run& run) { run.isPresubmit = true; });
        runs[10] =
            edited(runs[10], [](Run& run) { run.measurements = madeRun({{"a", {}, {}, {}, "no disk"}}).measurements; });
        runs[20] = edited(runs[20], [](Run& run) { run.measurements = {}; });
        const auto history = std::make_shared<const History>(historyOf(runs));
        const Series& series = history->series.at(0);
        QCOMPARE(series.points.size(), 33U);
        QCOMPARE(series.apart.size(), 5U);
        QCOMPARE(series.failures.at(0).commit, 10);
        QVERIFY(series.steps.empty());
        const Chart chart = historyChart(history, findingsOf(*history), {});
        QVERIFY(std::isnan(chart.series.at(0).points.at(10).value) &&
                std::isnan(chart.series.at(0).points.at(20).value));
    }

    void theCheckTripsOnWhatIsRecentAndStillThere()
    {
        const auto slowFrom = [](int first, int end = 60) {
            return runsOf(60, [=](int commit) { return commit >= first && commit < end ? 1.4 : 1; });
        };
        QCOMPARE(tripped(slowFrom(60)), "");
        QCOMPARE(tripped(slowFrom(55)), "worse c55");
        QCOMPARE(tripped(slowFrom(30)), "");
        QCOMPARE(tripped(slowFrom(30), {.recentCommits = 30}), "worse c30");
        QCOMPARE(tripped(slowFrom(30, 45), {.recentCommits = 40}), "");
        QCOMPARE(tripped(slowFrom(55), {.settings = {0.5}}), "");

        Runs runs = slowFrom(59);
        QCOMPARE(tripped(runs), "unconfirmed c59");
        QCOMPARE(tripped(runs, {.excludedRuns = {originKey(*runs.back())}}), "");
        runs.push_back(sharedRun({{"a", {}, {}, {}, "no disk"}}, {{}, "c60"}));
        QCOMPARE(tripped(runs), "failing c60, unconfirmed c59");
        QCOMPARE(tripped(runsOf(60, [](int commit) { return commit % 6 == 5 ? 1.4 : 1; })), ""); // its usual spike
    }

    void theCheckSeesThroughGapsDriftAndPartialReverts()
    {
        Runs runs = runsOf(40, [](int commit) { return commit == 39 ? 3 : 1; });
        runs.push_back(sharedRun({{"b", {1}}}, {{}, "c40"}));
        QCOMPARE(tripped(runs), "unconfirmed c39");
        QCOMPARE(tripped(runsOf(60, [](int commit) { return std::exp(-0.01 * commit) * (commit == 59 ? 1.25 : 1); })),
                 "unconfirmed c59");
        QCOMPARE(tripped(runsOf(60, [](int commit) { return commit < 30   ? 1
                                                            : commit < 45 ? 2
                                                                          : 1.2; }),
                         {.recentCommits = 40}),
                 "worse c30");
    }

    void theCheckTripsOnALongFailureAndASteepDrift()
    {
        Runs runs = runsOf(20, [](int) { return 1; });
        for (int commit = 20; commit < 35; ++commit)
            runs.push_back(sharedRun({{"a", {}, {}, {}, "no disk"}}, {{}, "c" + QString::number(commit)}));
        QCOMPARE(tripped(runs), "failing c20");
        QCOMPARE(tripped(runsOf(40, [](int commit) { return std::exp(0.015 * commit); })), "drift c39");
        QCOMPARE(tripped(runsOf(60, [](int commit) { return std::exp(0.003 * commit); })), "");
    }

    void pastNoiseJudgesSingleSamples()
    {
        const auto verdictGiven = [](const Runs& past) {
            const CompareOptions options{.history = std::make_shared<History>(historyOf(past))};
            return compare({"base", {sharedRun({{"a", {1}}})}}, {"other", {sharedRun({{"a", {1.2}}})}}, options)
                .rows.at(0)
                .verdict;
        };
        QCOMPARE(verdictGiven(runsOf(40, [](int) { return 1; })), Verdict::Worse);
        QCOMPARE(verdictGiven(runsOf(40, [](int commit) { return commit % 2 ? 1 : 1.3; })), Verdict::Unsure);
        QCOMPARE(verdictGiven(runsOf(3, [](int) { return 1; })), Verdict::Unsure);
    }

    void aNoteStaysWhenASimilarMachineArrives()
    {
        const auto withCache = [](const char* size) { return Settings{{"cpu.model", "X"}, {"cache.L2", size}}; };
        Runs runs = runsOf(40, [](int commit) { return commit < 20 ? 1 : 2; }, [&](int) { return withCache("1024"); });
        const History alone = historyOf(runs);
        const StepRemarks remarks = {{findingsOf(alone).at(0).key(), {false, "mine"}}};
        runs.push_back(sharedRun({{"a", {1}}}, {{}, "c40", withCache("2048")}));
        const auto joined = std::make_shared<const History>(historyOf(runs));
        QVERIFY(joined->tracks.at(0).machine != alone.tracks.at(0).machine);
        const Finding step = reviewOf(joined, {remarks}).findings.at(0);
        QCOMPARE(step.remark.note, "mine");
        QVERIFY(remarks.contains(step.key()));
    }

    void aStepsCommitIsLabelledOnTheAxis()
    {
        const auto history =
            std::make_shared<const History>(historyOf(runsOf(100, [](int commit) { return commit < 71 ? 1 : 2; })));
        QStringList labels;
        for (const Tick& tick : ticksFor(historyChart(history, findingsOf(*history), {}).keyAxis, 0, 99, 10))
            labels.append(tick.label);
        QVERIFY2(labels.contains("c71") && !labels.contains("c70"), qPrintable(labels.join(u' ')));
    }
};

BENCHLENS_SUITE(HistoryTest)
#include "history_test.moc"
