#include "support/files.h"
#include "support/suites.h"
#include "workspace/document.h"

#include <QProcess>
#include <QTest>

using namespace benchlens;
using namespace benchlens::test;

namespace {

constexpr int benchmarksInARun = 2500; // so that the first glance, of 50,000 results, is 20 commits

/// At commit `n`, every benchmark takes `n` seconds.
QString addCommitsToLibrary(const Scratch& scratch, int first, int last)
{
    QByteArray table = "commit,date,benchmark,seconds\n";
    for (int commit = first; commit <= last; ++commit) {
        const QString start =
            QString("r%1,%2,b").arg(commit).arg(QDate(2024, 1, 1).addDays(commit).toString(Qt::ISODate));
        for (int benchmark = 0; benchmark < benchmarksInARun; ++benchmark)
            table += start.toUtf8() + QByteArray::number(benchmark) + ',' + QByteArray::number(commit) + '\n';
    }
    QProcess::execute(BENCHLENS_PROGRAM,
                      {"library", "add", scratch.path("team.benchlib"), scratch.write("past.csv", table)});
    return scratch.path("team.benchlib");
}

double firstValueOf(const Runs& runs)
{
    const Measurements& measurements = runs.at(0)->measurements;
    return measurements.value(*measurements.primary(measurements.benchmarks().front()));
}

Runs runsAtCommit(const Runs& runs, const QString& commit)
{
    return runsWhere(runs, [&](const Run& run) { return run.commit.id == commit; });
}

struct OpenLibrary {
    Workspace workspace;
    Selection selection{workspace};
    Document document{workspace, selection};

    bool settles()
    {
        return QTest::qWaitFor([this] { return !workspace.loading().isBusy(); }, 60'000);
    }
};

} // namespace

class LibraryReadingTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { m_library = addCommitsToLibrary(m_scratch, 1, 40); }

    void onlyTheChosenRunsAreRead()
    {
        OpenLibrary open;
        open.workspace.open({m_library});
        QVERIFY(open.settles());
        QCOMPARE(open.workspace.listedRuns().size(), 40U);
        QCOMPARE(open.workspace.runs().size(), 20U);

        const Runs listed = open.workspace.listedRuns();
        open.selection.selectRuns(runsAtCommit(listed, "r3"));
        open.selection.setSide(0, {"old", runsAtCommit(listed, "r5")});
        open.selection.setSide(1, {"new", runsAtCommit(listed, "r40")});
        QVERIFY(open.settles());
        QCOMPARE(open.workspace.runs().size(), 22U);
        QCOMPARE(firstValueOf(open.selection.runs()), 3);
        QCOMPARE(firstValueOf(open.selection.sides().at(0).runs), 5);
        QCOMPARE(firstValueOf(open.selection.sides().at(1).runs), 40);

        QVERIFY(!open.document.save(m_scratch.path("work.benchlens"), {}));
        OpenLibrary again;
        QVERIFY(!again.document.open(m_scratch.path("work.benchlens")));
        QTRY_COMPARE(again.selection.sides().size(), 2U);
        QCOMPARE(firstValueOf(again.selection.sides().front().runs), 5);
        QCOMPARE(again.workspace.runs().size(), 21U);
        QVERIFY(again.workspace.problems().empty());
    }

    void theHistoryIsTheSameWhateverWasLookedAt()
    {
        OpenLibrary open;
        open.workspace.open({m_library}, {.extent = {.commits = 30}});
        QVERIFY(open.settles());
        open.selection.selectRuns(runsAtCommit(open.workspace.listedRuns(), "r3"));
        open.workspace.readHistory();
        QVERIFY(open.workspace.isReadingHistory() && open.settles());
        QCOMPARE(open.workspace.historyRuns().size(), 30U);
        QCOMPARE(firstValueOf(open.workspace.historyRuns()), 11);
        QCOMPARE(open.workspace.problems().at(0).cause, "only the newest 30 of its 40 commits are used");

        qputenv("BENCHLENS_RESULTS_IN_MEMORY", "1000");
        const auto unset = qScopeGuard([] { qunsetenv("BENCHLENS_RESULTS_IN_MEMORY"); });
        open.workspace.loadWholeLibraries();
        QVERIFY(open.settles() && open.workspace.problems().empty());
        QCOMPARE(open.workspace.runs().size(), 31U);
        const HistoryPtr history = evaluate(HistoryQuery{.names = NamePattern(QRegularExpression("^b77$"))},
                                            LoadedRuns(open.workspace.historyRuns(RunDepth::Outline)))
                                       .history;
        QCOMPARE(history->series.at(0).points.size(), 40U);
        QCOMPARE(history->series.at(0).points[1].value, 2);
    }

    void aNewRunLeavesWhatWasRead()
    {
        OpenLibrary open;
        open.workspace.open({m_library});
        QVERIFY(open.settles());
        open.workspace.readHistory();
        QVERIFY(open.settles());
        const Runs oldest = runsAtCommit(open.workspace.runs(), "r1");
        addCommitsToLibrary(m_scratch, 41, 41);
        QTRY_COMPARE_WITH_TIMEOUT(open.workspace.runs().size(), 41U, 60'000);
        QCOMPARE(runsAtCommit(open.workspace.runs(), "r1"), oldest);
    }

private:
    Scratch m_scratch;
    QString m_library;
};

BENCHLENS_SUITE(LibraryReadingTest)
#include "library_reading_test.moc"
