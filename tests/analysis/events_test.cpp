#include "analysis/events/review.h"
#include "analysis/events/triage_matching.h"
#include "base/text.h"
#include "items/charts/history_chart.h"
#include "items/event_text.h"
#include "support/dice.h"
#include "support/made_runs.h"
#include "support/suites.h"

#include <QTest>

using namespace benchlens;
using namespace benchlens::test;

namespace {

/// Sixty commits of eight benchmarks with 1% noise, at level 1 unless `levelOf` says otherwise.
struct Project {
    std::function<double(const QString& benchmark, int commit, const QString& machine)> levelOf;
    std::function<QStringList(int commit)> machinesAt = [](int) { return QStringList{"A", "B"}; };
    std::function<QString(int commit)> compilerAt = [](int) { return "12"; };

    Runs runs() const
    {
        Dice dice(7);
        Runs all;
        for (int commit = 0; commit < 60; ++commit) {
            for (const QString& machine : machinesAt(commit)) {
                std::vector<Measured> measured;
                for (const QString name : {"sort/1", "sort/2", "hash", "parse", "copy", "fill", "scan", "zip"})
                    measured.push_back({name, {levelOf(name, commit, machine) * (1 + 0.01 * dice.normal())}});
                all.push_back(sharedRun(measured, {"suite",
                                                   "c" + QString::number(commit),
                                                   {{"cpu.model", machine}, {"version.gcc", compilerAt(commit)}}}));
            }
        }
        return all;
    }

    Review review(const Annotations& said = {}, const HistoryOptions& options = {},
                  const ReviewFilter& filter = {}) const
    {
        return reviewOf(std::make_shared<const History>(historyOf(runs(), options)), said, filter);
    }
};

/// The sorts take `factor` times as long from one commit until another.
auto sortsSlow(int from, int until = 60, double factor = 1.5)
{
    return [=](const QString& benchmark, int commit, const QString&) {
        return benchmark.startsWith("sort") && commit >= from && commit < until ? factor : 1;
    };
}

QString eventsOutline(const Review& review)
{
    QStringList lines;
    for (const Event& event : review.events)
        lines.append(QStringList{event.suspects(), keyOf(event.standing), keyOf(event.cause),
                                 QString::number(event.findings.size())}
                         .join(u' '));
    return lines.join("; ");
}

Annotations accepting(const Review& review)
{
    Annotations said;
    setTriage(said, review.events.at(0), {TriageState::Accepted, "on purpose"});
    return said;
}

} // namespace

class EventsTest : public QObject
{
    Q_OBJECT

private slots:
    void oneCommitsStepsAreOneEventOfCode()
    {
        const Review review = Project{sortsSlow(30)}.review();
        QCOMPARE(eventsOutline(review), "c29..c30 open code 4");
        QCOMPARE(review.events[0].benchmarkCount(Lean::Worse), 2);
        QCOMPARE(review.events[0].witnesses.machinesMoved, (QStringList{"A", "B"}));
    }

    void aCleanJumpHasOneSuspect()
    {
        const Review review = Project{sortsSlow(30, 60, 40)}.review();
        for (const Finding& finding : review.events.at(0).findings)
            QCOMPARE(finding.step->lastSuspect, finding.step->firstSuspect);
    }

    void machinesThatTakeTurnsNarrowTheSuspects()
    {
        // A ran at c28 and c31, and B at c29 and c30.
        const Review review =
            Project{sortsSlow(30), [](int commit) { return QStringList{commit % 3 == 1 ? "A" : "B"}; }}.review();
        QCOMPARE(eventsOutline(review), "c29..c30 open code 4");
    }

    void oneMachinesPassingTroubleIsFoldedAway()
    {
        const Review review = Project{[](const QString&, int commit, const QString& machine) {
                                  return machine == "B" && commit >= 20 && commit < 30 ? 1.4 : 1;
                              }}.review();
        QCOMPARE(eventsOutline(review), "c29..c30 undone machine 8; c19..c20 undone machine 8");
        QCOMPARE(review.events[1].witnesses.machinesStayed, QStringList{"A"});
    }

    void aNewCompilerIsTheCause()
    {
        const Project project{.levelOf = sortsSlow(30),
                              .compilerAt = [](int commit) { return commit < 30 ? "12" : "13"; }};
        QCOMPARE(eventsOutline(project.review()), "c29..c30 open setup 4");
    }

