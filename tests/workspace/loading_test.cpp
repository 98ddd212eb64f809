#include "support/files.h"
#include "support/suites.h"
#include "workspace/selection.h"

#include <QDir>
#include <QSignalSpy>
#include <QTest>

#include <list>

#include <sys/stat.h>

using namespace benchlens;
using namespace benchlens::test;

namespace {

const QByteArray oneRun = "entries { entry { name: 'a' iters: 4 wall_time: 2 } }";

QStringList namesOf(const Runs& runs)
{
    QStringList names;
    for (const RunPtr& run : runs)
        names.append(run->name);
    return names;
}

double firstValue(const Run& run)
{
    return run.measurements.value(*run.measurements.primary(run.measurements.benchmarks().front()));
}

void openAndAwaitSides(Workspace& workspace, const QStringList& paths)
{
    workspace.open(paths);
    QTRY_VERIFY(!workspace.loading().isBusy());
}

} // namespace

class LoadingTest : public QObject
{
    Q_OBJECT

private slots:
    void theEntryFilesOfAFolderAreOneRun()
    {
        const Loaded loaded = load({dataPath("tensorflow/entries/commit2")});
        QCOMPARE(namesOf(loaded.runs), (QStringList{"commit2/rep1", "commit2/rep2", "commit2/rep3"}));
        QCOMPARE(loaded.runs.front()->measurements.benchmarks().size(), 8U);

        QStringList named;
        for (const QFileInfo& file : QDir(dataPath("tensorflow/entries/commit2/rep1")).entryInfoList(QDir::Files))
            named.append(file.filePath());
        QCOMPARE(namesOf(load(named).runs), QStringList{"rep1"});
        QCOMPARE(load(named.first(2)).runs.size(), 2U);
    }

    void aPerfZeroExecutionCountsOnce() { QCOMPARE(load({dataPath("tensorflow/perfzero")}).runs.size(), 2U); }

    void oddThingsInAFolderDoNoHarm()
    {
        const Scratch scratch;
        for (const char* name : {"top/run10", "top/run2", "top/größe/µ.pbtxt", "top/.git/run"})
            scratch.write(name, oneRun);
        scratch.write("top/README.md", "# Results");
        scratch.write("top/empty.log", {});
        scratch.write("top/killed.json", {});
        scratch.write("top/short.json", "{\"context\": {");
        QVERIFY(QFile::link(scratch.path("top"), scratch.path("top/größe/loop")));
        QCOMPARE(mkfifo(QFile::encodeName(scratch.path("top/pipe")), 0600), 0);

        const Loaded loaded = load({scratch.path("top"), scratch.path("missing")});
        QCOMPARE(namesOf(loaded.runs), (QStringList{"top/run2", "top/run10", "top/größe/µ.pbtxt"}));
        QCOMPARE(loaded.runs.back()->origin.topName, "größe");
        QCOMPARE(loaded.passedOver.size(), 3);
        QCOMPARE(loaded.problems.size(), 3U);
        BENCHLENS_CONTAINS(loaded.problems[2].describe(), "cut off");
        BENCHLENS_CONTAINS(loaded.problems[0].describe(), "missing: there is no such file");
        BENCHLENS_CONTAINS(loaded.problems[1].describe(), "killed.json: the file is empty");
        QVERIFY(loaded.problems[0].wasNamed && !loaded.problems[1].wasNamed);
    }

    void pathsWithOneNameAreToldApart()
    {
        const std::vector<Root> roots = rootsOf({"/a/old/out.json", "/a/new/out.json", "/a/other.json"});
        QCOMPARE((QStringList{roots[0].label, roots[1].label, roots[2].label}),
                 (QStringList{"old/out.json", "new/out.json", "other.json"}));
    }

    void sidesFollowTheWorkspace()
    {
        const Scratch scratch;
        Workspace workspace;
        Selection selection(workspace);
        openAndAwaitSides(workspace, {scratch.write("a", oneRun), scratch.write("b", oneRun)});
        selection.setSides(workspace.openedPaths());
        const QStringList ids = originKeys(workspace.runs());

        workspace.rename(ids[1], "faster");
        workspace.setTimeBasis({ids[1]}, {1e-3, true});
        QTRY_COMPARE(firstValue(*selection.sides()[1].runs.front()), 2e-3 / 4);
        QCOMPARE(selection.sides()[1].name, "faster");

        workspace.remove({ids[0]});
        QVERIFY(selection.sides().empty());
        QCOMPARE(namesOf(selection.runs()), QStringList{"faster"});
    }

