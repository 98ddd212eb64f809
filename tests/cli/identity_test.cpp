#include "cli/program.h"
#include "support/suites.h"

#include <QJsonArray>
#include <QTest>

using namespace benchlens::test;

class IdentityTest : public QObject
{
    Q_OBJECT
private slots:
    void anIdDependsOnTheContentAlone()
    {
        const Scratch scratch;
        scratch.write("runs/a",
                      "entries { entry { name: 'x' wall_time: 2 } entry { name: 'y' wall_time: 1 } } start_time: 5\n");
        scratch.write(
            "runs/reordered",
            R"({"startTime": 5, "entries": {"entry": [{"name": "y", "wallTime": 1}, {"name": "x", "wallTime": 2}]}})");
        scratch.write("runs/slower",
                      "entries { entry { name: 'x' wall_time: 3 } entry { name: 'y' wall_time: 1 } } start_time: 5\n");
        const Outcome outcome =
            shell(scratch,
                  "gzip < runs/a > runs/b; benchlens convert runs/a -o runs/c.pb; benchlens show runs --format json");
        QStringList ids;
        for (const QJsonValue run : outcome.json("runs").toArray())
            ids.append(run["id"].toString());
        // Worked out apart from the program, with Python's hashlib. Users have stored ids, so it must never change.
        const QString expected = "ab3fc2b958db712624f7b1d40938b6bf";
        QCOMPARE(ids.first(4), QStringList(4, expected));
        QVERIFY(ids.at(4) != expected);
    }

    void aChartHonoursSavedDismissals()
    {
        const Scratch scratch;
        for (int commit = 0; commit < 20; ++commit) {
            const QString entries = "entry { name: 'large' wall_time: %1 } entry { name: 'small' wall_time: %2 }\n";
            scratch.write("h/" + QString::number(commit),
                          entries.arg((commit < 10 ? 1 : 3) + commit % 2 * 0.001).arg(commit < 10 ? 1 : 1.5).toUtf8());
        }
        scratch.write(
            "w.benchlens",
            R"({"format": "benchlens-workspace", "format_version": 2, "sources": [{"paths": ["h"]}],)"
            R"( "history": {"notes": [{"benchmark": "large", "metric": "wall_time", "at": "10", "dismissed": true}]}})");
        BENCHLENS_CONTAINS(shell(scratch, "benchlens chart history h --top 1 -o a.csv; cat a.csv").out, "large");
        const QString dismissed = shell(scratch, "benchlens chart history w.benchlens --top 1 -o b.csv; cat b.csv").out;
        QVERIFY2(dismissed.contains("small") && !dismissed.contains("large"), qPrintable(dismissed));
    }
};

BENCHLENS_SUITE(IdentityTest)
#include "identity_test.moc"
