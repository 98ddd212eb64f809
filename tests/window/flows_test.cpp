#include "pages/sides_bar.h"
#include "support/files.h"
#include "support/suites.h"
#include "window/user.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QMimeData>
#include <QPushButton>
#include <QTabBar>
#include <QTest>

using namespace benchlens;
using namespace benchlens::test;

namespace {

const QString matmul = "OpBenchmark.matmul/large/float32";

QStringList commits()
{
    return {dataPath("tensorflow/entries/commit2"), dataPath("tensorflow/entries/commit3")};
}

} // namespace

class FlowsTest : public QObject
{
    Q_OBJECT

private slots:
    void twoFoldersOpenOnCompareAndTheChartExports()
    {
        User user(commits());
        QTRY_COMPARE(user.column("Comparison", "Benchmark").value(0), matmul);
        QCOMPARE(user.page(), "Compare");
        QCOMPARE(user.cell("Comparison", matmul, "Base"), "596 µs");
        QCOMPARE(user.cell("Comparison", matmul, "Change"), "+570%");
        user.clickRow("Comparison", matmul);
        BENCHLENS_CONTAINS(user.details(), "Welch's test on 3 and 3 runs");

        const Scratch scratch;
        User::inDialog("benchlens::ExportDialog", [](QWidget* dialog) { QTest::keyClick(dialog, Qt::Key_Return); });
        User::typeAndAccept("QFileDialog", scratch.path("chart.svg"));
        user.press(QKeySequence("Ctrl+Shift+E"));
        BENCHLENS_CONTAINS(contentOf(scratch.path("chart.svg")), "+570%  worse");
        user.click("Markdown");
        BENCHLENS_CONTAINS(QApplication::clipboard()->text(), "| " + matmul + " | 596 µs | 3.99 ms | +570% |");
    }

    void theSelectionSurvivesSortingFilteringAndSwapping()
    {
        User user(commits());
        user.clickRow("Comparison", matmul);
        user.clickHeader("Comparison", 0);
        user.press(QKeySequence::Find);
        User::type("matmul");
        QTRY_COMPARE(user.column("Comparison", "Verdict").size(), 2);
        user.click("⇄");
        QTRY_COMPARE(user.cell("Comparison", matmul, "Verdict"), "better");
        QVERIFY(user.details().startsWith(matmul));
        user.click("1 inconclusive");
        QTRY_COMPARE(user.column("Comparison", "Verdict"), QStringList{"inconclusive"});
        user.press(QKeySequence("Ctrl+1"));
        QTRY_VERIFY(user.details().startsWith(matmul));
    }

    void theBannerLeadsToTheMachines()
    {
        User user({});
        QCOMPARE(user.page(), "");
        user.click("Open examples");
        QTRY_COMPARE(user.page(), "Compare");
        user.click("Show");
        QCOMPARE(user.page(), "Machines");
        QTRY_COMPARE(user.cell("Machines", "cpu.governor", "after"), "powersave");
        QCOMPARE(user.cell("Machines", "host.name", "Difference"), "incidental");
        QVERIFY(!user.column("Machines", "Setting").contains("cores"));
        user.click("Differences only");
        QTRY_VERIFY(user.column("Machines", "Setting").contains("cores"));
    }

    void manyRunsShareTheLastColumnOfMachines()
    {
        const Scratch scratch;
        for (int run = 10; run < 70; ++run)
            scratch.write("runs/" + QString::number(run),
                          "entries { entry { name: 'a' } } machine_configuration { hostname: " +
                              QByteArray(run == 69 ? "'odd' }" : "'usual' }"));
        User user({scratch.path("runs")});
        user.clickRow("Runs", "runs/10");
        user.press(QKeySequence::SelectAll);
        user.press(QKeySequence("Ctrl+4"));
        QTRY_COMPARE(user.cell("Machines", "host.name", "11 more"), "odd, usual");
    }

