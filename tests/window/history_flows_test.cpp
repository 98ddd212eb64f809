#include "charts/overview_strip.h"
#include "charts/small_charts_view.h"
#include "support/files.h"
#include "support/suites.h"
#include "window/user.h"

#include <QApplication>
#include <QClipboard>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QTest>
#include <QTimer>

using namespace benchlens;
using namespace benchlens::test;

namespace {

void writeRun(const Scratch& scratch, int commit)
{
    const double seconds = (commit < 20 ? 1 : 2) + 0.01 * std::sin(commit * commit * 1.7);
    scratch.write(QString("runs/c%1/run").arg(commit),
                  QString("entries { entry { name: 'slows' wall_time: %1 } }").arg(seconds).toUtf8());
}

/// Two sorts slow down at c20, and `renamed` takes the place of `old` at c10.
QString writeEventfulHistory(const Scratch& scratch)
{
    for (int commit = 0; commit < 40; ++commit) {
        const double wobble = 0.01 * std::sin(commit * commit * 1.7);
        const QString entry = "entry { name: '%1' wall_time: %2 }\n";
        scratch.write(QString("runs/c%1/run").arg(commit), (entry.arg("sort/1").arg((commit < 20 ? 1 : 2) + wobble) +
                                                            entry.arg("sort/2").arg((commit < 20 ? 1 : 3) + wobble) +
                                                            entry.arg(commit < 10 ? "old" : "renamed").arg(1 + wobble))
                                                               .toUtf8());
    }
    return scratch.path("runs");
}

QString writeHistory(const Scratch& scratch)
{
    for (int commit = 0; commit < 40; ++commit)
        writeRun(scratch, commit);
    return scratch.path("runs");
}

void clickPoint(User& user, size_t place, Qt::MouseButton button = Qt::LeftButton)
{
    QApplication::processEvents(); // the plot is laid out in a queued call
    const QPoint position = user.chartView().positionOf(user.chart().series.at(0).points.at(place));
    QWidget* plot = user.chartView().childAt(position);
    QTest::mouseClick(plot, button, {}, plot->mapFrom(&user.chartView(), position));
    QApplication::processEvents();
}

} // namespace

class HistoryFlowsTest : public QObject
{
    Q_OBJECT

private slots:
    void anEventIsComparedInAllItsSuitesAndStaysSelected()
    {
        // "small" moves at the commits 10 and 20, and "large", in another suite, only at 20.
        const QTemporaryDir folder;
        const QString report =
            R"({"context": {"num_cpus": 2, "executable": "%1", "commit": "c%2", "date": "2026-01-%2T00:00:00+00:00"}, "benchmarks": [{"name": "%1", "real_time": %3, "time_unit": "ms"}]})";
        for (int commit = 1; commit <= 30; ++commit) {
            const QString number = QString("%1").arg(commit, 2, 10, QChar(u'0'));
            for (const auto& [name, time] : {std::pair("small", commit < 10   ? 10
                                                                : commit < 20 ? 12
                                                                              : 15),
                                             {"large", commit < 20 ? 10 : 30}}) {
                QFile file(folder.filePath(name + number + ".json"));
                QVERIFY(file.open(QIODevice::WriteOnly));
                file.write(report.arg(name, number, QString::number(time)).toUtf8());
            }
        }
        User user({folder.path()});
        user.clickRow("History", "c20");
        user.click("Before and after");
        QTRY_COMPARE(user.column("Comparison", "Benchmark"), (QStringList{"large", "small"}));
        user.clickRow("Comparison", "small");
        user.press(QKeySequence("Ctrl+3"));
        QTest::qWait(100);
        QVERIFY2(user.details().startsWith("Event c20"), qPrintable(user.details()));
    }

    void aStepLeadsToItsCommitsAndTheirComparison()
    {
        const Scratch scratch;
        User user({writeHistory(scratch)});
        user.listSteps();
        QTRY_COMPARE(user.cell("History", "slows", "Commit"), "c20");
        QVERIFY(user.labels().contains("40 commits, in order of name"));
        user.clickRow("History", "slows");
        user.table("History").actions().at(0)->trigger();
        QCOMPARE(QApplication::clipboard()->text(), "c19..c20");
        user.table("History").actions().at(1)->trigger();
        QTRY_COMPARE(user.cell("History", "slows", "Note"), "dismissed");

        user.click("Before and after");
        QTRY_COMPARE(user.cell("Comparison", "slows", "Verdict"), "worse");
        QCOMPARE(user.cell("Comparison", "slows", "Note"), "judged by the history's noise");
    }

