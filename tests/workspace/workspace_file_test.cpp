#include "base/text.h"
#include "cli/program.h"
#include "support/suites.h"
#include "workspace/document.h"
#include "workspace/workspace_file.h"

#include <QDir>
#include <QJsonDocument>
#include <QSignalSpy>
#include <QTest>

using namespace benchlens;
using namespace benchlens::test;

namespace {

struct Desk {
    Workspace workspace;
    Selection selection{workspace};
    Document document{workspace, selection};

    bool open(const QString& path) { return !document.open(path) && QSignalSpy(&document, &Document::restored).wait(); }

    void note(const QString& benchmark, const QString& text)
    {
        Annotations annotations = selection.annotations();
        annotations.remarks[{{"suite", benchmark, "wall_time", {{SeriesKey::labelKey, "machine"}}}, "commit"}].note =
            text;
        selection.setAnnotations(annotations);
    }

    QStringList notes() const
    {
        QStringList texts;
        for (const StepRemark& remark : selection.annotations().remarks)
            texts.append(remark.note);
        texts.removeAll(QString());
        texts.sort();
        return texts;
    }
};

QString versionOne()
{
    return dataPath("workspaces/version1.benchlens");
}

/// With one run, and the notes "kept" and "dropped".
QString sharedWorkspace(const Scratch& scratch)
{
    scratch.write("run", oddlyNamedRun(1));
    return scratch.write("w.benchlens", R"({"format": "benchlens-workspace", "format_version": 1,
        "sources": [{"paths": ["run"]}], "history": {"notes": [
            {"about": ["suite", "K", "wall_time", "machine", "commit"], "note": "kept"},
            {"about": ["suite", "D", "wall_time", "machine", "commit"], "note": "dropped"}]}})");
}

QJsonObject jsonAt(const QString& path)
{
    return QJsonDocument::fromJson(contentOf(path)).object();
}

} // namespace

class WorkspaceFileTest : public QObject
{
    Q_OBJECT

    Scratch m_home;

private slots:
    void initTestCase() { qputenv("XDG_DATA_HOME", m_home.path().toLocal8Bit()); }

    void versionOneIsMigratedWhole()
    {
        const SavedWork work = std::get<SavedWork>(readWorkspaceFile(versionOne()));
        const QJsonObject migrated = QJsonDocument::fromJson(workspaceJson(work, versionOne())).object();
        for (const char* unchanged : {"sources", "runs", "sides", "metrics", "matching", "selected"})
            QCOMPARE(migrated[unchanged], jsonAt(versionOne()).value(unchanged));
        QCOMPARE(migrated["format_version"], 2);
        const QJsonValue note = migrated["history"]["notes"][0];
        QCOMPARE(note["benchmark"], "OpBenchmark.matmul/large/float32");
        QCOMPARE(note["setup"]["label"], "all machines");
        QCOMPARE(note["at"], "59395c05c18b9c8904853715d4136921de0b48f1");
        QCOMPARE(note["note"], "Larger tiles, on purpose");
        QCOMPARE(note["dismissed"], true);
        QCOMPARE(migrated["view"]["compare"]["chart"], "distributions");
        QCOMPARE(migrated["view"]["compare"]["metric"]["name"], "wall_time");
        QCOMPARE(migrated["view"]["compare"]["filter"], "matmul");

        Desk desk;
        QVERIFY(desk.open(versionOne()));
        QCOMPARE(desk.workspace.runs().size(), 18U);
        QCOMPARE(desk.selection.sides().at(0).runs.at(0)->name, "first try");
        QCOMPARE(desk.selection.sides().at(1).colour, 5);
        QCOMPARE(desk.selection.metricSettings().thresholdOf(Name("wall_time")), 0.5);
        QVERIFY(!desk.document.isModified());
    }

    void versionTwoIsReadAndWrittenWhole()
    {
        const QString path = dataPath("workspaces/version2.benchlens");
        const SavedWork work = std::get<SavedWork>(readWorkspaceFile(path));
        // Choices that the sample lacks are written with their defaults.
        const QByteArray expected = contentOf(path)
                                        .replace(R"("entry_version":)", R"("threshold": "", "entry_version":)")
                                        .replace(R"("rtol":)", R"("suit_dtype": false, "rtol":)");
        QCOMPARE(QJsonDocument::fromJson(workspaceJson(work, path)), QJsonDocument::fromJson(expected));
        QCOMPARE(work.view.compare.verdicts, std::set{Verdict::Worse});

        Desk desk;
        QVERIFY(desk.open(path));
        const HistoryPtr history =
            evaluate(desk.selection.choices().historyQuery({}), LoadedRuns(desk.workspace.runs())).history;
        const Review review = reviewOf(history, desk.selection.annotations());
        QCOMPARE(review.events.at(0).triage.describe(),
                 joinedCaption({"investigating", "kernels", "Only the large one", "https://example.org/issues/1"}));
        QCOMPARE(std::ranges::count(review.findings, "Larger tiles, on purpose",
                                    [](const Finding& each) { return each.remark.note; }),
                 1);
    }

