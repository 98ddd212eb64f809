#include "base/problem.h"
#include "base/text.h"
#include "results/run.h"
#include "results/units.h"
#include "support/suites.h"

#include <QTest>

#include <algorithm>
#include <cmath>

using namespace benchlens;

class WordingTest : public QObject
{
    Q_OBJECT

private slots:
    void valuesHaveThreeDigitsAndAScaledUnit()
    {
        QCOMPARE(formatValue(0.00061202, Unit::seconds()), "612 µs");
        QCOMPARE(formatValue(0.0009997, Unit::seconds()), "1.00 ms");
        QCOMPARE(formatValue(9.996e-9, Unit::seconds()), "10.0 ns");
        QCOMPARE(formatValue(-0.0025, Unit::seconds()), "-2.50 ms");
        QCOMPARE(formatValue(0, Unit::seconds()), "0 s");
        QCOMPARE(formatValue(786432, Unit::bytes()), "768 KiB");
        QCOMPARE(formatValue(8, Unit::bytes()), "8 B");
        QCOMPARE(formatValue(1284.98, Unit::megabytesPerSecond()), "1.28 GB/s");
        QCOMPARE(formatValue(52000.96, Unit::perSecond()), "52.0k/s");
        QCOMPARE(formatValue(0.20795, Unit::none()), "0.208");
        QCOMPARE(formatValue(1.5e-7, Unit::none()), "1.50e-07");
        QCOMPARE(formatValue(notANumber, Unit::seconds()), "NaN");
        QCOMPARE(formatValue(-HUGE_VAL, Unit::bytes()), "-∞");
        QCOMPARE(formatDifference(0.002, Unit::seconds()), "+2.00 ms");
    }

    void changes()
    {
        QCOMPARE(formatChange(2.3), "+130%");
        QCOMPARE(formatChange(0.958), "-4.2%");
        QCOMPARE(formatChange(0.9999), "0.0%");
        QCOMPARE(formatChange(12.5), "12.5×");
        QCOMPARE(formatChange(0.004), "1/250×");
        QCOMPARE(formatChange(0), "-100%");
        QCOMPARE(formatChange(-2), "-300%");
        QCOMPARE(formatChange(notANumber), "NaN");
        QCOMPARE(formatProbability(0.0004), "<0.001");
    }

    void exactNumbersAndTimes()
    {
        QCOMPARE(exactNumber(0.1 + 0.2), "0.30000000000000004");
        QCOMPARE(exactNumber(25769803776), "25769803776");
        QCOMPARE(exactNumber(-HUGE_VAL), "-Infinity");
        QCOMPARE(formatTime(1735812600), "2025-01-02 10:10 UTC");
    }

    void phrases()
    {
        QCOMPARE(counted(1, "run", "runs"), "1 run");
        QCOMPARE(counted(2000, "run", "runs"), "2,000 runs");
        QCOMPARE(listed({"a", "b", "c", "d", "e"}), "a, b, c and 2 more");
        QCOMPARE(elidedMiddle("abcdefghij", 5), "ab…ij");
        QCOMPARE((Problem{.path = "a", .cause = "bad", .place = {4, 7}}.describe()), "a: line 4, column 7: bad");
        QCOMPARE((Problem{.path = "a", .cause = "bad", .place = {.byte = 0}}.describe()), "a: byte 0: bad");
        QCOMPARE(shortCommit("ec0b4f0b5c90ed0fa911a2972ccc452641b31563"), "ec0b4f0");
        QCOMPARE(shortCommit("9007199254740993"), "9007199254740993");
    }

    void controlCharactersBecomeVisible()
    {
        QCOMPARE(printable(QString("µ\x1b[0m\n") + QChar(0x202e)), R"(µ\x1b[0m\n\u202e)");
    }

    void digitsSortByValue()
    {
        QStringList names = {"rep10", "Rep3", "rep2", "rep", "rep02"};
        std::ranges::sort(names, naturalLess);
        QCOMPARE(names, (QStringList{"rep", "rep02", "rep2", "Rep3", "rep10"}));
    }
};

BENCHLENS_SUITE(WordingTest)
#include "wording_test.moc"
