#include "charts/overview_strip.h"
#include "support/files.h"
#include "support/suites.h"
#include "window/user.h"

#include <QApplication>
#include <QClipboard>
#include <QMenu>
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
    void aStepLeadsToItsCommitsAndTheirComparison()
    {
        const Scratch scratch;
        User user({writeHistory(scratch)});
        QTRY_COMPARE(user.cell("History", "slows", "Commit"), "c20");
        QCOMPARE(user.page(), "History");
        QVERIFY(user.labels().contains("40 commits, in order of name"));
        user.clickRow("History", "slows");
        user.table("History").actions().at(0)->trigger();
        QCOMPARE(QApplication::clipboard()->text(), "c19..c20");
        user.table("History").actions().at(1)->trigger();
        QTRY_COMPARE(user.cell("History", "slows", "Note"), "dismissed");

        user.click("Compare across");
        QTRY_COMPARE(user.cell("Comparison", "slows", "Verdict"), "worse");
        QCOMPARE(user.cell("Comparison", "slows", "Note"), "by past noise");
    }

    void pointsArePickedAndExcluded()
    {
        const Scratch scratch;
        User user({writeHistory(scratch)});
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
        user.click("Compare across");
        QTRY_COMPARE(user.chart().title, "c3 against c30");
    }

    void aNewFileKeepsTheSelectionAndTheZoom()
    {
        const Scratch scratch;
        User user({writeHistory(scratch)});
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