    void twoPeopleTriageOneEvent()
    {
        const auto saying = [](const Triage& triage) {
            SavedWork work;
            work.annotations.triage.insert("step c1", {triage, "step", "c1", "c0", "c1", {"a"}});
            return work;
        };
        const MergedWork merged =
            mergeWork({}, saying({.state = TriageState::Investigating, .owner = "me"}), saying({.note = "seen"}), {});
        QVERIFY(merged.conflicts.empty());
        QCOMPARE(merged.work.annotations.triage.first().triage, (Triage{TriageState::Investigating, "seen", "me"}));
        QCOMPARE(mergeWork({}, saying({TriageState::Noise}), saying({TriageState::Fixed}), {}).conflicts.at(0).subject,
                 "The state of c1");
        QVERIFY(
            mergeWork(saying({TriageState::Noise}), saying({TriageState::Noise}), {}, {}).work.annotations.isEmpty());
    }

    void namesAndExclusionsFollowARenamedFile()
    {
        const Scratch scratch;
        const QString before = scratch.write("runs/a", oddlyNamedRun(1));
        scratch.write("runs/b", oddlyNamedRun(2));
        const SavedWork work{{.history = {.excludedRuns = {before + "#0"}}},
                             {{{{scratch.path("runs")}}}, {{before + "#0", "mine"}}}};
        const QString path = scratch.write("w.benchlens", workspaceJson(work, scratch.path("w.benchlens")));
        Desk first;
        QVERIFY(first.open(path) && !first.document.save(path, {}));
        QVERIFY(QFile::rename(before, scratch.path("runs/c")));

        Desk second;
        QVERIFY(second.open(path));
        QCOMPARE(second.workspace.runs().back()->name, "mine");
        QCOMPARE(second.selection.historyChoices().excludedRuns, QSet{scratch.path("runs/c#0")});
        second.document.close();
    }

    void aSavedSideWithAPathHasAllThatIsThere()
    {
        Desk desk;
        QVERIFY(desk.open(dataPath("workspaces/version1_side_paths.benchlens")));
        QCOMPARE(desk.selection.sides().at(0).runs.size(), 3U);
        QCOMPARE(desk.selection.sides().at(1).runs.size(), 1U);
        QCOMPARE(desk.document.work().sides.at(0).path, dataPath("tensorflow/entries/commit2"));
        QVERIFY(!desk.document.isModified());
    }

    void twoWindowsKeepEachOthersWork()
    {
        const Scratch scratch;
        const QString path = sharedWorkspace(scratch);
        Desk first;
        Desk second;
        QVERIFY(first.open(path) && second.open(path));
        first.note("A", "first");
        first.note("D", "");
        first.selection.setMetricSettings({0.1});
        first.workspace.open({scratch.write("more", oddlyNamedRun(2))});
        second.note("B", "second");
        second.workspace.rename(originKey(*second.workspace.runs().front()), "named");
        QVERIFY(!first.document.save(path, {}) && !second.document.save(path, {}) && !first.document.save(path, {}));

        Desk later;
        QVERIFY(later.open(path));
        for (Desk* desk : {&first, &second, &later}) {
            QCOMPARE(desk->notes(), (QStringList{"first", "kept", "second"}));
            QCOMPARE(desk->selection.metricSettings().threshold, 0.1);
            QTRY_COMPARE(desk->workspace.runs().size(), 2U);
            QCOMPARE(desk->workspace.runs().front()->name, "named");
            QVERIFY(!desk->document.isModified());
        }
    }

    void aConflictIsSavedOnlyOnceItIsResolved()
    {
        for (const auto& [resolution, expected] : {std::pair(Resolution::Mine, "second"),
                                                   {Resolution::Theirs, "first"},
                                                   {Resolution::Both, "first / second"}}) {
            const Scratch scratch;
            const QString path = sharedWorkspace(scratch);
            Desk first;
            Desk second;
            QVERIFY(first.open(path) && second.open(path));
            first.note("K", "first");
            second.note("K", "second");
            QVERIFY(!first.document.save(path, {}));
            const QByteArray saved = contentOf(path);
            QVERIFY(second.document.save(path, {}));
            QCOMPARE(contentOf(path), saved);
            const std::vector<WorkConflict> conflicts = second.document.conflictsAt(path, {});
            QCOMPARE(conflicts.size(), 1U);
            QVERIFY(!second.document.save(path, {}, {{conflicts.front().id, resolution}}));
            QCOMPARE(second.notes(), (QStringList{"dropped", expected}));
            BENCHLENS_CONTAINS(contentOf(path), expected);
        }
    }

    void aFileThatANewerBenchlensSavedMeanwhileStays()
    {
        const Scratch scratch;
        Desk desk;
        QVERIFY(desk.open(sharedWorkspace(scratch)));
        const QString path = scratch.write("w.benchlens", R"({"format": "benchlens-workspace", "format_version": 99})");
        BENCHLENS_CONTAINS(desk.document.save(path, {}).value_or(Problem()).cause, "save under another name");
        QCOMPARE(jsonAt(path)["format_version"], 99);
    }

