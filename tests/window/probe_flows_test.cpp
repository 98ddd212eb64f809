#include "probe/job_form.h"
#include "support/files.h"
#include "support/suites.h"
#include "window/user.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QSpinBox>
#include <QTest>

using namespace benchlens;
using namespace benchlens::test;

namespace {

void startJob(User& user, const Scratch& scratch, const QString& command, const QString& baseline = {})
{
    User::inDialog("benchlens::JobDialog", [&](QWidget* dialog) {
        dialog->findChild<QComboBox*>("name")->setCurrentText("mine");
        for (const auto& [field, text] : {std::pair("command", command),
                                          {"baseline", baseline},
                                          {"folder", scratch.path("runs")},
                                          {"working_folder", scratch.path()}})
            dialog->findChild<QLineEdit*>(field)->setText(text);
        dialog->findChild<QDoubleSpinBox*>("repetitions")->setValue(5);
        dialog->findChild<QDoubleSpinBox*>("precision")->setValue(0);
        QVERIFY(std::ranges::any_of(dialog->findChildren<QLabel*>(),
                                    [](const QLabel* label) { return label->text().contains(" 5 times"); }));
        dialog->findChild<QCheckBox*>()->setChecked(true);
        QTest::keyClick(dialog->focusWidget(), Qt::Key_Return);
    });
    user.press(QKeySequence("Ctrl+R"));
}

} // namespace

class ProbeFlowsTest : public QObject
{
    Q_OBJECT

private slots:
    void aJobOpensOnCompareAndCanBeRepeated()
    {
        const Scratch scratch;
        User user({});
        const QString reporting = R"(echo "entry { name: 'work' wall_time: %1.0$$ }" > $BENCHMARK_OUT)";
        startJob(user, scratch, reporting.arg(2), reporting.arg(1));
        QTRY_COMPARE_WITH_TIMEOUT(user.cell("Comparison", "work", "Verdict"), "worse", 60'000);
        QCOMPARE(savedJobs().value("mine").value("command"), reporting.arg(2));
        user.click("Run more samples");
        QTRY_VERIFY_WITH_TIMEOUT(user.details().contains("other, 10 runs"), 60'000);

        user.press(QKeySequence("Ctrl+4"));
        user.click("This machine");
        QTRY_VERIFY(!user.column("Machines", "this machine").join(QString()).isEmpty());
    }

    void jobsWaitTheirTurnAndEndWithTheWindow()
    {
        const Scratch scratch;
        {
            User user({});
            for (const QString file : {"first", "second"})
                startJob(user, scratch, "echo $$ > new; mv new " + file + "; sleep 600");
            QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(scratch.path("first")), 60'000);
            QCOMPARE(user.column("Jobs", "State"), (QStringList{"running", "waiting"}));
            user.click("Cancel job");
            QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(scratch.path("second")), 60'000);
            QCOMPARE(user.column("Jobs", "State"), (QStringList{"cancelled", "running"}));
            QVERIFY(!isAlive(scratch.path("first")) && isAlive(scratch.path("second")));

            for (const QMessageBox::StandardButton answer : {QMessageBox::No, QMessageBox::Yes}) {
                User::inDialog("QMessageBox",
                               [=](QWidget* box) { qobject_cast<QMessageBox*>(box)->button(answer)->click(); });
                QCOMPARE(user.window().close(), answer == QMessageBox::Yes);
            }
        }
        QVERIFY(!isAlive(scratch.path("second")));
    }
};

BENCHLENS_SUITE(ProbeFlowsTest)
#include "probe_flows_test.moc"
