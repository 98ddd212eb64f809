#include "base/text.h"
#include "items/gate_text.h"
#include "query/check.h"
#include "support/dice.h"
#include "support/files.h"
#include "support/made_runs.h"
#include "support/suites.h"

#include <QTest>

#include <regex>

using namespace benchlens;
using namespace benchlens::test;

namespace {

using Facts = std::map<QString, QString>;

RunPtr runAt(double value, const Facts& facts = {}, const QString& commit = "change",
             const QString& metric = "wall_time")
{
    return sharedRun({{"a", {value}, metric}}, {"suite", commit, facts});
}

/// Forty commits of one benchmark, with 1% noise.
Runs mainLine(const std::function<double(int)>& levelAt = [](int) { return 1; }, const Facts& facts = {})
{
    Dice dice(3);
    Runs runs;
    for (int commit = 0; commit < 40; ++commit) {
        if (levelAt(commit) > 0)
            runs.push_back(runAt(levelAt(commit) * (1 + 0.01 * dice.normal()), facts, "c" + asText(commit)));
    }
    return runs;
}

Runs operator+(Runs first, const Runs& second)
{
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

GatePtr gateOf(const Runs& change, const Runs& past, CheckQuery query = {})
{
    query.change.originKeys = {};
    for (const RunPtr& run : change)
        query.change.originKeys.append(originKey(*run));
    return std::get<GatePtr>(evaluate(query, LoadedRuns(change), LoadedRuns(past)));
}

/// "fail worse": the outcome, and each row's verdict.
QString verdictsOf(const Runs& change, const Runs& past, const CheckQuery& query = {})
{
    const GatePtr gate = gateOf(change, past, query);
    QStringList words = {keyOf(gate->outcome)};
    for (const GateRow& row : gate->rows)
        words.append(keyOf(row.verdict));
    return words.join(u' ');
}

Runs thrice(double value, const Facts& facts = {})
{
    return {runAt(value, facts), runAt(value, facts), runAt(value, facts)};
}

} // namespace

class GateTest : public QObject
{
    Q_OBJECT

private slots:
    void aSuspectIsConfirmedOrCleared()
    {
        QCOMPARE(verdictsOf({runAt(1.02)}, mainLine()), "pass same");
        QCOMPARE(verdictsOf({runAt(1.3), runAt(1.3)}, mainLine()), "rerun suspect");
        QCOMPARE(verdictsOf(thrice(1.3), mainLine()), "fail worse");
        QCOMPARE(verdictsOf({runAt(1.3), runAt(1.3), runAt(1)}, mainLine()), "pass same");
        QCOMPARE(verdictsOf({runAt(1.3)}, mainLine(), {.choices = {.runs = 1}}), "fail worse");
        QCOMPARE(verdictsOf(thrice(0.7), mainLine()), "pass better");
    }

    void aLeftOverRunOfTheMainLineClearsNothing()
    {
        const Runs past = mainLine();
        const GatePtr gate = gateOf(Runs{runAt(1, {}, "c39")} + thrice(2), past);
        QCOMPARE(gate->outcome, CheckOutcome::Fail);
        QCOMPARE(gate->given.baseline.commit, 39);
    }

    void oneSlowRunOfTheBaseClearsNothing()
    {
        GateCase given = gateOf({runAt(1.5)}, mainLine())->given;
        const auto afterTurn = [&](GateCase& known, double base) {
            known.runs.push_back({runAt(1.5), Name("suite"), {}, 0, {}, runAt(base)});
            return judgeChange(known).outcome;
        };
        QCOMPARE(afterTurn(given, 1.5), CheckOutcome::Rerun);
        GateCase unlucky = given;
        QCOMPARE(afterTurn(unlucky, 1.5), CheckOutcome::Pass);
        QCOMPARE(afterTurn(given, 1), CheckOutcome::Rerun);
        QCOMPARE(afterTurn(given, 1), CheckOutcome::Fail);
    }

