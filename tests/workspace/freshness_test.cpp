#include "items/tables/runs_table.h"
#include "query/run_groups.h"
#include "sources/files/rereading.h"
#include "support/files.h"
#include "support/suites.h"
#include "workspace/selection.h"

#include <QProcess>
#include <QSemaphore>
#include <QSignalSpy>
#include <QTest>
#include <QTimer>

using namespace benchlens;
using namespace benchlens::test;

namespace {

constexpr int patience = 60'000;

QByteArray runOf(int seconds)
{
    return "entries { entry { name: 'a' wall_time: " + QByteArray::number(seconds) + " } }";
}

QList<double> valuesOf(const Runs& runs)
{
    QList<double> values;
    for (const RunPtr& run : runs)
        values.append(run->measurements.value(*run->measurements.primary(run->measurements.benchmarks().front())));
    return values;
}

void openAndWait(Workspace& workspace, const QStringList& paths)
{
    QSignalSpy opened(&workspace, &Workspace::opened);
    workspace.open(paths);
    QVERIFY(opened.wait(patience));
}

} // namespace

class FreshnessTest : public QObject
{
    Q_OBJECT

private slots:
    void overtakenWorkStops()
    {
        QList<int> answers;
        LatestJob<int> job([&](int answer) { answers.append(answer); });
        const auto started = std::make_shared<QSemaphore>();
        job.request([started](const Cancellation& cancellation) -> int {
            for (started->release();; QThread::yieldCurrentThread())
                cancellation.throwIfRequested();
        });
        started->acquire();
        job.request([] { return 2; });
        job.request([] { return 3; });
        QTRY_COMPARE(answers, QList{3});
    }

    void requestsThatKeepComingStillGetAnswers()
    {
        bool wasBusyAtAnswer = false;
        LatestJob<int> job([&](int) { wasBusyAtAnswer |= job.isBusy(); });
        QTimer requests;
        connect(&requests, &QTimer::timeout, this, [&] { job.request([] { return QThread::msleep(5), 1; }); });
        requests.start(0);
        QTRY_VERIFY(wasBusyAtAnswer);
    }

    void eachAnswerIsDeliveredOnce()
    {
        int answers = 0;
        LatestJob<QString> job([&](const QString&) { ++answers; });
        constexpr int rounds = 20'000; // the worker's end and the delivery race
        for (int round = 0; round < rounds; ++round) {
            job.request([] { return QString("answer"); });
            while (job.isBusy())
                QCoreApplication::processEvents();
            QCoreApplication::processEvents();
        }
        QCOMPARE(answers, rounds);
    }

    void aCancelledAnalysisStops()
    {
        QPromise<int> promise;
        promise.start();
        promise.future().cancel();
        LoadedRuns source;
        const Runs runs = load({dataPath("tensorflow/history")}).runs;
        const CompareQuery query{addSides(sidePerRun({runs.at(0), runs.at(1)}), source)};
        QVERIFY_THROWS_EXCEPTION(Cancellation::Requested, evaluate(query, source, Cancellation(promise)));
        QVERIFY_THROWS_EXCEPTION(Cancellation::Requested, evaluate(HistoryQuery(), source, Cancellation(promise)));
    }

    void aJobThatThrowsSaysSoAndGoesOn()
    {
        int answer = 0;
        LatestJob<int> job([&](int given) { answer = given; });
        const QSignalSpy failures(&job, &JobState::failed);
        job.request([]() -> int { throw std::out_of_range("too far"); });
        QTRY_COMPARE(failures.size(), 1);
        job.request([] { return 2; });
        QTRY_COMPARE(answer, 2);
        BENCHLENS_CONTAINS(failures.at(0).at(0).toString(), "too far");
    }

    void aLoadThatThrowsBecomesAProblem()
    {
        BENCHLENS_CONTAINS(problemIn([] { throw std::length_error("too long"); })->cause, "too long");
        const Scratch scratch;
        Workspace workspace;
        workspace.loading().enqueue(
            {[](const LoadObserver&) -> Loaded { throw std::out_of_range("too far"); }, {}, {"odd"}});
        openAndWait(workspace, {scratch.write("a", runOf(1))});
        QCOMPARE(valuesOf(workspace.runs()), QList<double>{1});
        BENCHLENS_CONTAINS(workspace.problems().at(0).describe(), "odd: loading stopped");
    }

    void anUndoneRemovalHasTheFilesValue()
    {
        const Scratch scratch;
        Workspace workspace;
        openAndWait(workspace,
                    {scratch.write("a", runOf(1)), scratch.write("b", runOf(2)), scratch.write("c", runOf(3))});
        const QStringList removed = originKeys(workspace.runs()).first(2);
        workspace.remove(removed);
        scratch.write("a", runOf(7));
        QFile::remove(scratch.path("b"));
        scratch.write("c", runOf(9));
        QTRY_COMPARE_WITH_TIMEOUT(valuesOf(workspace.runs()), QList<double>{9}, patience);
        workspace.putBack(removed);
        QCOMPARE(valuesOf(workspace.runs()), (QList<double>{7, 9}));
    }

