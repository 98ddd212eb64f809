#include "support/files.h"
#include "support/suites.h"
#include "window/user.h"

#include <QDialogButtonBox>
#include <QPushButton>
#include <QTest>

using namespace benchlens;
using namespace benchlens::test;

class AutotuneFlowsTest : public QObject
{
    Q_OBJECT

private slots:
    void twoAutotuneDumpsOpenOnTheirDifferences()
    {
        User user({dataPath("xla/old.textproto"), dataPath("xla/new.textproto")});
        QTRY_COMPARE(user.column("Autotune", "Status").value(0), "changed, faster");
        QCOMPARE(user.page(), "Autotune");
        BENCHLENS_CONTAINS(user.details(), "block_m: 32 → 64");
        BENCHLENS_CONTAINS(user.details(), "ROOT tmp_2");
        user.click("Show");
        QTRY_COMPARE(user.cell("Machines", "gpu.clock", "Difference"), "may affect timings");
    }

    void aFolderOfDumpsAndALogSaysHowItCountsAndComparesThem()
    {
        User user({":/examples/autotune"});
        QTRY_COMPARE(user.page(), "Autotune");
        user.choose("Ops");
        user.clickRow("Runs", "autotune");
        QTRY_VERIFY(user.labels().contains("An op that is in several files counts once for each."));
        QTRY_VERIFY(!user.chart().rows.empty() && user.chart().rows.front().label.endsWith("host1.textproto"));
        user.choose("Differences");
        QTRY_COMPARE(user.column("Autotune", "Status"), (QStringList{"changed, slower", "same", "same", "same"}));
        BENCHLENS_CONTAINS(user.labels(), "only the results files are compared");
    }

    void anAutotuneLogIsFilteredChartedAndChecked()
    {
        User user({dataPath("xla/log.textproto")});
        user.clickRow("Autotune", "matmul → f32 64x16 (gemm_fusion.1)");
        user.choose("Candidates");
        QTRY_VERIFY(user.chart().rows.size() > 1);
        QCOMPARE(user.chart().rows.at(1).remark, "11.5 µs  winner");
        user.choose("Time and scratch");
        QCOMPARE(user.chart().series.at(0).points.size(), 3U); // the Pareto front
        user.click("Failed");
        QTRY_COMPARE(user.column("Autotune", "Op").size(), 4);
        QVERIFY(user.column("Autotune", "Op").join(u',').contains("(gemm_fusion.1),candidate 3"));
        QVERIFY(user.column("Autotune", "Op").join(u',').contains("gemm_fusion_old,candidate 0"));
        user.choose("Check");
        QTRY_COMPARE(user.cell("Autotune", "log.textproto", "XLA would"), "refuse it");
    }

    void anotherTunersFileAnswersOnTheSamePage()
    {
        User user({dataPath("tuners/kernel-tuner.json")});
        QTRY_VERIFY(user.labels().contains("The winner takes 531 µs"));
        user.choose("Parameters");
        QTRY_COMPARE(user.cell("Autotune", "tile", "Best candidate's value"), "16");
        user.choose("Failures");
        QTRY_COMPARE(user.column("Autotune", "Candidates"), QStringList{"1"});
    }

    void anExpressionThatRunsAwayIsGivenUp()
    {
        const Scratch scratch;
        const QByteArray timed = "' results { run_time { nanos: 5000 } gemm {} } }\n";
        User user({scratch.write("log", "logs { fusion_name: 'ab" + timed + "logs { fusion_name: '" +
                                            QByteArray(60, 'a') + "/b" + timed)});
        QTRY_VERIFY(user.column("Autotune", "Op").contains("ab"));
        user.press(QKeySequence::Find);
        User::type("(a+)+[bc]");
        QTRY_VERIFY(user.labels().contains("would take too long"));
        QCOMPARE(user.column("Autotune", "Op"), QStringList());
    }

    void autotuneDumpsAreMergedInADialog()
    {
        const Scratch scratch;
        User user({dataPath("xla/new.textproto")});
        user.clickRow("Autotune", "matmul f32 64x16x32");
        User::inDialog("QDialog", [&](QWidget* dialog) {
            QPushButton* save = dialog->findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Save);
            QTRY_VERIFY(save->isEnabled());
            User::typeAndAccept("QFileDialog", scratch.path("all.textproto"));
            QTest::mouseClick(save, Qt::LeftButton);
        });
        user.click("Merge…");
        QCOMPARE(contentOf(scratch.path("all.textproto")).count("\nresults {"), 4);
    }
};

BENCHLENS_SUITE(AutotuneFlowsTest)
#include "autotune_flows_test.moc"