    void copiesOfARunConfirmNothing()
    {
        const RunPtr run = runAt(1.3);
        Runs copies;
        for (const char* path : {"a", "b", "c"}) {
            auto copy = std::make_shared<Run>(*run);
            copy->origin.path = path;
            copies.push_back(copy);
        }
        QCOMPARE(verdictsOf(copies, mainLine()), "rerun suspect");
    }

    void theLevelIsThatSinceTheLastStep()
    {
        const auto stepsTo = [](double level, int from) {
            return mainLine([=](int commit) { return commit < from ? 1 : level; });
        };
        QCOMPARE(verdictsOf(thrice(2), stepsTo(2, 36)), "pass same");
        QCOMPARE(verdictsOf(thrice(1), stepsTo(0.5, 37)), "fail worse");
        QCOMPARE(verdictsOf(thrice(1), stepsTo(0.5, 38)), "pass same"); // that may be a passing dip
        QCOMPARE(verdictsOf(thrice(2), stepsTo(2, 39)), "pass same");   // inherited from the very last commit
        QCOMPARE(verdictsOf(thrice(3), stepsTo(2, 39)), "fail worse");
    }

    void aNoisySeriesHasAWiderLimitAndIsNamed()
    {
        const Runs past =
            mainLine([](int commit) { return std::array{1.0, 1.5, 0.8, 1.1, 0.7, 1.3, 0.9}.at(commit % 7); });
        QCOMPARE(verdictsOf(thrice(1.3), past), "pass same");
        BENCHLENS_CONTAINS(coverageOf(*gateOf(thrice(1), past)).join(u' '), "Too noisy to check: a.");
        const double detectable = gateOf(thrice(1), mainLine())->rows[0].band->detectable;
        QVERIFY(detectable > 1.05 && detectable < 1.1);
    }

    void higherCanBeBetter()
    {
        const CheckQuery query{.history = {.settings = {.directions = {{wallTimeName(), Direction::Higher}}}}};
        QCOMPARE(verdictsOf(thrice(0.7), mainLine(), query), "fail worse");
        QCOMPARE(verdictsOf(thrice(1.3), mainLine(), query), "pass better");
    }

    void anExactMetricNeedsOneRun()
    {
        for (const double level : {0, 4096}) {
            const Runs past = {runAt(level, {}, "c0", "allocated_bytes"), runAt(level, {}, "c1", "allocated_bytes")};
            QCOMPARE(verdictsOf({runAt(level + 512, {}, "change", "allocated_bytes")}, past), "fail worse");
            QCOMPARE(verdictsOf({runAt(level, {}, "change", "allocated_bytes")}, past), "pass same");
        }
    }

    void eachRunIsJudgedOnItsOwnMachineClass()
    {
        const Facts fast = {{"cpu.model", "fast"}};
        const Facts slow = {{"cpu.model", "slow"}};
        const Runs past = mainLine([](int) { return 1; }, fast) + mainLine([](int) { return 2; }, slow);
        QCOMPARE(verdictsOf(thrice(2, slow), past), "pass same");
        QCOMPARE(verdictsOf({runAt(1.3, fast), runAt(2.6, slow), runAt(1.3, fast)}, past), "fail worse");
        QCOMPARE(verdictsOf({runAt(1.3, fast), runAt(2, slow)}, past), "pass same");
        QCOMPARE(verdictsOf(thrice(9, {{"cpu.model", "new"}}), past), "unjudged unjudged");
        QCOMPARE(verdictsOf(thrice(1), past), "unjudged unjudged");
        QCOMPARE(verdictsOf({runAt(1.3, fast), runAt(1, {{"cpu.model", "new"}})}, past), "rerun suspect");
    }

    void aShortOrOutdatedHistoryJudgesNothing()
    {
        QCOMPARE(verdictsOf(thrice(2), mainLine([](int commit) { return commit < 4; })), "unjudged unjudged");
        const Facts rare = {{"cpu.model", "rare"}};
        const Runs past = mainLine([](int commit) { return commit < 30 ? 1 : 2; }, {{"cpu.model", "usual"}}) +
                          mainLine([](int commit) { return commit < 20; }, rare);
        QCOMPARE(verdictsOf(thrice(2, rare), past), "unjudged unjudged");
    }