    void sidesNeedNoNameOrColour()
    {
        const Scratch scratch;
        for (const char* name : {"a", "b"})
            scratch.write(name, "entries { entry { name: 'a' wall_time: 1 } }");
        QJsonObject file{
            {"sources", QJsonArray{QJsonObject{{"paths", QJsonArray{"a", "b"}}}}},
            {"sides", QJsonArray{QJsonObject{{"runs", QJsonArray{"a#0"}}}, QJsonObject{{"runs", QJsonArray{"b#0"}}}}}};
        for (const char* key : {"format", "format_version"})
            file[key] = QJsonDocument::fromJson(
                workspaceJson(std::get<SavedWork>(readWorkspaceFile(versionOne())), versionOne()))[key];
        Desk desk;
        QVERIFY(desk.open(scratch.write("bare.benchlens", QJsonDocument(file).toJson())));
        QCOMPARE(desk.selection.sides().at(1).name, "b");
        QCOMPARE(desk.selection.sides().at(1).colour, 1);
    }

    void commandsTakeItForPaths()
    {
        const QJsonValue comparison = program({"compare", versionOne(), "--format", "json"}).json("comparisons")[0];
        QCOMPARE(comparison["other"], "branch");
        QCOMPARE(comparison["rows"][0]["threshold"], 0.5);
        QCOMPARE(comparison["rows"][0]["n_base"], 3);
        QCOMPARE(program({"compare", versionOne(), "--check", "--filter", "matmul"}).status, 1);
        QCOMPARE(
            program({"compare", versionOne(), "--check", "--filter", "matmul", "--threshold", "wall_time=900"}).status,
            0);
        BENCHLENS_CONTAINS(program({"show", versionOne()}).out, "first try");
        BENCHLENS_CONTAINS(program({"history", versionOne(), "--steps"}).out, "Larger tiles, on purpose");
    }

    void aSourceThatStandsTwiceIsOpenedOnce()
    {
        const QByteArray json = "{'format': 'benchlens-workspace', 'format_version': 1, 'sources': [{'paths': ['a']}, "
                                "{'paths': ['b']}, {'paths': ['./a'], 'as': 'tensor'}]}";
        const auto work = std::get<SavedWork>(parseWorkspace(QByteArray(json).replace("'", "\""), "/w"));
        QCOMPARE(work.sources.paths(), (QStringList{"/a", "/b"}));
        QCOMPARE(work.sources.opened.front().options.kind, "tensor");
    }

    void whatIsMissingIsReportedAndKept()
    {
        const Scratch scratch;
        const QString path = scratch.write("moved/work.benchlens", contentOf(versionOne()));
        Desk desk;
        QVERIFY(desk.open(path));
        BENCHLENS_CONTAINS(desk.workspace.problems().front().describe(), "commit2: there is no such file");
        BENCHLENS_CONTAINS(desk.workspace.problems().back().describe(), "no run of the side 'branch' was found");
        QVERIFY(!desk.document.save(path, {}));
        for (const char* key : {"sources", "runs", "sides", "history", "metrics", "matching"})
            QCOMPARE(jsonAt(path)[key], QJsonDocument::fromJson(workspaceJson(
                                            std::get<SavedWork>(readWorkspaceFile(versionOne())), versionOne()))[key]);
        QCOMPARE(program({"compare", path}).status, 2);
    }

    void aNewerOrDamagedFileIsRefused()
    {
        const QByteArray good = contentOf(versionOne());
        const QList<std::pair<QByteArray, const char*>> faults = {
            {QByteArray(good).replace("version\": 1", "version\": 3"), "saved by a newer Benchlens"},
            {QByteArray(good).replace("0.1,", "\"10%\","), "wrong value for 'threshold'"},
            {good.first(200), "no valid JSON"}};
        const Scratch scratch;
        for (const auto& [content, cause] : faults) {
            const Outcome outcome = program({"show", scratch.write("w.json", content)});
            QCOMPARE(outcome.status, 2);
            BENCHLENS_CONTAINS(outcome.err, cause);
        }
    }

    void unsavedNotesOutliveTheirWindow()
    {
        {
            Desk lost;
            QVERIFY(lost.open(versionOne()));
            lost.note("A", "remember me");
            QVERIFY(QSignalSpy(&lost.document, &Document::stateChanged).wait());
            QCOMPARE(Document::abandonedCopy(), "");
        }
        Desk next;
        QVERIFY(!next.document.recover(Document::abandonedCopy()));
        QCOMPARE(next.notes(), (QStringList{"Larger tiles, on purpose", "remember me"}));
        QCOMPARE(next.document.path(), versionOne());
        QVERIFY(next.document.isModified());
        next.document.close();
        QVERIFY(QDir(m_home.path("benchlens/unsaved")).isEmpty());
    }
};

BENCHLENS_SUITE(WorkspaceFileTest)
#include "workspace_file_test.moc"