    void aFileThatKeepsItsSizeAndTimeIsReadAgain()
    {
        const Scratch scratch;
        Workspace workspace;
        const auto writeDated = [&](int seconds) {
            QFile file(scratch.write("a", runOf(seconds)));
            QVERIFY(file.open(QIODevice::Append) &&
                    file.setFileTime(QDateTime::fromSecsSinceEpoch(1e9), QFile::FileModificationTime));
        };
        writeDated(1);
        openAndWait(workspace, {scratch.path("a")});
        writeDated(2);
        QTRY_COMPARE_WITH_TIMEOUT(valuesOf(workspace.runs()), QList<double>{2}, patience);
    }

    void anArchiveIsWatchedLikeAFolder()
    {
        const Scratch scratch;
        const auto pack = [&](const QStringList& names) {
            QCOMPARE(
                QProcess::execute("tar", QStringList{"-C", scratch.path(), "-czf", scratch.path("all.tgz")} + names),
                0);
        };
        scratch.write("a", runOf(1));
        scratch.write("b", runOf(2));
        scratch.write("c", runOf(3));
        pack({"a", "b"});
        Workspace workspace;
        openAndWait(workspace, {scratch.path("all.tgz")});
        pack({"b", "c"});
        QTRY_COMPARE_WITH_TIMEOUT(valuesOf(workspace.runs()), (QList<double>{2, 3}), patience);
        workspace.setTimeBasis(originKeys(workspace.runs()), {1e-3});
        QTRY_COMPARE(valuesOf(workspace.runs()), (QList<double>{2e-3, 3e-3}));
        QCOMPARE(workspace.runs().back()->name, "all.tgz/c");
    }

    void openingAgainDropsWhatIsGone()
    {
        const Scratch scratch;
        Workspace workspace;
        scratch.write("d/a", runOf(1));
        scratch.write("d/b", runOf(2));
        openAndWait(workspace, {scratch.path("d")});
        QFile::remove(scratch.path("d/a"));
        openAndWait(workspace, {scratch.path("d")});
        QCOMPARE(valuesOf(workspace.runs()), QList<double>{2});
    }

    void aFolderSideTakesNewFilesAndAPickedOneDoesNot()
    {
        const Scratch scratch;
        Workspace workspace;
        Selection selection(workspace);
        for (const char* name : {"top/old/a", "top/old/b", "top/new/a"})
            scratch.write(name, runOf(1));
        openAndWait(workspace, {scratch.path("top")});
        const std::vector<Side> rows = runsTree(workspace.runs(), RunGrouping::Folder, {}).rows;
        const Side branch = *std::ranges::find(rows, QString("top/old"), &Side::name);
        selection.setSides({workspace.openedPaths().front(), branch, sideOf(branch.runs)});
        scratch.write("top/old/c", runOf(5));
        QTRY_COMPARE_WITH_TIMEOUT(selection.sides().at(0).runs.size(), 4U, patience);
        QCOMPARE(valuesOf(selection.sides().at(1).runs), (QList<double>{1, 1, 5}));
        QCOMPARE(selection.sides().at(2).runs.size(), 2U);
    }

    void foldersOfOneNameStayApart()
    {
        const Scratch scratch;
        Workspace workspace;
        for (const QString folder : {"old/results", "new/results"}) {
            scratch.write(folder + "/a", runOf(1));
            scratch.write(folder + "/b", runOf(1));
            openAndWait(workspace, {scratch.path(folder)});
        }
        QStringList branches;
        for (const Side& row : runsTree(workspace.runs(), RunGrouping::Folder, {}).rows)
            branches += row.runs.size() > 1 ? QStringList(row.name) : QStringList();
        QCOMPARE(branches, (QStringList{"old/results", "new/results"}));
        QCOMPARE(loadSources(workspace.sources()).runs.front()->name, "old/results/a");
    }

    void aCancelledLoadSaysSoUntilItIsResumed()
    {
        Workspace workspace;
        const QSignalSpy opened(&workspace, &Workspace::opened);
        workspace.open({dataPath("tensorflow/history")});
        workspace.loading().cancel();
        openAndWait(workspace, {dataPath("google-benchmark/base.json")});
        BENCHLENS_CONTAINS(workspace.loading().shortfall(), "incomplete");
        workspace.loading().resume();
        QTRY_COMPARE(opened.count(), 2);
        QCOMPARE(workspace.runs().size(), 13U);
        QCOMPARE(workspace.loading().shortfall(), "");
    }

    void onlyTheJudgedRunOfAFileLeavesThePastNoise()
    {
        const Runs runs = load({dataPath("tensorflow/formats/history.tfrecord")}).runs;
        const HistoryPtr past = historyBehind({{"base", {runs.at(5)}}, {"other", {runs.at(6)}}}, LoadedRuns(runs), {});
        QCOMPARE(runsOf(past->timeline.commits).size(), runs.size() - 1);
    }
};

BENCHLENS_SUITE(FreshnessTest)
#include "freshness_test.moc"
