#include "pages/page.h"
#include "support/files.h"
#include "support/suites.h"
#include "widgets/saving.h"
#include "window/preferences.h"
#include "window/user.h"
#include "workspace/workspace_file.h"

#include <QApplication>
#include <QClipboard>
#include <QDir>
#include <QMessageBox>
#include <QProcess>
#include <QPushButton>
#include <QScopeGuard>
#include <QTest>

using namespace benchlens;
using namespace benchlens::test;

namespace {

const QString largeMatmul = "OpBenchmark.matmul/large/float32";

QString outputOfCopiedCommand(User& user)
{
    user.press(QKeySequence("Ctrl+Shift+C"));
    QProcess shell;
    shell.start("bash",
                {"-c", R"(benchlens() { "$0" "$@"; }; )" + QApplication::clipboard()->text(), BENCHLENS_PROGRAM});
    shell.waitForFinished();
    return shell.readAllStandardOutput() + shell.readAllStandardError();
}

void answer(QMessageBox::StandardButton button)
{
    User::inDialog("QMessageBox",
                   [=](QWidget* dialog) { qobject_cast<QMessageBox*>(dialog)->button(button)->click(); });
}

} // namespace

class WorkFlowsTest : public QObject
{
    Q_OBJECT

private slots:
    void aRegressionGoesIntoAPullRequest()
    {
        User user({":/examples/before", ":/examples/after"});
        QTRY_COMPARE(user.column("Comparison", "Verdict").value(0), "worse");
        user.click("Markdown");
        BENCHLENS_CONTAINS(QApplication::clipboard()->text(),
                           "| " + user.column("Comparison", "Benchmark").value(0) + " |");
        User::inDialog("benchlens::ExportDialog",
                       [](QWidget* dialog) { QTest::keyClick(dialog, Qt::Key_C, Qt::AltModifier); });
        user.press(QKeySequence("Ctrl+Shift+E"));
        QCOMPARE(QApplication::clipboard()->image().width(), 1800);
        user.click("Show");
        QTRY_COMPARE(user.cell("Machines", "cpu.governor", "after"), "powersave");

        const Scratch scratch;
        user.exportReport(scratch.path("r.html"));
        QTRY_VERIFY(QFile::exists(scratch.path("r.html")));
        BENCHLENS_CONTAINS(contentOf(scratch.path("r.html")), ">powersave</td>");
    }

    void aNoteSurvivesSavingAndMovingTheFolder()
    {
        const Scratch scratch;
        for (const QFileInfo& file : QDir(dataPath("tensorflow/history")).entryInfoList(QDir::Files))
            scratch.write("here/runs/" + file.fileName(), contentOf(file.filePath()));
        {
            User user({scratch.path("here/runs")});
            user.listSteps();
            user.clickRow("History", largeMatmul);
            User::typeAndAccept("QInputDialog", "<i>tiles</i>");
            user.table("History").actions().back()->trigger();
            QTRY_COMPARE(user.window().windowTitle(), "Unsaved* – Benchlens");
            user.click("Before and after");
            QTRY_COMPARE(user.cell("Comparison", largeMatmul, "Change"), "+570%");
            user.exportReport(scratch.path("r.html"));
            for (const char* part : {">History</h2>", " against ", "&lt;i&gt;tiles"})
                BENCHLENS_CONTAINS(contentOf(scratch.path("r.html")), part);
            user.choose("Distributions");
            answer(QMessageBox::Cancel);
            QVERIFY(!user.window().close());
            User::typeAndAccept("QFileDialog", scratch.path("here/work"));
            user.press(QKeySequence::Save);
            QCOMPARE(user.window().windowTitle(), "work – Benchlens");
        }
        QVERIFY(QDir().rename(scratch.path("here"), scratch.path("there")));
        User user({scratch.path("there/work.benchlens")});
        QTRY_COMPARE(user.cell("Comparison", largeMatmul, "Change"), "+570%");
        QCOMPARE(user.page(), "Compare");
        QCOMPARE(user.chart().series.at(0).kind, ChartSeries::Kind::Boxes);
        BENCHLENS_CONTAINS(outputOfCopiedCommand(user), "59395c0 against 54563f9");
        user.press(QKeySequence("Ctrl+3"));
        QTRY_COMPARE(user.cell("History", largeMatmul, "Note"), "<i>tiles</i>");
        QVERIFY(user.window().close());
    }