    void theVariantIsFoundFromItsSettings()
    {
        const auto builtBy = [](const char* compiler) { return Facts{{"context.compiler", compiler}}; };
        const Runs past =
            mainLine([](int) { return 1; }, builtBy("gcc 12")) + mainLine([](int) { return 2; }, builtBy("clang 15"));
        QCOMPARE(verdictsOf(thrice(2, builtBy("clang 16")), past), "pass same");
        QCOMPARE(verdictsOf(thrice(2, builtBy("gcc 12")), past), "fail worse");
        QCOMPARE(verdictsOf(thrice(2, builtBy("icc")), past), "unjudged unjudged");
        QCOMPARE(verdictsOf(thrice(2, builtBy("icc")), past, {.choices = {.variant = "clang"}}), "pass same");
        QCOMPARE(verdictsOf(thrice(2, builtBy("gcc 12")) + Runs{runAt(1, builtBy("clang 15"))}, past,
                            {.choices = {.variant = "gcc"}}),
                 "fail worse");
    }

    void failuresAndRemovalsNeedNoSecondRun()
    {
        const RunPtr failing = sharedRun({{"a", {}, {}, {}, "no disk"}}, {"suite", "change"});
        QCOMPARE(verdictsOf({failing}, mainLine()), "fail failed");
        Runs withB = mainLine();
        withB.push_back(sharedRun({{"a", {1}}, {"b", {1}}}, {"suite", "c40"}));
        QCOMPARE(verdictsOf({runAt(1)}, withB), "fail removed same");
        QCOMPARE(verdictsOf({runAt(1)}, withB, {.choices = {.allowed = {.removed = true}}}), "pass removed same");
        QCOMPARE(verdictsOf({sharedRun({{"a", {1}}, {"b", {1}}}, {"suite", "change"})}, mainLine()), "pass added same");
    }

    void rulesAndTriageAreHonoured()
    {
        const auto under = [](const BenchmarkRule& rule) {
            return CheckQuery{.history = {.choices = {.rules = {{"a", rule}}}}};
        };
        QCOMPARE(verdictsOf(thrice(1.3), mainLine(), under({.isMuted = true})), "pass worse");
        QCOMPARE(verdictsOf({runAt(1.3)}, mainLine(), under({.isMuted = true})), "pass suspect");
        QCOMPARE(verdictsOf(thrice(1.3), mainLine(), under({.threshold = 0.5})), "pass same");

        const Runs past = mainLine([](int commit) { return commit < 30 ? 1 : 2; });
        const Runs own = {runAt(2, {}, "c30"), runAt(2, {}, "c30"), runAt(2, {}, "c30")};
        QCOMPARE(verdictsOf(own, past), "fail worse");
        const TriageRecord accepted{{TriageState::Accepted}, "step", "c30", "c29", "c30", {"a"}};
        QCOMPARE(verdictsOf(own, past, {.annotations = {.triage = {{accepted.key(), accepted}}}}), "pass worse");
    }

    void theFilterSuitsGoogleBenchmarkAndPerl()
    {
        const QStringList names = {"BM_A<int[3], std::f(*)>/1.5/x:2", "a+b|c{1}$^?\\"};
        const QString filter = filterFor(names);
        const std::regex posix(filter.toStdString(), std::regex::extended);
        for (const QString& name : names + QStringList{"BM_A<int[3], std::f(*)>/105/x:2", "ab", names[0] + '0'}) {
            QCOMPARE(std::regex_search(name.toStdString(), posix), names.contains(name));
            QCOMPARE(name.contains(QRegularExpression(filter)), names.contains(name));
        }
    }
};

BENCHLENS_SUITE(GateTest)
#include "gate_test.moc"
