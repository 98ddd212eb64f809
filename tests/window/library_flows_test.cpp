#include "sources/library/library.h"
#include "support/files.h"
#include "support/suites.h"
#include "window/user.h"

#include <QAction>
#include <QLineEdit>
#include <QProcess>
#include <QTest>

using namespace benchlens;
using namespace benchlens::test;

namespace {

QString writeLibraryWithAStep(const Scratch& scratch)
{
    QString table = "commit,benchmark,seconds\n";
    for (int commit = 10; commit < 50; ++commit)
        table += QString("r%1,a,%2.0%3\n").arg(commit).arg(commit < 35 ? 1 : 2).arg(commit % 3);
    QProcess::execute(BENCHLENS_PROGRAM,
                      {"library", "add", scratch.path("team.benchlib"), scratch.write("past.csv", table.toUtf8())});
    return scratch.path("team.benchlib");
}

} // namespace

class LibraryFlowsTest : public QObject
{
    Q_OBJECT

private slots:
    void addedRunsAreOpenOnlyOnce()
    {
        const Scratch scratch;
        const QString library = writeLibraryWithAStep(scratch);
        User user({library, scratch.write("new.csv", "commit,benchmark,seconds\nr50,a,2\n")});
        QTRY_VERIFY(user.labels().contains("41 runs"));
        for (QAction* action : user.window().findChildren<QAction*>()) {
            if (action->text() == "&Add the open runs to the library")
                action->trigger();
        }
        QTRY_COMPARE(Library(library).entries().size(), 41U);
        QTest::qWait(4000); // longer than the window takes to notice
        QTRY_VERIFY(user.labels().contains("41 runs"));
    }

    void anOpenFormDoesNotUndoAColleaguesTriage()
    {
        const Scratch scratch;
        const QString library = writeLibraryWithAStep(scratch);
        User user({library});
        user.clickRow("History", "r35");
        User::inDialog("QDialog", [&](QWidget* dialog) {
            QProcess::execute(BENCHLENS_PROGRAM, {"triage", library, "r35", "--state", "investigating"});
            QTest::qWait(3000); // longer than the window takes to notice
            dialog->findChildren<QLineEdit*>().at(1)->setText("me");
            QTest::keyClick(dialog, Qt::Key_Return);
        });
        user.click("Triage…");
        QTRY_COMPARE(user.cell("History", "r35", "State"), "investigating");
        QCOMPARE(user.cell("History", "r35", "Owner"), "me");
        const QString said = Library(library).triage().first().said;
        QVERIFY2(said.contains("investigating") && said.contains("me"), qPrintable(said));
    }
};

BENCHLENS_SUITE(LibraryFlowsTest)
#include "library_flows_test.moc"