    void recoveryProposesFixed()
    {
        const Review review = Project{sortsSlow(20, 35)}.review();
        QCOMPARE(eventsOutline(review), "c34..c35 undone code 4; c19..c20 undone code 4");
        QCOMPARE(stateText(review.events[1]), "fixed?");
    }

    void theLossOfALastingGainIsARegression()
    {
        QCOMPARE(eventsOutline(Project{sortsSlow(10, 40, 0.5)}.review()),
                 "c39..c40 open code 4; c9..c10 undone code 4");
    }

    void theEndOfAShortDipIsNoRegression()
    {
        const auto dipsThenStaysAt = [](double level) {
            return Project{[=](const QString& name, int commit, const QString&) {
                return name != "hash" || commit < 20 ? 1 : commit < 26 ? 0.6 : level;
            }};
        };
        QCOMPARE(eventsOutline(dipsThenStaysAt(0.92).review()), "c25..c26 undone code 2; c19..c20 undone code 2");
        QCOMPARE(eventsOutline(dipsThenStaysAt(1.3).review()).left(13), "c25..c26 open");
    }

    void aClosedEventThatGrowsIsReopened()
    {
        const Annotations said = accepting(Project{sortsSlow(30, 60, 1.1)}.review());
        QCOMPARE(stateText(Project{sortsSlow(30, 60, 1.15)}.review(said).events.at(0)), "accepted");
        const Review grown =
            Project{[](const QString& name, int commit, const QString& machine) {
                return name == "zip" && commit >= 30 ? 10 : sortsSlow(30, 60, 1.1)(name, commit, machine);
            }}.review(said);
        QCOMPARE(stateText(grown.events.at(0)), "reopened");
        QCOMPARE(grown.events[0].standing, Event::Standing::Open);
        QCOMPARE(grown.events[0].triage.note, "on purpose");
    }

    void aFixThatLaterRunsBelieIsReopened()
    {
        const auto until = [](int end) {
            return Project{sortsSlow(30), [=](int commit) { return commit < end ? QStringList{"A"} : QStringList(); }};
        };
        Annotations said;
        const Review review = until(40).review();
        setTriage(said, review.events.at(0), {TriageState::Fixed});
        QCOMPARE(stateText(until(42).review(said).events.at(0)), "fixed");
        QCOMPARE(stateText(until(43).review(said).events.at(0)), "reopened");
    }

    void spikesThatSomeSeriesHasEveryNightTripNoCheck()
    {
        const auto trips = [](double last) {
            const Project project{[=](const QString& name, int commit, const QString& machine) {
                                      const QStringList names = {"sort/1", "sort/2", "hash", "parse",
                                                                 "copy",   "fill",   "scan", "zip"};
                                      const bool spikes = machine == asText(commit % 5) && name == names[commit % 8];
                                      return !spikes ? 1 : commit == 59 ? last : 2;
                                  },
                                  [](int) { return QStringList{"0", "1", "2", "3", "4"}; }};
            return std::ranges::any_of(project.review().events, &Event::tripsCheck);
        };
        QVERIFY(!trips(1.5));
        QVERIFY(trips(4));
    }

    void aRetiredMachinesEventIsFoldedAway()
    {
        const Project project{[](const QString& name, int commit, const QString& machine) {
                                  return machine == "A" ? sortsSlow(15)(name, commit, machine) : 1;
                              },
                              [](int commit) { return QStringList{commit < 30 ? "A" : "B"}; }};
        QCOMPARE(project.review().events.at(0).standing, Event::Standing::Retired);
    }

    void filtersKeepTheirEvents()
    {
        const Project project{sortsSlow(30)};
        QCOMPARE(eventsOutline(project.review({}, {}, {.firstCommit = 30, .machine = "b"})), "c29..c30 open code 2");
        QVERIFY(project.review({}, {}, {.firstCommit = 31}).events.empty());
        QVERIFY(project.review({}, {}, {.state = TriageState::Noise}).events.empty());
    }