    void anEventShowsItsBenchmarksAndIsTriaged()
    {
        const Scratch scratch;
        User user({writeEventfulHistory(scratch)});
        QTRY_COMPARE(user.cell("History", "c20", "Worse"), "2");
        user.clickRow("History", "c20");
        BENCHLENS_CONTAINS(user.details(), "c19..c20");
        auto* grid = user.window().findChild<SmallChartsView*>();
        QVERIFY(grid->isVisible());
        QCOMPARE(grid->charts().at(0).title, "sort/2");
        QTest::mouseClick(grid->viewport(), Qt::LeftButton, {}, grid->visualItemRect(grid->item(1)).center());
        QCOMPARE(user.chart().title, "sort/1");
        user.click("‹ All");
        QVERIFY(grid->isVisible());

        user.click("Markdown");
        BENCHLENS_CONTAINS(QApplication::clipboard()->text(), "--good c19 --bad c20 --filter '^sort\\/2$'");
        User::inDialog("QDialog", [](QWidget* dialog) {
            dialog->findChild<QComboBox*>()->setCurrentText("accepted");
            dialog->findChildren<QLineEdit*>().at(1)->setText("<b>me</b>");
            QTest::keyClick(dialog, Qt::Key_Return);
        });
        user.click("Triage…");
        QTRY_COMPARE(user.cell("History", "c20", "Owner"), "<b>me</b>");
        BENCHLENS_CONTAINS(user.labels(), "No open regression; collapsed: 1 closed");
        QTRY_COMPARE(user.window().windowTitle(), "Unsaved* – Benchlens");
        user.choose("investigating");
        QTRY_COMPARE(user.table("History").model()->rowCount(), 0);
    }

    void aBenchmarkIsMutedAndARenamedOneJoined()
    {
        const Scratch scratch;
        User user({writeEventfulHistory(scratch)});
        QTRY_VERIFY(user.labels().contains("in 4 series") && user.labels().contains("1 name seems to have changed"));
        User::inDialog("benchlens::RulesDialog", [](QWidget* dialog) {
            dialog->findChild<TableView*>()->selectRow(0);
            QTest::mouseClick(dialog->findChild<QPushButton*>(), Qt::LeftButton);
            dialog->close();
        });
        user.click("Rules…");
        QTRY_VERIFY(user.labels().contains("in 3 series"));

        user.clickRow("History", "c20");
        User::inDialog("QDialog", [](QWidget* dialog) {
            dialog->findChild<QLineEdit*>()->setText("sort");
            QTest::keyClick(dialog, Qt::Key_Return);
        });
        user.table("History").actions().at(3)->trigger();
        QTRY_VERIFY(user.labels().contains("collapsed: 1 muted"));
    }

    void revisionsAreComparedByName()
    {
        const Scratch scratch;
        User user({writeHistory(scratch)});
        QTRY_VERIFY(user.labels().contains("40 commits"));
        user.press(QKeySequence("Ctrl+2"));
        User::inDialog("QDialog", [](QWidget* dialog) {
            dialog->findChildren<QLineEdit*>().at(0)->setText("c9..c19");
            dialog->findChildren<QLineEdit*>().at(1)->setText("c19..c29");
            QTRY_VERIFY(dialog->findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok)->isEnabled());
            QTest::keyClick(dialog, Qt::Key_Return);
        });
        user.click("Revisions…");
        QTRY_COMPARE(user.cell("Comparison", "slows", "Verdict"), "worse");
        QCOMPARE(user.chart().title, "c19..c29 against c9..c19");
    }

    void aFolderOfImplementationsOpensSideBySide()
    {
        const Scratch scratch;
        for (const QString name : {"serial", "threads", "openmp", "tbb", "hpx", "coroutines"})
            scratch.write("runs/" + name, QString("entry { name: 'a' wall_time: %1 }").arg(name.size()).toUtf8());
        User user({scratch.path("runs")});
        QTRY_COMPARE(user.page(), "Compare");
        QTRY_COMPARE(user.table("Comparison").model()->columnCount(), 7);
    }

    void pointsArePickedAndExcluded()
    {
        const Scratch scratch;
        User user({writeHistory(scratch)});
        user.listSteps();
        user.clickRow("History", "slows");
        QTimer chooser;
        chooser.callOnTimeout([] {
            if (QWidget* menu = QApplication::activePopupWidget()) {
                QTest::keyClick(menu, Qt::Key_Down);
                QTest::keyClick(menu, Qt::Key_Return);
            }
        });
        chooser.start(20);
        clickPoint(user, 39, Qt::RightButton);
        QTRY_VERIFY(user.labels().contains("39 commits"));

        clickPoint(user, 30);
        clickPoint(user, 3);
        user.click("Before and after");
        QTRY_COMPARE(user.chart().title, "c3 against c30");
    }

    void aNewFileKeepsTheSelectionAndTheZoom()
    {
        const Scratch scratch;
        User user({writeHistory(scratch)});
        user.listSteps();
        user.clickRow("History", "slows");
        auto* strip = user.window().findChild<OverviewStrip*>();
        QTest::mousePress(strip, Qt::LeftButton, {}, {strip->width() / 4, 5});
        QTest::mouseMove(strip, {strip->width() / 2, 5});
        QTest::mouseRelease(strip, Qt::LeftButton, {}, {strip->width() / 2, 5});
        const Interval zoom = user.chartView().keyRange();
        QVERIFY(zoom.low > 8 && zoom.high < 21);

        writeRun(scratch, 40);
        QTRY_COMPARE_WITH_TIMEOUT(user.chart().series.at(0).points.size(), 41U, 60'000);
        QCOMPARE(user.chartView().keyRange().high, zoom.high);
        QVERIFY(user.details().contains("c19..c20"));
    }
};

BENCHLENS_SUITE(HistoryFlowsTest)
#include "history_flows_test.moc"