    void twoWindowsAreAskedAboutTheSameNote()
    {
        const Scratch scratch;
        const QString path = scratch.write("w.benchlens", R"({"format": "benchlens-workspace", "format_version": 1,
                                                              "sources": [{"paths": [")" +
                                                              dataPath("tensorflow/history").toUtf8() + R"("]}]})");
        User first({path});
        User second({path});
        for (const auto& [user, note] : {std::pair(&first, "tiles"), {&second, "cache"}}) {
            user->listSteps();
            user->clickRow("History", largeMatmul);
            User::typeAndAccept("QInputDialog", note);
            user->table("History").actions().back()->trigger();
        }
        first.press(QKeySequence::Save);
        User::inDialog("QDialog", [](QWidget* dialog) { QTest::keyClick(dialog, Qt::Key_Return); });
        second.press(QKeySequence::Save);
        QTRY_COMPARE(second.cell("History", largeMatmul, "Note"), "tiles / cache");
        BENCHLENS_CONTAINS(contentOf(path), "tiles / cache");
    }

    void aCancelledLoadIsMarkedUntilResumed()
    {
        User user({dataPath("tensorflow/history")});
        user.window().findChild<QAbstractButton*>("cancel")->click();
        QTRY_VERIFY(user.labels().contains("what is shown is incomplete"));
        user.click("Resume loading");
        QTRY_COMPARE(user.page(), "History");
        QVERIFY(!user.labels().contains("incomplete"));
    }

    void anExportDoesNotReplaceAnOpenFile()
    {
        const Scratch scratch;
        const QString damaged = scratch.write("d/table.json", "{\"context\": {");
        scratch.write("d/run", oddlyNamedRun(1));
        User user({scratch.path("d")});
        QTRY_VERIFY(!user.column("Results", "Benchmark").isEmpty());
        User::typeAndAccept("QFileDialog", damaged);
        QString refusal;
        QTimer answering; // first whether to replace the file, and then the refusal
        answering.callOnTimeout([&] {
            if (const auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget())) {
                refusal = box->text();
                box->button(box->button(QMessageBox::Yes) ? QMessageBox::Yes : QMessageBox::Ok)->click();
            }
        });
        answering.start(20);
        QVERIFY(!askAndSave(&user.table("Results"), "table", {{"JSON", "json"}}, [](const QString&) { return "{}"; }));
        BENCHLENS_CONTAINS(refusal, "is an input file");
    }

    void theViewOfVersionOneComesBack()
    {
        User user({dataPath("workspaces/version1.benchlens")});
        QTRY_COMPARE(user.cell("Comparison", largeMatmul, "Change"), "+570%");
        QCOMPARE(user.column("Comparison", "Benchmark").filter("matmul"), user.column("Comparison", "Benchmark"));
        QTRY_VERIFY(user.details().startsWith(largeMatmul));
    }

    void theCopiedCommandShowsTheSameRows()
    {
        const Scratch scratch;
        const QByteArray run = "entries { entry { name: 'Kept' wall_time: @ } entry { name: 'other' wall_time: 1 } }\n";
        User user({scratch.write("it's $HOME", QByteArray(run).replace('@', '1')),
                   scratch.write("new\x1b", QByteArray(run).replace('@', '3'))});
        QTRY_COMPARE(user.cell("Comparison", "Kept", "Change"), "+200%");
        user.press(QKeySequence::Find);
        User::type("kept");
        const QString output = outputOfCopiedCommand(user);
        QVERIFY2(output.contains("+200%") && !output.contains("other "), qPrintable(output));
        QVERIFY(!QApplication::clipboard()->text().contains(u'\x1b'));
    }

    void aRemovalIsUndone()
    {
        User user({dataPath("google-benchmark/base.json"), dataPath("google-benchmark/change.json")});
        QTRY_VERIFY(!user.column("Comparison", "Verdict").isEmpty());
        const QStringList verdicts = user.column("Comparison", "Verdict");
        user.clickRow("Runs", "base.json");
        user.press(QKeySequence::Delete);
        QTRY_VERIFY(user.column("Comparison", "Verdict").isEmpty());
        user.press(QKeySequence::Undo);
        QTRY_COMPARE(user.column("Runs", "Run"), (QStringList{"base.json", "change.json"}));
        QTRY_COMPARE(user.column("Comparison", "Verdict"), verdicts);
    }

    void aMissingSourceIsLocatedOrGivenUp()
    {
        const Scratch scratch;
        scratch.write("old/run", oddlyNamedRun(1));
        scratch.write("new/run", oddlyNamedRun(3));
        {
            User user({scratch.path("old"), scratch.path("new")});
            QTRY_COMPARE(user.cell("Comparison", "a|b", "Change"), "+200%");
            User::typeAndAccept("QFileDialog", scratch.path("release-2.4"));
            user.press(QKeySequence::Save);
        }
        QVERIFY(QDir().rename(scratch.path("new"), scratch.path("moved")));
        for (const bool locates : {true, false}) {
            User user({scratch.path("release-2.4.benchlens")});
            QTRY_COMPARE(user.column("Problems", "Cause").size(), 2);
            if (locates) {
                scratch.write("unrelated/other", oddlyNamedRun(9));
                User::typeAndAccept("QFileDialog", scratch.path("unrelated"));
                user.table("Problems").actions().front()->trigger();
                BENCHLENS_CONTAINS(user.column("Problems", "Cause").back(), "holds none of the runs");
                User::typeAndAccept("QFileDialog", scratch.path("moved"));
            }
            user.table("Problems").actions().at(locates ? 0 : 2)->trigger();
            QTRY_COMPARE(user.column("Runs", "Run").size(), locates ? 2 : 1);
            QTRY_COMPARE(user.cell("Comparison", "a|b", "Change"), locates ? "+200%" : "");
            QCOMPARE(user.column("Problems", "Cause"), QStringList());
            QCOMPARE(user.window().windowTitle(), "release-2.4* – Benchlens");
        }
    }

    void aPdfIsTheSameInEitherTheme()
    {
        const Scratch scratch;
        QList<QByteArray> pages;
        for (const QString theme : {"dark", "light"}) {
            setThemeName(theme);
            User user({":/examples/before"});
            QTRY_VERIFY(!user.column("Results", "Benchmark").isEmpty());
            user.exportReport(scratch.path(theme + ".pdf"));
            QTRY_VERIFY(QFile::exists(scratch.path(theme + ".pdf")));
            const QByteArray pdf = contentOf(scratch.path(theme + ".pdf"));
            const QByteArray fromFirstPage = pdf.mid(pdf.indexOf("/FlateDecode"));
            pages.append(fromFirstPage.left(fromFirstPage.indexOf("endstream")));
        }
        QVERIFY(pages.front().size() > 1000);
        QVERIFY(pages.front() == pages.back());
    }

    void aNoteDoesNotAskGitAgain()
    {
        const Scratch scratch;
        const QString program = scratch.write("bin/git", "#!/bin/sh\necho asked >> \"$0.log\"\n");
        QFile::setPermissions(program, QFile::ReadOwner | QFile::ExeOwner);
        const QByteArray path = qgetenv("PATH");
        const auto restorePath = qScopeGuard([&] { qputenv("PATH", path); });
        qputenv("PATH", scratch.path("bin").toUtf8() + ':' + path);
        SavedWork work{{.history = {scratch.path()}}, {{{{dataPath("tensorflow/history")}}}}};

        User user({scratch.write("w.benchlens", workspaceJson(work, scratch.path("w.benchlens")))});
        QTRY_COMPARE(user.page(), "History");
        QTRY_VERIFY(!user.window().findChild<Workspace*>()->loading().isBusy() && user.labels().contains("4 commits") &&
                    !user.window().findChild<Page*>("history")->isBusy());
        user.listSteps();
        user.clickRow("History", largeMatmul);
        const QByteArray asked = contentOf(program + ".log");
        User::typeAndAccept("QInputDialog", "tiles");
        user.table("History").actions().back()->trigger();
        QTRY_COMPARE(user.cell("History", largeMatmul, "Note"), "tiles");
        QVERIFY(!asked.isEmpty());
        QCOMPARE(contentOf(program + ".log"), asked);
    }
};

BENCHLENS_SUITE(WorkFlowsTest)
#include "work_flows_test.moc"