    void triageFollowsABackfillAndAnotherGrouping()
    {
        const Project sparse{sortsSlow(53), [](int commit) {
                                 return commit > 50 && commit < 55 ? QStringList() : QStringList{"A", "B"};
                             }};
        const Review first = sparse.review();
        QCOMPARE(first.events.at(0).id(), "c55");
        QVERIFY(first.events[0].tripsCheck());
        for (const QStringList& splitBy : {QStringList(), QStringList{"none"}}) {
            const Review later = Project{sortsSlow(53)}.review(accepting(first), {.splitBy = splitBy});
            QCOMPARE(later.events.at(0).id(), "c53");
            QCOMPARE(later.events[0].triage.note, "on purpose");
            QVERIFY(!later.events[0].tripsCheck() && later.unmatched.empty());
        }
    }

    void triageDoesNotSpreadToTheNextRegression()
    {
        const Annotations said = accepting(Project{sortsSlow(52)}.review());
        const Review later = Project{[](const QString& name, int commit, const QString& machine) {
                                 return sortsSlow(52)(name, commit, machine) * sortsSlow(56)(name, commit, machine);
                             }}.review(said);
        QCOMPARE(eventsOutline(later), "c55..c56 open code 4; c51..c52 triaged code 4");
        QVERIFY(later.events[0].tripsCheck());
    }

    void anUnconfirmedPointsTriagePassesToItsStep()
    {
        const Review first =
            Project{sortsSlow(55), [](int commit) { return commit > 55 ? QStringList() : QStringList{"A"}; }}.review();
        QCOMPARE(first.events.at(0).id(), "unconfirmed-c55");
        QCOMPARE(Project{sortsSlow(55)}.review(accepting(first)).events.at(0).triage.state, TriageState::Accepted);
    }

    void triageThatFitsNothingIsListed()
    {
        const Review later = Project{sortsSlow(45)}.review(accepting(Project{sortsSlow(30)}.review()));
        QCOMPARE(later.events.at(0).triage, Triage());
        QCOMPARE(later.unmatched.at(0).commit, "c30");
    }

    void aRuleMutesOrRaisesTheThreshold()
    {
        const Project project{sortsSlow(55)};
        const Review muted = project.review({}, {.rules = {{"sort", {.isMuted = true}}}});
        QCOMPARE(eventsOutline(muted), "c54..c55 muted code 4");
        QVERIFY(!muted.events[0].tripsCheck());
        const BenchmarkRules rules = {{"s*", {.threshold = 0.6}}, {"sort/2", {.threshold = 0.4}}};
        QCOMPARE(project.review({}, {.rules = rules}).events.at(0).benchmarks(), QStringList{"sort/2"});
    }

    void onlyTheChosenSeriesIsDrawnClearly()
    {
        const Review review = Project{sortsSlow(30)}.review();
        const Chart chart = historyChart(review.history, std::span(review.findings).first(1), {});
        QCOMPARE(chart.series.at(0).name, review.findings[0].track().machine);
        QVERIFY(!chart.series[0].ink.isFaint && chart.series.at(1).ink.isFaint);
    }

    void renamesAreProposedAndJoined()
    {
        Runs runs;
        for (int commit = 0; commit < 40; ++commit) {
            const QString family = commit < 10 ? "BM_Old" : "BM_New";
            const double wobble = 1 + 0.01 * std::sin(commit * commit * 1.7);
            runs.push_back(sharedRun({{family + "/8", {wobble}},
                                      {family + "/64", {wobble * 8}},
                                      {commit < 10 ? "BM_Size/8" : "BM_Size/9", {wobble}},
                                      {"BM_Stays", {wobble * (commit < 25 ? 1 : 2)}}},
                                     {commit < 25 ? "old_suite" : "new_suite", "c" + QString::number(commit)}));
        }
        const Review apart = reviewOf(std::make_shared<const History>(historyOf(runs)));
        HistoryOptions options;
        QStringList texts;
        for (const JoinProposal& proposal : apart.proposals)
            texts.append(options.joins.emplace_back(proposal.rule).text());
        QCOMPARE(texts, (QStringList{"old_suite=new_suite", "BM_Old=BM_New"}));
        QVERIFY(apart.events.empty());

        const Review joined = reviewOf(std::make_shared<const History>(historyOf(runs, options)));
        QCOMPARE(joined.history->series.size(), 5U);
        QCOMPARE(joined.events.at(0).id(), "c25");
        QVERIFY(joined.proposals.empty());
    }
};

BENCHLENS_SUITE(EventsTest)
#include "events_test.moc"