    void manySidesLeaveTheWindowItsHeight()
    {
        const Scratch scratch;
        QStringList paths;
        for (int run = 1; run <= 40; ++run)
            paths.append(scratch.write(QString::number(run), "entries { entry { name: 'a' wall_time: 1 } }"));
        User user(paths.first(2));
        QTRY_COMPARE(user.column("Comparison", "Other").size(), 1);
        user.window().open(paths.sliced(2));
        QTRY_VERIFY(user.labels().contains("40 runs"));
        user.press(QKeySequence("Ctrl+2"));
        const auto boxCount = [&] { return user.window().findChild<SidesBar*>()->findChildren<QComboBox*>().size(); };
        for (qsizetype sideCount = boxCount(); sideCount < 40; ++sideCount) {
            user.click("+");
            QTRY_COMPARE(boxCount(), sideCount + 1);
        }
        QCOMPARE_LT(user.window().minimumSizeHint().height(), 600);

        auto* box = user.window().findChild<SidesBar*>()->findChild<QComboBox*>();
        QWheelEvent notch({5, 5}, box->mapToGlobal(QPointF(5, 5)), {}, {0, -120}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(box, &notch);
        QCOMPARE(box->currentIndex(), 0);
    }

    void everySelectedRunBecomesASide()
    {
        const Scratch scratch;
        QStringList paths;
        for (const QChar name : QString("abcdefghij"))
            paths.append(scratch.write(name, "entries { entry { name: 'a' wall_time: 1 } }"));
        User user(paths);
        user.clickRow("Runs", "a");
        user.clickRow("Runs", "j", Qt::ShiftModifier);
        user.click("Compare");
        QTRY_COMPARE(user.cell("Comparison", "a", "j"), "1.00 s (0.0%)");
        QCOMPARE(user.table("Comparison").model()->columnCount(), 11);
        user.click("Clear");
        QTRY_COMPARE(user.table("Comparison").model()->rowCount(), 0);
    }

    void sidesAreMadeInTheRunsTree()
    {
        User user({dataPath("tensorflow/entries")});
        user.clickRow("Runs", "entries/commit2");
        user.click("Baseline");
        user.clickRow("Runs", "entries/commit3/rep1");
        user.clickRow("Runs", "entries/commit3/rep2", Qt::ControlModifier);
        user.click("Compare");
        QTRY_COMPARE(user.cell("Comparison", matmul, "Other"), "4.53 ms"); // between 5072 and 3994 µs
        user.press(QKeySequence::Delete);
        QTRY_VERIFY(user.column("Comparison", "Other").isEmpty());
        QTRY_VERIFY(user.labels().contains("10 runs"));
    }

    void benchmarksCompareWithinOneRun()
    {
        const Scratch scratch;
        User user({scratch.write(
            "run", "entries { entry { name: 'Old/8' wall_time: 4 } entry { name: 'New/8' wall_time: 1 } }")});
        user.clickRow("Results", "Old/8");
        user.press(QKeySequence("Ctrl+2"));
        User::typeAndAccept("QDialog", "Old/*=New/*");
        user.click("Renames…");
        QTRY_COMPARE(user.cell("Comparison", "Old/8 → New/8", "Change"), "-75.0%");
    }

    void resultsFlagBoundsAndFieldsMaskSecrets()
    {
        User user({dataPath("tensorflow/formats/gpu.pb")});
        QTRY_COMPARE(user.cell("Results", matmul, "Median"), "612 µs");
        QCOMPARE(user.cell("Results", "ModelBenchmark.benchmark_train", "Note"), "train_loss is out of bounds");
        user.choose("throughput");
        QTRY_COMPARE(user.chart().valueAxis.title, "throughput");

        auto* tabs = user.table("Fields").parentWidget()->parentWidget()->parentWidget()->findChild<QTabBar*>();
        QTest::mouseClick(tabs, Qt::LeftButton, {}, tabs->tabRect(1).center());
        QTRY_VERIFY(user.column("Fields", "Field").contains("EXAMPLE_API_TOKEN"));
        QVERIFY(!user.column("Fields", "Value").contains("not-a-real-secret"));
        user.window().setSecrets(Secrets::Shown);
        QTRY_VERIFY(user.column("Fields", "Value").contains("not-a-real-secret"));

        user.clickRow("Runs", "gpu.pb");
        User::typeAndAccept("QInputDialog", "<b>mine</b>");
        user.press(Qt::Key_F2);
        QTRY_VERIFY(user.details().startsWith("<b>mine</b>"));
    }

    void aDroppedBadFileGoesToProblems()
    {
        User user({});
        QMimeData dropped;
        dropped.setUrls(
            {QUrl::fromLocalFile(dataPath("README.md")), QUrl::fromLocalFile(dataPath("google-benchmark/base.json"))});
        // Older Qt takes only a QPoint here, and newer Qt deprecates that.
        using Place = std::conditional_t<std::is_constructible_v<QDragEnterEvent, QPointF, Qt::DropActions, QMimeData*,
                                                                 Qt::MouseButtons, Qt::KeyboardModifiers>,
                                         QPointF, QPoint>;
        QDragEnterEvent enter(Place(9, 9), Qt::CopyAction, &dropped, Qt::LeftButton, {});
        QDropEvent drop({9, 9}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
        QApplication::sendEvent(&user.window(), &enter);
        QApplication::sendEvent(&user.window(), &drop);
        QTRY_COMPARE(user.column("Runs", "Run"), QStringList{"base.json"});
        QVERIFY(user.table("Problems").isVisible());
        QCOMPARE(user.column("Problems", "File"), QStringList{"data/README.md"});
        QVERIFY(!QApplication::activeModalWidget());
    }

    void theKeyboardGoesFromTheFilterToTheRows()
    {
        User user({":/examples/before", ":/examples/after"});
        QTRY_COMPARE(user.column("Comparison", "Verdict").value(0), "worse");
        QVERIFY(user.table("Comparison").hasFocus());
        user.press(QKeySequence::Find);
        User::type("shuffle");
        user.press(Qt::Key_Down);
        QTRY_VERIFY(user.details().startsWith("input/shuffle"));
        user.press(QKeySequence("Ctrl+M"));
        QTRY_VERIFY(QApplication::clipboard()->text().contains("| input/shuffle |"));
    }

    void aPathWithOtherBenchmarksIsNotComparedUnasked()
    {
        User user({dataPath("google-benchmark/base.json")});
        QTRY_VERIFY(!user.column("Results", "Benchmark").isEmpty());
        user.window().open({dataPath("tensorflow/formats/cpu.json")});
        QTRY_VERIFY(user.details().startsWith("cpu.json"));
        QCOMPARE(user.page(), "Results");
    }

    void closingAllLeavesNoFilterBehind()
    {
        const QStringList sides = {":/examples/before", ":/examples/after"};
        User user(sides);
        user.click("6 same");
        user.press(QKeySequence::Find);
        User::type("conv");
        QTRY_COMPARE(user.column("Comparison", "Benchmark"), QStringList{"conv2d/nhwc"});
        user.press(QKeySequence("Ctrl+W"));
        user.window().open(sides);
        QTRY_COMPARE(user.column("Comparison", "Benchmark").size(), 10);
    }
};

BENCHLENS_SUITE(FlowsTest)
#include "flows_test.moc"
