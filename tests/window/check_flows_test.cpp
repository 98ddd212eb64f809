#include "support/files.h"
#include "support/suites.h"
#include "window/user.h"

#include <QApplication>
#include <QClipboard>
#include <QLineEdit>
#include <QProcess>
#include <QTest>

using namespace benchlens;
using namespace benchlens::test;

namespace {

void writeRunOf(const Scratch& scratch, const QString& name, int commit, double seconds)
{
    scratch.write(name, QString("entries { entry { name: 'sort' wall_time: %1 } entry { name: 'hash' wall_time: 1 } } "
                                "commit_id { changelist: %2 }")
                            .arg(seconds)
                            .arg(commit)
                            .toUtf8());
}

void writeMainLine(const Scratch& scratch)
{
    for (int commit = 1; commit <= 20; ++commit)
        writeRunOf(scratch, "main/" + QString::number(commit), commit, 1 + 0.01 * (commit % 3));
}

} // namespace

class CheckFlowsTest : public QObject
{
    Q_OBJECT

private slots:
    void aChangeBesideAHistoryIsJudgedAsItsRunsArrive()
    {
        const Scratch scratch;
        writeMainLine(scratch);
        writeRunOf(scratch, "change/1", 21, 1.5);
        User user({scratch.path("main"), scratch.path("change")});
        QTRY_COMPARE(user.page(), "Check");
        QTRY_COMPARE(user.cell("Check", "sort", "Verdict"), "suspect");
        BENCHLENS_CONTAINS(user.labels(), "Needs a rerun: 1 suspect, against 20");
        const ChartSeries& band = user.chart().series.at(0);
        QCOMPARE(band.kind, ChartSeries::Kind::Band);
        QVERIFY(band.points[0].high > 1.06 && band.points[0].high < 1.1);
        QCOMPARE(user.chart().series.back().points.at(0).value, 1.5);

        writeRunOf(scratch, "change/2", 21, 1.51);
        writeRunOf(scratch, "change/3", 21, 1.52);
        QTRY_COMPARE_WITH_TIMEOUT(user.cell("Check", "sort", "Verdict"), "worse", 60'000);
        user.click("Markdown");
        QVERIFY(QApplication::clipboard()->text().startsWith("**Failed:** 1 worse"));
        user.press(QKeySequence("Ctrl+Shift+C"));
        QCOMPARE(QApplication::clipboard()->text(),
                 QString("benchlens check %1 --history %2").arg(scratch.path("change"), scratch.path("main")));
    }

    void aRunOfTheHistoryIsJudgedByWhatCameBefore()
    {
        const Scratch scratch;
        writeMainLine(scratch);
        User user({scratch.path("main")});
        QTRY_COMPARE(user.page(), "History");
        user.clickRow("Runs", "main/12");
        user.press(QKeySequence("Ctrl+7"));
        QTRY_VERIFY(user.labels().contains("Passed: no regression, against 11"));
    }

    void measuredCommitsOpenAsAHistory()
    {
        const Scratch scratch;
        const QString script = "git init -q && for n in 1 2 3; do git -c user.name=a -c user.email=a@example.org "
                               "commit -q --allow-empty -m $n; done";
        scratch.write("repo/file", {});
        QCOMPARE(QProcess::execute("env", {"-C", scratch.path("repo"), "sh", "-c", script}), 0);
        User user({});
        User::inDialog("benchlens::JobDialog", [&](QWidget* dialog) {
            for (const auto& [field, text] : {std::pair("command", QString("true")),
                                              {"range", "HEAD"},
                                              {"repository", scratch.path("repo")},
                                              {"history_folder", scratch.path("out")}})
                dialog->findChild<QLineEdit*>(field)->setText(text);
            QTest::keyClick(dialog->focusWidget(), Qt::Key_Return);
        });
        for (QAction* action : user.window().findChildren<QAction*>()) {
            if (action->text() == "Measure &commits…")
                action->trigger();
        }
        QTRY_VERIFY_WITH_TIMEOUT(user.labels().contains("3 commits"), 60'000);
    }
};

BENCHLENS_SUITE(CheckFlowsTest)
#include "check_flows_test.moc"