    void openingAgainRereadsWithoutDoubling()
    {
        const Scratch scratch;
        Workspace workspace;
        openAndAwaitSides(workspace, {scratch.write("a", oneRun)});
        openAndAwaitSides(workspace, {scratch.write("a", "entries { entry { name: 'a' wall_time: 3 } }")});
        QCOMPARE(workspace.runs().size(), 1U);
        QCOMPARE(firstValue(*workspace.runs().front()), 3.0);
    }

    void openFoldersAreWatched()
    {
        const Scratch scratch;
        Workspace workspace;
        scratch.write("top/a", oneRun);
        openAndAwaitSides(workspace, {scratch.path("top")});

        scratch.write("top/new/b", oneRun.first(40));
        QTRY_COMPARE_WITH_TIMEOUT(workspace.problems().size(), 1U, 60'000);
        scratch.write("top/new/b", oneRun);
        scratch.write("top/a", "entries { entry { name: 'a' wall_time: 30 } }");
        QTRY_VERIFY_WITH_TIMEOUT(workspace.runs().size() == 2 && firstValue(*workspace.runs().front()) == 30, 60'000);
        QVERIFY(workspace.problems().empty());

        QFile::remove(scratch.path("top/a"));
        QTRY_COMPARE_WITH_TIMEOUT(namesOf(workspace.runs()), QStringList{"top/new/b"}, 60'000);
    }

    void aSideIsAwayWhileItsFileCannotBeRead()
    {
        const Scratch scratch;
        Workspace workspace;
        Selection selection(workspace);
        scratch.write("a/run", oneRun);
        scratch.write("b/run", oneRun);
        openAndAwaitSides(workspace, {scratch.path("a"), scratch.path("b")});
        selection.setSides(workspace.openedPaths());
        selection.selectRuns(selection.sides().at(1).runs);

        scratch.write("b/run", "");
        QTRY_COMPARE_WITH_TIMEOUT(selection.sides().size(), 1U, 60'000);
        BENCHLENS_CONTAINS(workspace.problems().at(0).cause, "the file is empty");
        QDir(scratch.path("b")).removeRecursively();
        QTRY_VERIFY_WITH_TIMEOUT(std::ranges::count(workspace.problems(), scratch.path("b"), &Problem::path), 60'000);
        QCOMPARE(workspace.problems().size(), 1U);

        scratch.write("b/run", "entries { entry { name: 'a' wall_time: 30 } }");
        QTRY_COMPARE_WITH_TIMEOUT(selection.sides().size(), 2U, 60'000);
        QCOMPARE(firstValue(*selection.sides()[1].runs.at(0)), 30);
        QCOMPARE(namesOf(selection.runs()), QStringList{"b/run"});
        QVERIFY(workspace.problems().empty());
    }

    void anEntryFileThatArrivesLateJoinsItsRun()
    {
        const Scratch scratch;
        const QFileInfoList entries = QDir(dataPath("tensorflow/entries/commit1/rep1")).entryInfoList(QDir::Files);
        Workspace workspace;
        scratch.write("run/first", contentOf(entries[0].filePath()));
        openAndAwaitSides(workspace, {scratch.path("run")});
        scratch.write("run/second", contentOf(entries[1].filePath()));
        QTRY_COMPARE_WITH_TIMEOUT(workspace.runs().front()->measurements.benchmarks().size(), 2U, 60'000);
        QCOMPARE(workspace.runs().size(), 1U);
    }

    void jobsDoNotStarveTheWorkThatTheyWaitFor()
    {
        const std::vector<Side> sides =
            loadSides({dataPath("google-benchmark/base.json"), dataPath("google-benchmark/change.json")}).sides;
        size_t done = 0;
        std::list<LatestJob<Comparison>> jobs;
        while (jobs.size() < 64)
            jobs.emplace_back([&](const Comparison& found) { done += !found.rows.empty(); }).request([sides] {
                return compare(sides[0], sides[1]);
            });
        QTRY_COMPARE_WITH_TIMEOUT(done, jobs.size(), 60'000);
    }

    void aCancelledLoadDeliversNothingMore()
    {
        Workspace workspace;
        const QSignalSpy opened(&workspace, &Workspace::opened);
        workspace.open({dataPath("tensorflow/history")});
        workspace.loading().cancel();
        QVERIFY(!workspace.loading().isBusy());
        openAndAwaitSides(workspace, {dataPath("google-benchmark/base.json")});
        QCOMPARE(namesOf(workspace.runs()), QStringList{"base.json"});
        QCOMPARE(opened.count(), 1);
    }
};

BENCHLENS_SUITE(LoadingTest)
#include "loading_test.moc"
